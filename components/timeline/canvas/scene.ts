import type { Micros } from "@/lib/model/time";
import type { LaneMarks, LaneRow, SeverityHistogram, TimeRange } from "@/lib/model/timeline";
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

/** One link of a finding's chain. */
export interface Step {
  /** Its place in the chain, from 1, and that of its cause. */
  number: number;
  cause: number | null;
  label: string;
  why: string | null;
  tone: "critical" | "warning" | "busy";
  /** The root, and what failed in a gap, stand out from the later effects. */
  solid: boolean;
  /** Null when its source has no times. */
  range: TimeRange | null;
  /** One for each episode that did harm. */
  gaps: readonly TimeRange[];
  failedAt: Micros | null;
}

export interface CanvasRow extends LaneRow {
  /** The row shows this link, over a thin strip of its lane's own states. */
  step?: Step;
  /** For a group: the row that stands for its unlisted lanes, offered in the group's own label to save a line. */
  more?: LaneRow;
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
