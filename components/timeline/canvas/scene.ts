import type { Micros } from "@/lib/model/time";
import type { LaneMarks, SeverityHistogram, TimeRange } from "@/lib/model/timeline";
import type { Box, PlacedRow } from "./layout";
import type { Step } from "./rows";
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
  selectedStep?: number | null;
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
  /** The chain's links, each with the top of its row, in sight or not. */
  steps: readonly (Step & { y: number })[];
  /** Above this they have scrolled under the header or the pinned rows. */
  stepsTop: number;
  gaps: readonly TimeRange[];
  selectedId?: string | null;
  colors: Colors;
}
