import { MINUTE } from "../../../../model/time";
import { etcdStatus } from "../../commands";
import { persistent } from "../../refinements";
import type { SignalRule } from "../../signal";
import { is, on } from "../../wording";

export const etcdDiskSlow: SignalRule = {
  id: "etcd-disk-slow",
  name: "etcd's disk is slow",
  layer: "host",
  impact: "notice",
  about: "node",
  describe: (s) => `etcd's disk${on(s)} ${is(s)} slow`,
  meaning: "etcd writes every change to disk before it answers, so slow storage delays requests and heartbeats alike.",
  signatures: [
    { words: "slow fdatasync" },
    { words: "failed to send out heartbeat on time" },
    { words: "leader is overloaded likely from slow disk" },
  ],
  refine: persistent({ count: 3 }),
  effects: [
    { effect: ["etcd-requests-slow"], via: "same-node", timing: "onset", lead: MINUTE, confidence: "high" },
    {
      effect: ["etcd-leader-churn"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "a leader that misses heartbeats is replaced",
    },
  ],
  sameCause: () => "",
  advice: [
    "Give etcd storage whose fdatasync takes under 10 ms at the 99th percentile, and that no other busy workload shares.",
  ],
  commands: () => [etcdStatus()],
};
