import { KeywordScanner } from "../../parse/log/keyword-scanner";
import { LEVEL_HINTS } from "../../parse/log/levels";
import { SECRET_TRIGGERS } from "../../parse/secrets";
import type { NewPartWriter } from "../read/part-writer";
import { LogRowWriter } from "./row-writer";
import { ShapeCache } from "./shape-cache";

/** Why a line needs a closer look. */
export const Mark = { secretByName: 2, secretByForm: 4, level: 8 } as const;

/** What all log files of one thread share. */
export class LogOutput {
  readonly shapes: ShapeCache;
  readonly settled: LogRowWriter;
  readonly unsettled: LogRowWriter;

  constructor(newWriter: NewPartWriter) {
    const scanner = new KeywordScanner([
      { mark: Mark.secretByName, keywords: SECRET_TRIGGERS.byName },
      { mark: Mark.secretByForm, keywords: SECRET_TRIGGERS.byForm },
      { mark: Mark.level, keywords: LEVEL_HINTS },
    ]);
    this.shapes = new ShapeCache(scanner);
    this.settled = new LogRowWriter(false, newWriter, this.shapes);
    this.unsettled = new LogRowWriter(true, newWriter, this.shapes);
  }
}
