import { SECOND } from "../../model/time";
import { perSnapshot } from "./per-snapshot";
import { rareLines, type TimedLine } from "./rare-lines";

/** One election as one member saw it, from losing the old leader to learning the new. */
export interface Election {
  first: TimedLine;
  /** The line that names the new leader; without one, the last that shows the member to have none. */
  last: TimedLine;
  elected: boolean;
  /** The new leader, or else the one that was lost. */
  leader: string;
  term: string;
  /** The member was without a leader for longer than OpenShift's own CI accepts. */
  long: boolean;
}

export const ELECTION_FRAGMENTS = [
  "lost leader",
  "elected leader",
  "changed leader from",
  "is starting a new election",
  "no leader at term",
];
const LEADER = /(elected|lost|changed) leader (?:from [0-9a-f]{1,16} to )?([0-9a-f]{1,16}) at term (\d{1,18})/;
const LONG_ELECTION = 5 * SECOND;

/** Every election in etcd's logs, oldest first. Each member tells of each, and of the last again when it restarts. */
export const etcdElections = perSnapshot(async (snapshot): Promise<Election[]> => {
  const elections: Election[] = [];
  for (const line of await rareLines(snapshot, ELECTION_FRAGMENTS)) {
    if (!line.message.includes(" at term ")) continue;
    const [, verb, leader = "", term = ""] = LEADER.exec(line.message) ?? [];
    const elected = verb === "elected" || verb === "changed";
    const open = elections.at(-1);
    if (open && !open.elected && open.first.source === line.source) {
      const long = line.time - open.first.time > LONG_ELECTION;
      Object.assign(open, { last: line, long }, elected && { elected, leader, term });
    } else if (verb) elections.push({ first: line, last: line, elected, leader, term, long: false });
  }
  return elections.sort((a, b) => a.first.time - b.first.time);
});
