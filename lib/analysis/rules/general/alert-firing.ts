import type { ObjectRef } from "../../../model/contract";
import { nodeRef, operatorRef } from "../../diagnosis/signals/cluster";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { type Alert, activeAlerts } from "../../facts";

const KINDS_BY_LABEL = {
  persistentvolumeclaim: "PersistentVolumeClaim",
  deployment: "Deployment",
  statefulset: "StatefulSet",
  daemonset: "DaemonSet",
};

export const alertFiring: SignalRule = {
  id: "alert-firing",
  name: "Critical alert",
  layer: "service",
  impact: "fault",
  fallback: true,
  quotesError: true,
  describe: (s) =>
    `the critical alert ${s.details.alert} is firing${s.object?.kind === "Alert" ? "" : ` for ${who(s)}`}`,
  meaning: "Its condition had held for as long as its rule asks when the archive was collected.",
  distinctBy: ["alert"],
  read: ({ snapshot }) =>
    activeAlerts(snapshot)
      .filter(({ state, severity }) => state === "firing" && severity === "critical")
      .map((alert) => ({
        object: subjectOf(alert),
        node: alert.node,
        start: alert.activeAt,
        end: null,
        ongoing: true,
        message: alert.message,
        details: { alert: alert.name },
        evidence: () => [alert.evidence],
      })),
  sameCause: ({ details }) => details.alert ?? "",
  evidenceEnds: "the archive does not show why it fires. Collect the namespace that it names.",
  advice: ["Follow the alert's runbook."],
};

/** The `pod` label is often only the exporter's. */
function subjectOf({ name, labels, namespace, node }: Alert): ObjectRef {
  const [label, kind] = Object.entries(KINDS_BY_LABEL).find(([one]) => labels[one]) ?? [];
  if (label && kind) return { kind, namespace, name: labels[label] ?? "" };
  if (name.startsWith("ClusterOperator") && labels.name) return operatorRef(labels.name);
  return labels.node && node ? nodeRef(node) : { kind: "Alert", namespace, name };
}
