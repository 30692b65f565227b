import type { Assessment, Overview, Standing } from "./api/overview";

export type * from "./api/overview";

export const HEALTH_NAMES: Record<Assessment["health"], string> = {
  broken: "Broken",
  warning: "Needs attention",
  healthy: "No fault found",
  unknown: "Cannot tell",
};

export function isUnwell({ health }: Standing): boolean {
  return health === "critical" || health === "warning";
}

/** "OpenShift 4.14.8 on AWS", with as much as is known. */
export function describeCluster({
  cluster,
  upgrade,
  operators,
}: Pick<Overview, "cluster" | "upgrade" | "operators">): string {
  const product =
    upgrade || operators.length > 0 ? "OpenShift" : /^v?1\./.test(cluster.version ?? "") ? "Kubernetes" : "Cluster";
  const platform =
    cluster.platform && (cluster.platform === "None" ? "with no platform integration" : `on ${cluster.platform}`);
  if (!cluster.version && !platform) return `${product} of unknown version`;
  return [product, cluster.version, platform].filter(Boolean).join(" ");
}
