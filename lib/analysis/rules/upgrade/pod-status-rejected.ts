import { textAt } from "../../../model/json";
import { MINUTE } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { notOnAnotherNode } from "../../diagnosis/signals/link-conditions";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";

/** An old kubelet writes a field, and leaves out the list that has since taken its place. */
export const SKEWED_FIELDS = /v1\.PodIP|!= v1\.\w{1,40}\[0\]/i;

const diedOfSomething = ({ details }: Signal): boolean => details.lastWords !== undefined && !details.stale;
const FROZEN = {
  effect: ["pod-failure"],
  via: "cause-names-effect",
  timing: "while",
  lead: 5 * MINUTE,
  lateBecause: "the pod is dated by the last update that the API accepted",
} as const;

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
  signatures: [{ words: "conversion error", pattern: SKEWED_FIELDS }],
  effects: [
    { ...FROZEN, confidence: "high", when: (cause, pod) => notOnAnotherNode(cause, pod) && !diedOfSomething(pod) },
    {
      ...FROZEN,
      confidence: "medium",
      because: "it died of an error of its own, and no log shows that it has run since",
      // A crash after the freeze is no relic of it.
      when: (cause, pod) =>
        notOnAnotherNode(cause, pod) && diedOfSomething(pod) && (pod.failedAt ?? 0) <= (cause.start ?? 0) + MINUTE,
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
