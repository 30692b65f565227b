import type { Severity } from "@/lib/model/contract";
import type { ChainLink, DetailedFinding } from "@/lib/model/findings";
import { nodeRef } from "@/lib/model/resources";
import { type Micros, parseTime, SECOND } from "@/lib/model/time";
import { laneRow, padRange, type TimeRange } from "@/lib/model/timeline";
import type { CanvasRow, Step } from "./canvas/rows";

/** A finding's chain as the timeline draws it. */
export interface DrawnChain {
  /** The root's node, then one row for each link. */
  rows: CanvasRow[];
  steps: Step[];
  /** Holds the start of every link. Null when no link has a time. */
  whole: TimeRange | null;
  /** The gap and what failed in it, which may be seconds of a chain that takes an hour. */
  failure: TimeRange | null;
}

const STEP_TONES: Record<Severity, Step["tone"]> = { critical: "critical", warning: "warning", info: "busy" };

function rowOf({ object, node, label }: ChainLink): CanvasRow {
  if (object) return laneRow(object);
  return node ? laneRow(nodeRef(node)) : { ...laneRow({ kind: "Link", namespace: null, name: label }), object: null };
}

function rangeBetween(start: string | null | undefined, end: Micros | null): TimeRange | null {
  const from = parseTime(start);
  return from === null ? null : { from, to: Math.max(from, end ?? from) };
}

function gapsOf({ gaps }: ChainLink): TimeRange[] {
  return gaps.flatMap(({ start, end }) => rangeBetween(start, parseTime(end)) ?? []);
}

export function drawChain({ chain, severity }: DetailedFinding, collectedAt: Micros | null): DrawnChain {
  const rows = chain.map((link, position) => {
    const step: Step = {
      number: position + 1,
      cause: link.causedBy === null ? null : link.causedBy + 1,
      label: link.label,
      why: link.why,
      tone: STEP_TONES[severity],
      solid: link.causedBy === null || Boolean(chain[link.causedBy]?.gaps.length),
      range: rangeBetween(link.start, (link.ongoing ? collectedAt : null) ?? parseTime(link.end)),
      gaps: gapsOf(link),
      failedAt: parseTime(link.failedAt),
    };
    return { ...rowOf(link), step };
  });
  const steps = rows.map(({ step }) => step);
  // Several gaps are spread over the whole chain, and need no closer look.
  const gapped = steps.find(({ gaps }) => gaps.length === 1);
  const starts = steps.flatMap(momentsOf);
  // Links that all began together say nothing about a scale, so their ends are shown too.
  const together = Math.max(...starts) - Math.min(...starts) < SECOND;
  // The root's node shows what the machine was doing: a reboot, a drain.
  const rootNode = chain[0]?.node;
  return {
    rows: rootNode ? [laneRow(nodeRef(rootNode)), ...rows] : rows,
    steps,
    whole: around(together ? [...starts, ...steps.flatMap(({ range }) => range?.to ?? [])] : starts),
    failure: gapped
      ? around([gapped, ...steps.filter(({ cause }) => cause === gapped.number)].flatMap(momentsOf))
      : null,
  };
}

function momentsOf({ range, failedAt, gaps }: Step): Micros[] {
  return [range?.from, failedAt, gaps.at(-1)?.to].filter((moment) => typeof moment === "number");
}

function around(moments: readonly Micros[]): TimeRange | null {
  return moments.length === 0
    ? null
    : padRange({ from: Math.min(...moments), to: Math.max(...moments) }, 0.2, 5 * SECOND);
}
