import { activeAlerts } from "../../facts";
import { type Cluster, nodeRef } from "./cluster";
import type { Sighting } from "./signal";

/** The firing alerts of these names. Prometheus measures what logs only hint at, so an alert needs no threshold. */
export function alertSightings(cluster: Cluster, names: readonly string[], about: "cluster" | "node"): Sighting[] {
  return cluster
    .once(firingAlerts)
    .filter(({ name }) => names.includes(name))
    .map((alert) => {
      const node = about === "node" ? alert.node : null;
      return {
        object: node === null ? null : nodeRef(node),
        node,
        start: alert.activeAt,
        end: null,
        ongoing: true,
        impact: alert.severity === "info" ? "notice" : "fault",
        message: [alert.name, alert.message].filter(Boolean).join(": "),
        details: { alert: alert.name },
        evidence: () => [alert.evidence],
      };
    });
}

function firingAlerts({ snapshot }: Cluster): ReturnType<typeof activeAlerts> {
  return activeAlerts(snapshot).filter(({ state }) => state === "firing");
}
