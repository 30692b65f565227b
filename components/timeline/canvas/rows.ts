import type { Micros } from "@/lib/model/time";
import type { LaneRow, TimeRange } from "@/lib/model/timeline";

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
