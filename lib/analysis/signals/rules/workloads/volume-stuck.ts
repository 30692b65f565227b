import { run } from "../../commands";
import { whilePodTroubled } from "../../refinements";
import type { SignalRule } from "../../signal";
import { cannot, who } from "../../wording";

export const volumeStuck: SignalRule = {
  id: "volume-stuck",
  name: "Volume stuck",
  layer: "service",
  impact: "fault",
  describe: (s) =>
    `${who(s)} ${cannot(s)} ${s.details.held ? "attach a volume that another node still holds" : "mount a volume"}`,
  meaning:
    "The pod cannot start without its volumes. A single-writer volume stays attached to a node that is down until that node is known to be off.",
  signatures: [
    { reason: "FailedAttachVolume", words: "multi-attach error", details: { held: "true" } },
    { reason: "FailedAttachVolume" },
    { reason: "FailedMount" },
  ],
  refine(signal, cluster) {
    // The attach error is reported once, and holds for as long as the pod waits.
    if (signal.details.held && cluster.isTroubled(signal.object)) Object.assign(signal, { ongoing: true, end: null });
    whilePodTroubled(signal, cluster);
  },
  causes: [
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "a node that is down keeps its volumes",
      when: (cause, effect) => effect.details.held !== undefined && cause.node !== effect.node,
    },
  ],
  effects: [
    {
      effect: ["pod-waiting"],
      via: "same-object",
      timing: "while",
      confidence: "high",
      when: (cause, effect) => cause.ongoing === effect.ongoing,
    },
  ],
  advice: [
    "For an attach error, find the node that holds the volume and make sure that it is off before detaching. For a mount error, create what the message says is missing.",
  ],
  commands: () => [run("See where volumes are attached")`oc get volumeattachments`],
};
