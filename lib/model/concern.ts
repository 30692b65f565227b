export type Concern = "critical" | "warning" | null;

const BAD_WHEN_TRUE = /(?:Degraded|Failing|Failed|Failure|Pressure|Unavailable)$/i;
const BAD_WHEN_NOT_TRUE =
  /^(?:Available|Ready|ContainersReady|PodScheduled|Initialized|Established|Reachable|ReleaseAccepted)$/i;
const FAILED_STATUS = /Err|BackOff|Fail|OOMKilled|Evicted|NotReady|Unknown|ExitCode|Signal|Lost|Denied/;
const UNSETTLED_STATUS = /Pending|Terminating|Creating|Init|SchedulingDisabled/;

export function conditionConcern(type: string, status: string | null, reason?: string | null): Concern {
  if (BAD_WHEN_TRUE.test(type)) return status === "True" ? "critical" : null;
  return BAD_WHEN_NOT_TRUE.test(type) && status !== "True" && reason !== "PodCompleted" ? "critical" : null;
}

/** Whether a cell of `oc get` says that something is wrong. */
export function cellConcern(heading: string, cells: Readonly<Record<string, string>>): Concern {
  const value = cells[heading] ?? "";
  if (value === "True" || value === "False" || value === "Unknown") return conditionConcern(heading, value);
  if ((heading === "STATUS" || heading === "PHASE") && !value.includes(" "))
    return FAILED_STATUS.test(value) ? "critical" : UNSETTLED_STATUS.test(value) ? "warning" : null;
  if (heading === "Type") return value === "Warning" ? "warning" : null;
  if (heading !== "READY" || cells.STATUS === "Completed") return null;
  const [ready, wanted = cells.DESIRED] = value.split("/");
  return wanted && ready !== wanted ? "warning" : null;
}

export function hasConcern(cells: Readonly<Record<string, string>>): boolean {
  return Object.keys(cells).some((heading) => cellConcern(heading, cells));
}
