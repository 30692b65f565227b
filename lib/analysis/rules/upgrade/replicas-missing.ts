import { MINUTE } from "../../../model/time";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, who } from "../../diagnosis/signals/wording";

export const replicasMissing: SignalRule = {
  id: "replicas-missing",
  name: "Replicas missing",
  layer: "workload",
  impact: "none",
  symptom: true,
  describe: (s) => `${who(s)} ${is(s)} short of replicas`,
  meaning:
    "A workload with one replica on each node, or on each master, is one short for every such node that is down.",
  signatures: [
    { words: "requested instances are unavailable", in: ["status"], details: { on: "masters" } },
    { words: "available replica(s)", in: ["status"], details: { on: "masters" } },
    { words: "of replicas are available", in: ["status"] },
    { words: "is not available (awaiting", in: ["status"] },
    { words: "available node-resolver pods", in: ["status"] },
    { words: "available dns pods", in: ["status"] },
    { words: "unavailable nodes", in: ["status"], pattern: /got \d+ unavailable nodes/ },
    { words: "is not ready. status: (desired", in: ["status"] },
  ],
  causes: [
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      // A node is drained before it goes down, and its condition changes again when the kubelet returns.
      lead: 15 * MINUTE,
      confidence: "medium",
      because: "it misses a replica while that node is down, though it names no node",
      when: (cause, effect, cluster) =>
        cause.ongoing === effect.ongoing && (!effect.details.on || cluster.isControlPlane(cause.node)),
    },
  ],
  advice: [],
};
