import type { Files, Scenario } from "../../../scenario";

export const without = (files: Files, pattern: RegExp): Files =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

export function blameOperator(cluster: Scenario, operator: string, at: number): void {
  const version = cluster.version().upgrading("4.13.0", 3000);
  version.failing(at, "ClusterOperatorDegraded", `Cluster operator ${operator} is degraded`);
}
