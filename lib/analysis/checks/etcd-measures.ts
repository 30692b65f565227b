import type { Etcd, EtcdMeasure, Measure } from "../../model/api/checks";
import { groupBy } from "../../model/collections";
import { logEvidence, quoteLine } from "../../model/evidence";
import type { LogSource } from "../../model/logs";
import type { Snapshot } from "../../model/snapshot";
import { formatTime, MILLISECOND } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { NO_TIME } from "../../store/tables";
import { etcdElections } from "../facts/etcd-elections";

export interface Measured {
  /** By member. */
  logs: Map<string, Partial<Record<EtcdMeasure, Measure>>>;
  points: Etcd["points"];
}

/** In the JSON of etcd 3.4 and later, and in the plain text before it. */
const WORDINGS = {
  slowRequests: ["apply request took too long", ") to execute"],
  slowSyncs: ["slow fdatasync", "sync duration of"],
  compactions: ["finished scheduled compaction"],
  lateHeartbeats: ["failed to send out heartbeat on time"],
};
const DURATION = String.raw`(?:"(?:took|exceeded-duration)": ?"|too long \(|duration of |\(took |timeout for )(?:(\d+)h)?(?:(\d+)m)??([\d.]+)(ns|µs|us|ms|s)\b`;
const BUCKETS = 240;

function isMemberLog({ container, unit, path, kind, historic }: LogSource): boolean {
  if (historic || kind === "text") return false;
  const name = container ?? unit;
  return name === null ? /(?:^|\/)etcd[^/]*$/.test(path) : /^etcd(?:-member|_container)?$/.test(name);
}

/** What each member's own log says of its speed. */
export async function measureEtcd(snapshot: Snapshot, index: ArchiveIndex): Promise<Measured> {
  const byMember = groupBy(snapshot.sources.filter(isMemberLog), ({ node, pod, path }) => node ?? pod ?? path);
  const measured: Measured = { logs: new Map([...byMember.keys()].map((member) => [member, {}])), points: [] };
  if (byMember.size === 0) return measured;
  const [members, sources] = [[...byMember.keys()], [...byMember.values()]];
  const memberCases = sources.map(
    (own, position) => `WHEN source IN (${own.map(({ id }) => id).join()}) THEN ${position}`,
  );
  const measureCases = Object.entries(WORDINGS).map(
    ([measure, wordings]) =>
      `WHEN ${wordings.map((words) => `contains(text, '${words}')`).join(" OR ")} THEN '${measure}'`,
  );
  const rows = await index.database.all<Required<Omit<Measure, "evidence">> & Longest>(
    `WITH lines AS (
       SELECT CASE ${memberCases.join(" ")} END AS member, CASE ${measureCases.join(" ")} END AS measure, source, line, time, text
       FROM ${index.logRows(sources.flat())}),
     timed AS (
       SELECT *,
         coalesce(try_cast(d.h AS DOUBLE), 0) * 3600000 + coalesce(try_cast(d.m AS DOUBLE), 0) * 60000
           + try_cast(d.amount AS DOUBLE) * CASE d.unit WHEN 's' THEN 1000 WHEN 'ms' THEN 1 WHEN 'ns' THEN 1e-6 ELSE 1e-3 END AS ms,
         time // $bucket AS bucket
       FROM (SELECT *, regexp_extract(text, '${DURATION}', ['h', 'm', 'amount', 'unit']) AS d FROM lines WHERE measure IS NOT NULL))
     SELECT member, measure, bucket, count(*) AS count, median(ms) AS medianMs, quantile_disc(ms, 0.99) AS p99Ms, max(ms) AS maxMs,
       arg_max(time, (ms, line, source)) AS time, arg_max(source, (ms, line, source)) AS source, arg_max(line, (ms, line, source)) AS line, arg_max(text, (ms, line, source)) AS text
     FROM timed WHERE ms IS NOT NULL GROUP BY GROUPING SETS ((member, measure), (member, measure, bucket)) ORDER BY member, measure, bucket`,
    { bucket: bucketOf(sources.flat()) },
  );
  for (const { member: position, measure, bucket, time, source, line, text, ...figures } of rows) {
    const member = members[position] as string;
    const evidence = { path: index.sourceById.get(source)?.path ?? "", line, text: quoteLine(text, "took") };
    if (bucket === null) Object.assign(measured.logs.get(member) ?? {}, { [measure]: { ...figures, evidence } });
    else if (time !== NO_TIME)
      measured.points.push({
        member,
        measure,
        time: formatTime(time),
        count: figures.count,
        maxMs: figures.maxMs ?? 0,
      });
  }

  const elections = await etcdElections(snapshot);
  for (const [member, own] of byMember) {
    const seen = elections
      .filter(({ first }) => own.some(({ id }) => id === first.source.id))
      .map(({ first, last }) => ({ last, ms: (last.time - first.time) / MILLISECOND }))
      .sort((a, b) => a.ms - b.ms);
    const longest = seen.at(-1);
    if (!longest) continue;
    // One line alone shows that there was an election, not how long it took.
    const timed = seen.filter(({ ms }) => ms > 0);
    const at = (share: number): number | null => timed[Math.ceil(share * timed.length) - 1]?.ms ?? null;
    const evidence = logEvidence(longest.last, "at term");
    Object.assign(measured.logs.get(member) ?? {}, {
      elections: { count: seen.length, medianMs: at(0.5), p99Ms: at(0.99), maxMs: at(1), evidence },
    });
    for (const { last, ms } of seen.slice(-BUCKETS))
      measured.points.push({ member, measure: "elections", time: formatTime(last.time), count: 1, maxMs: ms });
  }
  return measured;
}

interface Longest {
  member: number;
  measure: EtcdMeasure;
  /** Null in the row that sums up the whole log. */
  bucket: number | null;
  time: number;
  source: number;
  line: number;
  text: string;
}

function bucketOf(sources: readonly LogSource[]): number {
  const times = sources.flatMap(({ first, last }) => [first ?? [], last ?? []].flat());
  return times.length > 0 ? Math.max(1, Math.ceil((Math.max(...times) - Math.min(...times)) / BUCKETS)) : 1;
}
