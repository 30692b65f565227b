import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { whilePodTroubled } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";

const HOLDER = /used by pod\(s\) (?<holder>[a-z0-9][a-z0-9.-]{0,252})|$/;
/** A kubelet says so of every pod in its first seconds. */
const STARTING = /not registered|failed to sync \w{1,10} cache/;

export const volumeStuck: SignalRule = {
  id: "volume-stuck",
  name: "Volume stuck",
  layer: "service",
  impact: "fault",
  about: "pod",
  quotesError: true,
  describe: (s) =>
    `${who(s)} ${cannot(s)} ${s.details.held ? "attach a volume that another node still holds" : "mount a volume"}`,
  meaning:
    "The pod cannot start without its volumes. A single-writer volume stays attached to a node that is down until that node is known to be off.",
  signatures: [
    { words: "multi-attach error", in: ["event"], pattern: HOLDER, details: { held: "true" } },
    // The same event, after Kubernetes 1.36.
    { words: "waiting for detach for volume", in: ["event"], pattern: HOLDER, details: { held: "true" } },
    { reason: "FailedAttachVolume" },
    { reason: "FailedMount", unless: STARTING },
    { words: "unable to attach or mount volumes", in: ["log"] },
    { words: "unable to mount volumes for pod", in: ["log"] },
  ],
  refine(signal, cluster) {
    // The attach error is reported once, and holds for as long as the pod waits.
    if (signal.details.held && cluster.isTroubled(signal.object)) Object.assign(signal, { ongoing: true, end: null });
    whilePodTroubled(signal, cluster);
    return signal.object?.kind === "Pod";
  },
  causes: [
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      confidence: "high",
      because: "the pod that holds the volume is on that node",
      when: (cause, effect, cluster) => cause.node !== null && holderNode(effect, cluster) === cause.node,
    },
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "a node that is down keeps its volumes",
      when: (cause, effect, cluster) =>
        effect.details.held !== undefined && cause.node !== effect.node && holderNode(effect, cluster) === null,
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
  advice: ["For an attach error, find the node that holds the volume and make sure that it is off before detaching."],
  commands: ({ details }) => (details.held ? [run("See where volumes are attached")`oc get volumeattachments`] : []),
};

function holderNode({ object, details }: Signal, cluster: Cluster): string | null {
  return (
    cluster.resource({ kind: "Pod", namespace: object?.namespace ?? null, name: details.holder ?? "" })?.node ?? null
  );
}
