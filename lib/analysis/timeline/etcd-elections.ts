import { logEvidence } from "../../model/evidence";
import type { LogRecord } from "../../model/logs";
import { formatDuration, type Micros, SECOND } from "../../model/time";
import { objectOfSource } from "../../model/timeline";
import { type Builder, type Draft, nodeRef } from "./draft";

const FRAGMENTS = [" elected leader ", " lost leader ", " changed leader from "];
const RAFT =
  /raft\.node: [0-9a-f]{1,16} (elected|lost|changed) leader (?:from [0-9a-f]{1,16} to )?([0-9a-f]{1,16}) at term (\d+)/;
/** OpenShift's own CI flags a longer time without a leader. */
const LONG_ELECTION = 5 * SECOND;

interface RaftLine {
  line: LogRecord;
  time: Micros;
  leader: string;
  term: string;
}

/** Each etcd leader election as each member saw it, from losing the old leader to learning the new. */
export const etcdElections: Builder = {
  logFragments: FRAGMENTS,
  async build(context): Promise<Draft[]> {
    const drafts: Draft[] = [];
    const lostBySource = new Map<number, RaftLine>();
    for (const line of await context.rareLines(FRAGMENTS)) {
      const match = RAFT.exec(line.message);
      if (!match || line.time === null) continue;
      const raft = { line, time: line.time, leader: match[2] as string, term: match[3] as string };
      const lost = lostBySource.get(line.source.id);
      if (match[1] === "lost") lostBySource.set(line.source.id, lost ?? raft);
      else {
        drafts.push(election(lost ?? raft, raft));
        lostBySource.delete(line.source.id);
      }
    }
    for (const lost of lostBySource.values()) drafts.push(election(lost, null));
    return drafts;
  },
};

function election(began: RaftLine, elected: RaftLine | null): Draft {
  const { source } = began.line;
  const end = elected?.time ?? Math.max(began.time, source.last ?? began.time);
  const wait = end > began.time ? ` after ${formatDuration(end - began.time)} without one` : "";
  return {
    object: source.node === null ? objectOfSource(source) : nodeRef(source.node),
    node: source.node,
    track: "etcd elections",
    basis: "logs",
    label: elected ? "etcd election" : "No etcd leader",
    tone: end - began.time > LONG_ELECTION ? "warning" : "busy",
    start: began.time,
    end,
    summary: elected
      ? `etcd elected leader ${elected.leader} at term ${elected.term}${wait}`
      : `etcd lost leader ${began.leader} at term ${began.term}, and this log names no new one`,
    evidence: [...new Set([began, elected ?? began])].map(({ line }) => logEvidence(line, "raft.node")),
  };
}
