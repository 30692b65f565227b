import type { Micros } from "@/lib/model/time";
import type { LaneMarks, SeverityHistogram, TimeRange } from "@/lib/model/timeline";
import type { Box, PlacedRow } from "./layout";
import type { Tick } from "./ticks";
import type { Scale } from "./viewport";

export const COLOR_TOKENS = [
  "panel",
  "sunken",
  "line",
  "line-strong",
  "ink",
  "muted",
  "accent",
  "on-accent",
  "note",
  "note-soft",
  "critical",
  "critical-fill",
  "warning-fill",
  "ok",
  "ok-soft",
  "ok-fill",
  "info",
  "info-soft",
  "info-fill",
  "neutral-fill",
] as const;
export type Colors = Record<(typeof COLOR_TOKENS)[number], string>;

/** A row's marks, and the range for which they were fetched: outside it nothing is known yet, so nothing is hatched. */
export interface LoadedLane extends LaneMarks {
  loaded: TimeRange;
}

/** One link of a finding's chain, drawn on the first row with its id. */
export interface ChainMark extends TimeRange {
  row: string;
  /** Its place in the chain, from 1, and that of its cause. */
  number: number;
  cause: number | null;
  gap: TimeRange | null;
  failedAt: Micros | null;
}

export interface NoteMark extends TimeRange {
  id: string;
  text: string;
}

/** What is drawn over the lanes. */
export interface Overlays {
  histogram?: SeverityHistogram;
  /** The range selected on the ruler. */
  span?: TimeRange | null;
  /** The selected item. Merged marks have lost its id, so it is found by its place. */
  selection?: (TimeRange & { rows: readonly string[] }) | null;
  chain?: readonly ChainMark[];
  notes?: readonly NoteMark[];
  collectedAt?: Micros | null;
}

/** Everything that one frame shows. */
export interface Scene extends Overlays {
  scale: Scale;
  top: number;
  height: number;
  ticks: readonly Tick[];
  rows: readonly (PlacedRow & { boxes: Box[]; lane: LoadedLane | undefined })[];
  /** The middle of the first row with this id, in sight or not. */
  middleOf(row: string): number | null;
  selectedId?: string | null;
  colors: Colors;
}
