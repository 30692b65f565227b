import { logEvidence } from "../../../model/evidence";
import { formatDuration, MINUTE, SECOND } from "../../../model/time";
import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import { accountsFor, beganWithin } from "../../diagnosis/signals/link-conditions";
import { excerpt } from "../../diagnosis/signals/matcher";
import { persistent } from "../../diagnosis/signals/refinements";
import { onControlPlane } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";
import { ELECTION_FRAGMENTS, type Election, etcdElections } from "../../facts";
import { etcdStatus } from "./etcd-readings";

/** The threshold of etcd's own alert. */
const WINDOW = 10 * MINUTE;
const MOST_CHANGES = 5;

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
  read: async (cluster) => [
    ...spellsOf(await etcdElections(cluster.snapshot)).flatMap(judge),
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

function spellsOf(elections: readonly Election[]): Election[][] {
  const spells: Election[][] = [];
  for (const election of elections) {
    const open = spells.at(-1);
    if (open && election.first.time - (open.at(-1) as Election).last.time <= WINDOW) open.push(election);
    else spells.push([election]);
  }
  return spells;
}

/** A spell is trouble if it has too many leaders, or goes too long without one. */
function judge(spell: readonly Election[]): Sighting[] {
  const terms = new Set<string>();
  const changes = spell.filter(({ elected, term }) => elected && !terms.has(term) && terms.add(term));
  const churning = changes.some(
    ({ last }, at) => (changes[at + MOST_CHANGES]?.last.time ?? Number.NaN) - last.time <= WINDOW,
  );
  const leaderless = ({ first, last }: Election): number => last.time - first.time;
  const worst = spell.reduce((longest, election) => (leaderless(election) > leaderless(longest) ? election : longest));
  if (!churning && !worst.long) return [];
  const [{ first }, { last }] = [spell[0], spell.at(-1)] as [Election, Election];
  return [
    {
      object: null,
      node: null,
      start: first.time,
      end: Math.max(last.time, worst.last.time),
      count: 0,
      impact: churning || leaderless(worst) > MINUTE ? "fault" : "notice",
      message: excerpt(first.message),
      details: churning ? { changes: String(changes.length) } : { leaderless: String(leaderless(worst)) },
      evidence: () => [first, worst.last, last].map((line) => logEvidence(line, "at term")),
    },
  ];
}
