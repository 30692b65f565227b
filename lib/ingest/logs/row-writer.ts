import { SECOND } from "../../model/time";
import { NOT_PLAIN } from "../../parse/log/keyword-scanner";
import { Clock } from "../../parse/log/line-head";
import { GramCollector } from "../../store/logs/grams";
import type { TextColumn } from "../../store/parquet/text-column";
import { NO_TIME } from "../../store/tables";
import type { NewPartWriter, PartWriter } from "../read/part-writer";
import type { ShapeCache } from "./shape-cache";

/** Further bits of `flags`, cleared when the row's time is settled. */
export const StagedFlag = { zoneless: 8, yearless: 16 } as const;

export interface RowFields {
  source: number;
  line: number;
  clock: Clock;
  seconds: number;
  micros: number;
  level: number;
  flags: number;
  template: number;
  head: number;
}

/** Fills the columns that describe a line. */
class LineColumns {
  private readonly source: Float64Array;
  private readonly line: Float64Array;
  private readonly time: Float64Array;
  private readonly level: Float64Array;
  private readonly flags: Float64Array;
  private readonly template: Float64Array;
  private readonly head: Float64Array;

  constructor(private readonly parts: PartWriter) {
    this.source = parts.integers("source");
    this.line = parts.integers("line");
    this.time = parts.integers("time");
    this.level = parts.integers("level");
    this.flags = parts.integers("flags");
    this.template = parts.integers("template");
    this.head = parts.integers("head");
  }

  /** Gives the row's position. */
  add(row: RowFields, textBytes: number): number {
    const at = this.parts.nextRow(textBytes);
    const { clock } = row;
    this.source[at] = row.source;
    this.line[at] = row.line;
    this.time[at] = clock === Clock.none ? NO_TIME : Math.max(row.seconds, 0) * SECOND + row.micros;
    this.level[at] = row.level;
    this.flags[at] =
      row.flags | (clock === Clock.yearless ? StagedFlag.yearless : clock === Clock.zoneless ? StagedFlag.zoneless : 0);
    this.template[at] = row.template;
    this.head[at] = row.head;
    return at;
  }
}

/** Writes the line that `shapes` read last to the table of all logs. */
export class LogRowWriter {
  readonly parts: PartWriter;
  private readonly grams = new GramCollector();
  private readonly columns: LineColumns;
  private readonly shape: Float64Array;
  private readonly firstText: TextColumn;
  private readonly laterText: TextColumn;
  /** Shapes are shared within one file and one part, so that a search need read no other. */
  private scope = { part: -1, id: 0 };

  constructor(
    unsettled: boolean,
    newWriter: NewPartWriter,
    private readonly shapes: ShapeCache,
  ) {
    const parts = newWriter({ table: "logs", unsettled }, (dir, part) => this.grams.write(dir, part));
    this.parts = parts;
    this.columns = new LineColumns(parts);
    this.shape = parts.integers("shape");
    this.firstText = parts.texts("firstText");
    this.laterText = parts.texts("laterText");
  }

  startFile(): void {
    this.scope = { part: -1, id: 0 };
  }

  add(row: RowFields, bytes: Buffer, start: number, end: number): void {
    const { parts, shapes } = this;
    const at = this.columns.add(row, end - start);
    if (parts.part !== this.scope.part) this.scope = { part: parts.part, id: shapes.newScope() };
    const firstRow = shapes.firstRow(this.scope.id, parts.rowsBefore + at);
    this.shape[at] = parts.part * 2 ** 32 + firstRow;
    const isFirst = firstRow === parts.rowsBefore + at;
    const texts = isFirst ? this.firstText : this.laterText;
    if (shapes.marks & NOT_PLAIN) {
      texts.addBytes(at, bytes, start, end);
      if (isFirst) this.grams.addText(bytes.toString("utf8", start, end));
    } else {
      texts.addAscii(at, bytes, start, end);
      if (isFirst) this.grams.addAscii(bytes, start, end);
    }
  }
}
