import { countOf } from "../../../model/format";
import { refKey } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { persistent } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { isGuard } from "../../facts";
import { PROBE_SIGNATURES } from "../workloads/probe-failing";

const LEAST_WORKLOADS = 5;
/** A refusal or an error status comes from the pod itself; silence may come from its node. */
const NO_ANSWER = /Client\.Timeout|context deadline exceeded|i\/o timeout|timed out|no route to host/;

export const nodeProbesFailing: SignalRule = {
  id: "node-probes-failing",
  name: "Probes time out across a node",
  layer: "node",
  impact: "notice",
  about: "node",
  describe: (s) => `the probes of ${countOf(s.names.length, "pod")}${on(s)} ${tense(s, "time", "timed")} out together`,
  meaning: "When unrelated pods on one node stop answering together, the node's CPU, disk or network is at fault.",
  signatures: PROBE_SIGNATURES.map((signature) => ({ ...signature, when: ({ text }) => NO_ANSWER.test(text) })),
  pause: MINUTE,
  refine(signal, cluster) {
    signal.names = signal.names.filter(({ name }) => !isGuard(name));
    persistent({ count: LEAST_WORKLOADS })(signal, cluster);
    return new Set(signal.names.map((pod) => refKey(cluster.workload(pod, signal.node)))).size >= LEAST_WORKLOADS;
  },
  causes: [
    {
      cause: ["ovs-stall", "runtime-stuck", "node-pressure"],
      via: "same-node",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      when: accountsFor,
    },
  ],
  effects: [{ effect: ["probe-failing"], via: "cause-names-effect", timing: "while", confidence: "high" }],
  evidenceEnds: "nothing shows what stalled the node. Collect its CPU, memory and disk metrics for that time.",
  advice: ["Look for a pod or a process that starves the node, and check the node's network plugin."],
  commands: (s) => [run("See the node's load")`oc adm top node ${s.node}`, nodeJournal(s, "kubelet")],
};
