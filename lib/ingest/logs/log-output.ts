import { KeywordScanner } from "../../parse/log/keyword-scanner";
import { LEVEL_HINTS } from "../../parse/log/levels";
import { SECRET_TRIGGERS } from "../../parse/secrets";
import type { NewPartWriter } from "../read/part-writer";
import { LogRowWriter, MatchRowWriter } from "./row-writer";
import { ShapeCache } from "./shape-cache";

/** Why a line needs a closer look. `wanted` has one bit for each list of fragments. */
export const Mark = { secretByName: 2, secretByForm: 4, level: 8, wanted: 0xf0 } as const;

const WANTED_BITS = [16, 32, 64, 128];

/** What all log files of one thread share. */
export class LogOutput {
  readonly shapes: ShapeCache;
  readonly settled: LogRowWriter;
  readonly unsettled: LogRowWriter;
  readonly matches: readonly MatchRowWriter[];

  constructor(fragmentLists: readonly (readonly string[])[], newWriter: NewPartWriter) {
    // Lists that share a bit get each other's lines too, which their queries filter out.
    const markOf = (list: number): number => WANTED_BITS[list % WANTED_BITS.length] as number;
    const scanner = new KeywordScanner([
      { mark: Mark.secretByName, keywords: SECRET_TRIGGERS.byName },
      { mark: Mark.secretByForm, keywords: SECRET_TRIGGERS.byForm },
      { mark: Mark.level, keywords: LEVEL_HINTS },
      ...fragmentLists.map((keywords, list) => ({ mark: markOf(list), keywords })),
    ]);
    this.shapes = new ShapeCache(scanner);
    this.settled = new LogRowWriter(false, newWriter, this.shapes);
    this.unsettled = new LogRowWriter(true, newWriter, this.shapes);
    this.matches = fragmentLists.map(
      (_, list) => new MatchRowWriter(newWriter({ table: "matches", unsettled: true, list }), markOf(list)),
    );
  }
}
