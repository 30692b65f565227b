import { MINUTE } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { notOnAnotherNode } from "../../diagnosis/signals/link-conditions";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { apiServerLogs, unknown } from "../wanted";
import { SKEWED_FIELDS } from "./pod-status-rejected";

export const podStatusNotSaved: SignalRule = {
  id: "pod-status-not-saved",
  name: "Status updates fail",
  layer: "host",
  // Every short outage of the API gives these, so they count only beside a status that is out of date.
  impact: "none",
  about: "pod",
  describe: (s) => `the kubelet${on(s)} cannot update the status of pod ${s.object?.name}`,
  meaning: "The pod's recorded status is frozen, whatever it really does.",
  signatures: [{ words: "failed to update status for pod", in: ["log"], unless: SKEWED_FIELDS }],
  refine: ({ ongoing }) => ongoing,
  effects: [
    {
      effect: ["container-failed"],
      via: "same-object",
      timing: "while",
      lead: 5 * MINUTE,
      lateBecause: "the pod is dated by the last update that the API accepted",
      confidence: "high",
      when: (cause, pod) => pod.details.stale !== undefined && notOnAnotherNode(cause, pod),
    },
  ],
  evidenceEnds: unknown("nothing shows why the update fails", apiServerLogs, "whatever the error names"),
  advice: ["Start from the end of the kubelet's error, which is the API's answer."],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
