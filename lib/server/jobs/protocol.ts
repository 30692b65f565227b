// Messages between a serving process and the child process that indexes archives for it.
import type { Limits } from "../../model/limits";
import type { IndexProgress, Manifest, RuleFile, ZoneCorrection } from "../../model/manifest";

export interface JobPart {
  name: string;
  file: string;
  atTop: boolean;
  /** More is being appended, until the "complete" message. */
  growing: boolean;
}

export type JobOrder = { outDir: string; rules: RuleFile[] } & (Uploads | { indexDir: string });

export interface Uploads {
  parts: JobPart[];
  limits: Limits;
  cluster?: string;
  zones: ZoneCorrection[];
}

export type ToJob = { type: "start"; order: JobOrder } | { type: "complete" };

export type JobResult =
  /** `heldBytes` is the memory that the process still has. */
  | { type: "indexed"; manifest: Manifest; heldBytes: number }
  /** The upload itself is at fault: another try would end alike. */
  | { type: "refused"; code: string; message: string }
  | { type: "failed"; message: string }
  /** Asked to stop, by us or by a signal to the whole process group. */
  | { type: "interrupted" };

export type FromJob = JobResult | { type: "progress"; progress: IndexProgress };

export interface JobProgress extends IndexProgress {
  secondsLeft: number | null;
}
