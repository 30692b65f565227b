import type { Tone } from "../../model/timeline";
import { type Alert, activeAlerts } from "../facts";
import { type Builder, type Draft, sentence } from "./draft";

/** Alerts that were pending or firing at collection. An archive keeps none that had cleared. */
export const alerts: Builder = {
  *build({ snapshot }): Generator<Draft> {
    for (const alert of activeAlerts(snapshot)) {
      if (alert.activeAt === null) continue;
      const common = {
        object: { kind: "Alert", namespace: alert.namespace, name: alert.name },
        node: alert.node,
        track: "Alert",
        evidence: [alert.evidence],
      };
      const labels = JSON.stringify(Object.entries(alert.labels).sort());
      const state = (label: string): Pick<Draft, "label" | "summary" | "key"> => ({
        label,
        summary: sentence(`Alert ${alert.name} ${label.toLowerCase()}`, alert.severity, alert.message),
        key: label + labels,
      });
      const { firingAt } = alert;
      if (firingAt === null || firingAt > alert.activeAt) {
        yield { ...common, ...state("Pending"), tone: "neutral", start: alert.activeAt, end: firingAt };
      }
      if (firingAt !== null) yield { ...common, ...state("Firing"), tone: toneOf(alert), start: firingAt, end: null };
    }
  },
};

function toneOf({ severity }: Alert): Tone {
  return severity === "critical" || severity === "warning" ? severity : "busy";
}
