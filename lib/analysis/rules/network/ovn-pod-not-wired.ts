import { MINUTE } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { logsOf, networkPodLog, unknown } from "../wanted";

export const ovnPodNotWired: SignalRule = {
  id: "ovn-pod-not-wired",
  name: "OVN does not wire pods",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `OVN ${tense(s, "does", "did")} not connect new pods${on(s)}`,
  meaning:
    "A time-out on the port binding means that OVN on the node is behind; one on annotations means that its control plane assigned no address.",
  signatures: [{ words: "timed out waiting for ovs port binding" }, { words: "timed out waiting for annotations" }],
  refine: whileNamedPodsTroubled,
  causes: [
    { cause: ["ovs-stall"], via: "same-node", timing: "onset", lag: 2 * MINUTE, confidence: "high" },
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "OVN's control plane assigns pods their addresses",
      when: ({ object }) => /^ovnkube-(?:master|control-plane)-/.test(object?.name ?? ""),
    },
  ],
  evidenceEnds: unknown(
    "nothing shows why OVN is behind",
    networkPodLog,
    logsOf("the logs of OVN's control plane", /^ovnkube-(?:master|control-plane)/, "anywhere"),
  ),
  advice: ["Check the node's CPU load, and that OVN's control plane pods are ready."],
  commands: () => [run("List OVN's pods")`oc get pods -n openshift-ovn-kubernetes -o wide`],
};
