import { MINUTE } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";

export const workloadUnavailable: SignalRule = {
  id: "workload-unavailable",
  name: "Workload unavailable",
  layer: "workload",
  impact: "fault",
  traits: ["workload-failure", "reports-cause"],
  describe: (s) => `${who(s)} is unavailable`,
  meaning: "It has fewer ready pods than it needs.",
  read: (cluster) =>
    cluster.snapshot.ofKind("apps", "Deployment").flatMap((deployment) => {
      const [refused, available] = [conditionOf(deployment, "ReplicaFailure"), conditionOf(deployment, "Available")];
      const condition = refused?.status === "True" ? refused : available?.status === "False" ? available : null;
      return condition ? [conditionSighting(deployment, condition)] : [];
    }),
  refine: unlessBrief({ lasting: 5 * MINUTE }),
  evidenceEnds: "no failing pod of it is in the archive. Collect its namespace with `oc adm inspect`.",
  advice: ["See whether its pods exist at all; if not, read its ReplicaSet's events."],
  commands: ({ object }) => [run("List the namespace's pods")`oc get pods -n ${object?.namespace} -o wide`],
};
