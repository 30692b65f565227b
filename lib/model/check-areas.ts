/** Each has a page, at `checks/<area>`. */
export const CHECK_AREAS = {
  etcd: "etcd",
  certificates: "Certificates",
  upgrade: "Upgrade readiness",
  operators: "Operators (OLM)",
  capacity: "Capacity",
  "machine-config": "Machine config",
  "api-load": "API load",
  alerts: "Alerts",
} as const;
export type CheckArea = keyof typeof CHECK_AREAS;

/** Worst first. */
export const CHECK_STATUSES = {
  failed: "failed",
  warning: "warning",
  passed: "passed",
  unknown: "not collected",
} as const;
export type CheckStatus = keyof typeof CHECK_STATUSES;
