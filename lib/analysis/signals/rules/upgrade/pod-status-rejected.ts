import { textAt } from "../../../../model/json";
import { MINUTE } from "../../../../model/time";
import { run } from "../../commands";
import type { SignalRule } from "../../signal";
import { on, tense } from "../../wording";

export const podStatusRejected: SignalRule = {
  id: "pod-status-rejected",
  name: "Status updates rejected",
  layer: "host",
  impact: "fault",
  about: "node",
  describe(s, cluster) {
    const version = textAt(cluster.resource(s.object)?.body, "status", "nodeInfo", "kubeletVersion");
    return `the API ${tense(s, "rejects", "rejected")} pod status updates from the kubelet${version ? ` (${version})` : ""}${on(s)}`;
  },
  meaning:
    "The kubelet is older than the API server, which cannot convert its updates. The pods' recorded status is frozen, whatever they really do.",
  signatures: [{ words: "conversion error", pattern: /status for pod|v1\.PodIP/i }],
  effects: [
    {
      effect: ["pod-failure"],
      via: "cause-names-effect",
      timing: "while",
      lead: 5 * MINUTE,
      lateBecause: "the pod is dated by the last update that the API accepted",
      confidence: "high",
    },
  ],
  sameCause: () => "",
  advice: [
    "Delete the pod whose status is frozen, so that it is made afresh. A pod that then stays Terminating must be deleted by force. The skew ends when the nodes are upgraded.",
  ],
  commands({ names }, effect) {
    const pod = effect?.object ?? names[0];
    return [
      run("Compare the kubelets' versions")`oc get nodes -o wide`,
      run("Replace the frozen pod")`oc delete pod ${pod?.name} -n ${pod?.namespace}`,
    ];
  },
};
