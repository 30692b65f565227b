import { join } from "node:path";
import { withoutCopyNumber } from "../../archive/entry-paths";
import { byText } from "../../model/collections";
import type { LogSource } from "../../model/logs";
import { type Micros, SECOND } from "../../model/time";
import { Level } from "../../parse/log/line-head";
import { type ArchiveIndex, readParquet } from "../../store/archive-index";
import { copyToParquet } from "../../store/table-writer";
import { LineFlag } from "../../store/tables";

// Collectors fetch some lines twice: a node's own kubelet journal beside the masters' merged one, a container's log
// with and without TLS checks, a whole journal beside its units. One copy stays in merged views.

type Timed = LogSource & { first: Micros; last: Micros };

interface Overlap {
  source: Timed;
  stream: number;
  rank: number;
  from: Micros;
  to: Micros;
}

const RUN_ORDER = { current: 0, previous: 1, rotated: 2 };

/** Writes the duplicates table, takes its lines off their sources' tallies, and gives their number. */
export async function findDuplicateLines(index: ArchiveIndex): Promise<number> {
  const overlaps = findOverlaps(index.sources);
  if (overlaps.length === 0) return 0;
  const file = join(index.dir, "duplicates.parquet");
  // Journals differ in precision, so their lines are compared by the second.
  const values = overlaps.map(
    ({ source, stream, rank, from, to }) =>
      `(${source.id}, ${stream}, ${rank}, ${from}, ${to}, ${source.kind === "journal" ? SECOND : 1})`,
  );
  const candidates = `SELECT source, line, level, stream, rank, hash(time // tick, substr(text, head + 1)) AS said
    FROM ${index.fileRows(overlaps.map(({ source }) => source))}
    JOIN (VALUES ${values.join(",")}) AS overlap(source, stream, rank, since, until, tick) USING (source)
    WHERE flags < ${LineFlag.fileOnly} AND time BETWEEN since AND until`;
  // A source may say the same thing twice at one moment, so its nth saying pairs with another source's nth.
  const repeats = `SELECT source, line, level
    FROM (SELECT *, row_number() OVER (PARTITION BY source, said ORDER BY line) AS nth FROM (${candidates}))
    QUALIFY rank > min(rank) OVER (PARTITION BY stream, said, nth)`;
  await index.database.run(copyToParquet(`${repeats} ORDER BY source, line`, file, 122_880));
  const tallies = await index.database.all<{ source: number; lines: number; warnings: number; errors: number }>(
    `SELECT source, count(*) AS lines, count(*) FILTER (level = ${Level.warning}) AS warnings, count(*) FILTER (level > ${Level.warning}) AS errors
     FROM ${readParquet([file])} GROUP BY source`,
  );
  for (const tally of tallies) {
    const source = index.sourceById.get(tally.source) as LogSource;
    source.lines -= tally.lines;
    source.warnings -= tally.warnings;
    source.errors -= tally.errors;
  }
  return tallies.reduce((sum, tally) => sum + tally.lines, 0);
}

function findOverlaps(sources: readonly LogSource[]): Overlap[] {
  const streams = new Map<string, Timed[]>();
  for (const source of sources) {
    const key = streamOf(source);
    if (key === null || source.first === null || source.last === null) continue;
    const members = streams.get(key) ?? [];
    members.push(source as Timed);
    streams.set(key, members);
  }
  return [...streams.values()].flatMap((members, stream) =>
    members.sort(byPreference).flatMap((source, rank) => {
      const slack = source.kind === "journal" ? SECOND : 0;
      const others = members.filter(
        (other) =>
          other !== source &&
          (other.unit === source.unit || other.unit === null || source.unit === null) &&
          other.first - slack <= source.last &&
          source.first - slack <= other.last,
      );
      if (others.length === 0) return [];
      const from = Math.min(...others.map((other) => other.first)) - slack;
      return [{ source, stream, rank, from, to: Math.max(...others.map((other) => other.last)) + slack }];
    }),
  );
}

function streamOf({ kind, node, namespace, pod, container, unit, path }: LogSource): string | null {
  if (kind === "journal" && node) return `journal\n${node}`;
  if (kind === "container" && pod) return `container\n${namespace}\n${pod}\n${container}`;
  // With no pod to go by, a file's name on its node is what two collections of it share.
  if (kind === "static-pod" || kind === "audit" || kind === "installer" || (node !== null && kind !== "text"))
    return `${kind}\n${node}\n${unit}\n${withoutCopyNumber(path).split("/").at(-1)}`;
  return null;
}

function byPreference(a: LogSource, b: LogSource): number {
  return (
    Number(a.historic) - Number(b.historic) ||
    Number(a.excerpt) - Number(b.excerpt) ||
    Number(a.unit === null) - Number(b.unit === null) ||
    RUN_ORDER[a.run ?? "current"] - RUN_ORDER[b.run ?? "current"] ||
    b.lines - a.lines ||
    a.path.length - b.path.length ||
    byText(a.path, b.path) ||
    a.id - b.id
  );
}
