import { formatDuration, MINUTE, SECOND } from "../../../model/time";
import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import { etcdStatus } from "../../diagnosis/signals/commands";
import { accountsFor, beganWithin } from "../../diagnosis/signals/link-conditions";
import { persistent } from "../../diagnosis/signals/refinements";
import { onControlPlane } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";
import { ELECTION_FRAGMENTS, troubledElections } from "./etcd-elections";

export const etcdLeaderChurn: SignalRule = {
  id: "etcd-leader-churn",
  name: "etcd changes leader",
  layer: "service",
  impact: "notice",
  about: "cluster",
  describe(s) {
    const { changes, leaderless } = s.details;
    if (changes) return `etcd changed its leader ${changes} times`;
    if (leaderless) return `an etcd member was without a leader for ${formatDuration(Number(leaderless))}`;
    return s.impact === "none" ? "etcd held an election" : `etcd ${tense(s, "keeps", "kept")} changing its leader`;
  },
  meaning: "Writes stall during each election. One election is normal when a master restarts.",
  signatures: [
    ...ELECTION_FRAGMENTS.map((words) => ({ words, pattern: /at term \d/ })),
    { words: "etcdserver: leader changed" },
    { words: "etcdserver: no leader" },
    { reason: "EtcdLeaderChangeMetrics", details: { measured: "true" } },
  ],
  logFragments: ELECTION_FRAGMENTS,
  read: (cluster, lines) => [
    ...troubledElections(lines),
    ...alertSightings(cluster, ["etcdHighNumberOfLeaderChanges", "etcdNoLeader"], "cluster"),
  ],
  refine(signal, cluster) {
    const { changes, leaderless, measured, alert } = signal.details;
    // Lines are no measure: a single election leaves dozens, in members and clients.
    if (!(changes || leaderless || measured || alert)) persistent({})(signal, cluster);
  },
  causes: [
    {
      cause: ["node-rebooted", "node-failure"],
      via: "cluster",
      timing: "onset",
      // The members notice at once; a reboot is reported only when the kubelet is back.
      lead: 10 * MINUTE,
      confidence: "medium",
      because: "it runs an etcd member",
      // Losing one member takes one election, not a series.
      when: (cause, effect, cluster) =>
        onControlPlane(cause, effect, cluster) && beganWithin(10 * MINUTE, cause, effect) && !effect.details.changes,
    },
    {
      cause: ["ovs-stall"],
      via: "cluster",
      timing: "onset",
      lead: 10 * SECOND,
      confidence: "medium",
      because: "that node's etcd member was cut off from its peers",
      when: onControlPlane,
    },
  ],
  effects: [
    {
      effect: ["leader-election-lost", "leases-lost-together"],
      via: "cluster",
      timing: "onset",
      lead: 30 * SECOND,
      lag: 30 * SECOND,
      confidence: "medium",
      because: "a lease cannot be renewed during an election",
      when: accountsFor,
    },
  ],
  evidenceEnds: "nothing shows why members lost their leader. Collect etcd's disk and peer round-trip metrics.",
  advice: ["Check disk latency on the masters, and the network between them."],
  commands: () => [etcdStatus()],
};
