import { MINUTE, SECOND } from "../../../../model/time";
import { etcdStatus } from "../../commands";
import { persistent } from "../../refinements";
import { onControlPlane } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { tense } from "../../wording";

export const etcdLeaderChurn: SignalRule = {
  id: "etcd-leader-churn",
  name: "etcd changes leader",
  layer: "service",
  impact: "notice",
  about: "cluster",
  describe: (s) => `etcd ${tense(s, "keeps", "kept")} changing its leader`,
  meaning: "Writes stall during each election. One election is normal when a master restarts.",
  signatures: [
    { words: "is starting a new election" },
    { words: "lost leader", pattern: /at term \d/ },
    { words: "elected leader", pattern: /at term \d/ },
    { words: "no leader at term" },
    { words: "etcdserver: leader changed" },
    { reason: "EtcdLeaderChangeMetrics", details: { measured: "true" } },
  ],
  refine(signal, cluster) {
    // Each member logs each election, in two lines or more.
    if (!signal.details.measured) persistent({ count: 10 })(signal, cluster);
  },
  causes: [
    {
      cause: ["node-rebooted", "node-failure", "ovs-stall"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      because: "it runs an etcd member",
      when: onControlPlane,
    },
  ],
  effects: [
    {
      effect: ["leader-election-lost"],
      via: "cluster",
      timing: "onset",
      lag: 30 * SECOND,
      confidence: "medium",
      because: "a lease cannot be renewed during an election",
      when: (cause) => cause.impact !== "none",
    },
  ],
  evidenceEnds: "nothing shows why members lost their leader. Collect etcd's disk and peer round-trip metrics.",
  advice: ["Check disk latency on the masters, and the network between them."],
  commands: () => [etcdStatus()],
};
