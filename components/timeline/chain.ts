import type { ObjectRef } from "@/lib/model/contract";
import type { ChainLink, DetailedFinding } from "@/lib/model/findings";
import { type Micros, parseTime, SECOND } from "@/lib/model/time";
import { type LaneRow, laneRow, padRange, type TimeRange } from "@/lib/model/timeline";
import type { ChainMark } from "./canvas/scene";

/** A finding's chain as the timeline draws it. */
export interface DrawnChain {
  rows: LaneRow[];
  marks: ChainMark[];
  /** Holds the start of every link. Null when no link has a time. */
  whole: TimeRange | null;
  /** The gap and what failed in it, which may be seconds of a chain that takes an hour. */
  failure: TimeRange | null;
}

function subjectOf({ object, node }: ChainLink): ObjectRef | null {
  return object ?? (node === null ? null : { kind: "Node", namespace: null, name: node });
}

export function drawChain({ chain }: DetailedFinding, collectedAt: Micros | null): DrawnChain {
  const rows = new Map<string, LaneRow>();
  const marks: ChainMark[] = [];
  const rootNode = chain[0]?.node;
  // The root's node shows what the machine was doing: a reboot, a drain.
  if (rootNode) {
    const row = laneRow({ kind: "Node", namespace: null, name: rootNode });
    rows.set(row.id, row);
  }
  for (const [position, link] of chain.entries()) {
    const [subject, from] = [subjectOf(link), parseTime(link.start)];
    if (from === null) continue;
    const row = subject
      ? laneRow(subject)
      : { ...laneRow({ kind: "Link", namespace: null, name: link.label }), object: null };
    if (!rows.has(row.id)) rows.set(row.id, row);
    const [gapFrom, gapTo] = [parseTime(link.gap?.start), parseTime(link.gap?.end)];
    marks.push({
      row: row.id,
      from,
      to: Math.max(from, (link.ongoing ? collectedAt : null) ?? parseTime(link.end) ?? from),
      number: position + 1,
      cause: link.causedBy === null ? null : link.causedBy + 1,
      gap: gapFrom === null || gapTo === null ? null : { from: gapFrom, to: gapTo },
      failedAt: parseTime(link.failedAt),
    });
  }
  const gapped = marks.find(({ gap }) => gap);
  const effects = marks.filter(({ cause }) => gapped && cause === gapped.number);
  const moments = (mark: ChainMark): Micros[] => [mark.from, mark.failedAt ?? mark.from, mark.gap?.to ?? mark.from];
  const starts = marks.flatMap(moments);
  // Links that all began together say nothing about a scale, so their ends are shown too.
  const together = Math.max(...starts) - Math.min(...starts) < SECOND;
  return {
    rows: [...rows.values()],
    marks,
    whole: around(together ? [...starts, ...marks.map(({ to }) => to)] : starts),
    failure: gapped ? around([gapped, ...effects].flatMap(moments)) : null,
  };
}

function around(moments: readonly Micros[]): TimeRange | null {
  return moments.length === 0
    ? null
    : padRange({ from: Math.min(...moments), to: Math.max(...moments) }, 0.2, 5 * SECOND);
}
