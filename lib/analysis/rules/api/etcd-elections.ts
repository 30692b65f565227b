import { logEvidence } from "../../../model/evidence";
import type { LogRecord, LogRun } from "../../../model/logs";
import { type Duration, MINUTE, type Micros, SECOND } from "../../../model/time";
import { excerpt } from "../../diagnosis/signals/matcher";
import type { Sighting } from "../../diagnosis/signals/signal";

export const ELECTION_FRAGMENTS = [
  "lost leader",
  "elected leader",
  "changed leader from",
  "is starting a new election",
  "no leader at term",
];

const NEW_LEADER = /(?:elected leader|changed leader from \w{1,16} to) \w{1,16} at term (\d{1,18})/;
const LOST_LEADER = /lost leader \w{1,16} at term/;
/** The thresholds of etcd's alert, and of OpenShift's own CI. */
const WINDOW = 10 * MINUTE;
const MOST_CHANGES = 5;
const LONGEST_ELECTION = 5 * SECOND;

interface RaftLine {
  line: LogRecord;
  time: Micros;
  /** The term of the leader that this line announces. */
  term: string | undefined;
  /** How long this member had by then been without a leader. */
  leaderless: Duration;
}

/** The spells in which etcd's own logs show too many leaders, or too long without one. */
export function troubledElections(runs: readonly LogRun[]): Sighting[] {
  const spells: RaftLine[][] = [];
  for (const raft of raftLines(runs)) {
    const open = spells.at(-1);
    if (open && raft.time - (open.at(-1) as RaftLine).time <= WINDOW) open.push(raft);
    else spells.push([raft]);
  }
  return spells.flatMap(judge);
}

function raftLines(runs: readonly LogRun[]): RaftLine[] {
  const lines: RaftLine[] = [];
  const lostAt = new Map<number, Micros>();
  for (const { first: line } of runs) {
    const { time, message, source } = line;
    if (time === null || !message.includes(" at term ")) continue;
    const term = NEW_LEADER.exec(message)?.[1];
    if (LOST_LEADER.test(message) && !lostAt.has(source.id)) lostAt.set(source.id, time);
    lines.push({ line, time, term, leaderless: time - (lostAt.get(source.id) ?? time) });
    if (term) lostAt.delete(source.id);
  }
  return lines.sort((a, b) => a.time - b.time);
}

function judge(spell: readonly RaftLine[]): Sighting[] {
  // Every member announces each leader, and again when it restarts.
  const terms = new Set<string>();
  const changes = spell.filter(({ term }) => term && !terms.has(term) && terms.add(term));
  const churning = changes.some(({ time }, at) => (changes[at + MOST_CHANGES]?.time ?? Number.NaN) - time <= WINDOW);
  const worst = spell.reduce((longest, raft) => (raft.leaderless > longest.leaderless ? raft : longest));
  if (!churning && worst.leaderless <= LONGEST_ELECTION) return [];
  const [first, last] = [spell[0], spell.at(-1)] as [RaftLine, RaftLine];
  return [
    {
      object: null,
      node: null,
      start: first.time,
      end: last.time,
      count: 0,
      impact: churning || worst.leaderless > MINUTE ? "fault" : "notice",
      message: excerpt(first.line.message),
      details: churning ? { changes: String(changes.length) } : { leaderless: String(worst.leaderless) },
      evidence: () => [first, worst, last].map(({ line }) => logEvidence(line, "at term")),
    },
  ];
}
