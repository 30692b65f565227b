import { MINUTE } from "../../../model/time";
import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, on } from "../../diagnosis/signals/wording";
import { etcdStatus } from "./etcd-readings";

/** etcd logs a sync only when it takes over a second, the level at which its alert is critical. */
const LINES = { notice: 3, fault: 10 };

export const etcdDiskSlow: SignalRule = {
  id: "etcd-disk-slow",
  name: "etcd's disk is slow",
  layer: "host",
  impact: "fault",
  about: "node",
  describe: (s) => `etcd's disk${on(s)} ${is(s)} slow`,
  meaning: "etcd writes every change to disk before it answers, so slow storage delays requests and heartbeats alike.",
  signatures: [
    { words: "slow fdatasync" },
    { words: "sync duration of", pattern: /expected less than/ },
    { words: "failed to send out heartbeat on time" },
    { words: "leader is overloaded likely from slow disk" },
    { words: "etcd disk metrics exceeded known", in: ["status"], details: { measured: "true" } },
  ],
  read: (cluster) => alertSightings(cluster, ["etcdHighFsyncDurations", "etcdHighCommitDurations"], "node"),
  refine(signal) {
    if (signal.details.alert || signal.details.measured || signal.count >= LINES.fault) return;
    signal.impact = signal.count >= LINES.notice ? "notice" : "none";
  },
  effects: [
    {
      effect: ["etcd-requests-slow"],
      via: "cluster",
      timing: "while",
      lead: MINUTE,
      confidence: "high",
      because: "etcd's requests wait for that disk",
      when: accountsFor,
    },
    {
      effect: ["etcd-leader-churn"],
      via: "cluster",
      timing: "while",
      lead: MINUTE,
      confidence: "medium",
      because: "a leader that misses heartbeats is replaced",
      when: accountsFor,
    },
  ],
  sameCause: () => "",
  advice: [
    "Give etcd storage whose fdatasync takes under 10 ms at the 99th percentile, and that no other busy workload shares.",
  ],
  commands: ({ node }) => [
    run("See which disk holds etcd's data")`oc debug node/${node} -- chroot /host findmnt -T /var/lib/etcd`,
    etcdStatus(),
  ],
};
