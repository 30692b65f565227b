import { KeywordScanner } from "../../parse/log/keyword-scanner";
import { LEVEL_HINTS } from "../../parse/log/levels";
import { SECRET_TRIGGERS } from "../../parse/secrets";
import { type Batch, type BatchPlace, BatchWriter } from "../batch-writer";
import { ShapeCache } from "./shape-cache";

/** Why a line needs a closer look. */
export const Mark = { secret: 2, level: 4, wanted: 8 } as const;

/** What all log files of one thread share. */
export class LogOutput {
  readonly shapes: ShapeCache;
  /** Rows whose time is final go to Parquet at once. */
  readonly settled: BatchWriter;
  readonly unsettled: BatchWriter;
  readonly matches: BatchWriter;

  constructor(fragments: readonly string[], place: BatchPlace, onBatch: (batch: Batch) => void) {
    const scanner = new KeywordScanner([
      { mark: Mark.secret, keywords: SECRET_TRIGGERS },
      { mark: Mark.level, keywords: LEVEL_HINTS },
      { mark: Mark.wanted, keywords: fragments },
    ]);
    this.shapes = new ShapeCache(scanner);
    this.settled = new BatchWriter("logs", false, place, onBatch);
    this.unsettled = new BatchWriter("logs", true, place, onBatch);
    this.matches = new BatchWriter("matches", true, place, onBatch);
  }
}
