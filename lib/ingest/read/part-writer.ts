import { writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { type RowGroup, writeParquet } from "../../store/parquet/file";
import { encodeIntegers } from "../../store/parquet/integer-column";
import { TextColumn } from "../../store/parquet/text-column";
import { fileOfPart, PART_TABLES, type Part, type PartKind, type PartPlace, spoolOfPart } from "./parts";

const GROUP_BYTES = 2 << 20;
/** What settling a time reads or corrects. The other columns are compressed at once, and never again. */
const SETTLED_LATER = ["source", "time", "flags"];

/** `beside` writes whatever goes with a finished part into the index folder. */
export type NewPartWriter = (kind: PartKind, beside?: (outDir: string, part: number) => void) => PartWriter;

/** Writes one thread's rows of one table. Callers ask for the `nextRow`, and put its cells into the columns. */
export class PartWriter {
  /** The number of the part that holds the latest row. */
  part = -1;
  /** How many rows of that part precede the open row group. */
  rowsBefore = 0;
  private readonly integerColumns = new Map<string, Float64Array>();
  private readonly textColumns = new Map<string, TextColumn>();
  private readonly groupRows: number;
  private groups: RowGroup[] = [];
  private rows = 0;
  private groupBytes = 0;
  private partBytes = 0;

  constructor(
    private readonly kind: PartKind,
    private readonly place: PartPlace,
    private readonly onPart: (part: Part) => void,
  ) {
    const { columns, groupRows } = PART_TABLES[kind.table];
    this.groupRows = groupRows;
    for (const [name, type] of Object.entries(columns)) {
      if (type === "VARCHAR") this.textColumns.set(name, new TextColumn());
      else this.integerColumns.set(name, new Float64Array(groupRows));
    }
  }

  integers(name: string): Float64Array {
    return this.integerColumns.get(name) as Float64Array;
  }

  texts(name: string): TextColumn {
    return this.textColumns.get(name) as TextColumn;
  }

  /** The position in the columns of a new row with about this much text. */
  nextRow(textBytes: number): number {
    if (this.rows === this.groupRows || this.groupBytes >= GROUP_BYTES) {
      this.endGroup();
      if (this.partBytes >= this.place.partBytes) this.close();
    }
    if (this.part < 0) this.part = Atomics.add(this.place.counters, PART_TABLES[this.kind.table].counter, 1);
    this.groupBytes += textBytes;
    return this.rows++;
  }

  close(): void {
    if (this.part < 0) return;
    if (this.rows > 0) this.endGroup();
    const { place, groups } = this;
    const part = { ...this.kind, number: this.part };
    if (part.unsettled) writeFileSync(spoolOfPart(place, part), serialize(groups));
    else writeParquet(fileOfPart(place, part), PART_TABLES[part.table].columns, groups);
    this.groups = [];
    this.part = -1;
    this.rowsBefore = 0;
    this.partBytes = 0;
    this.onPart(part);
  }

  private endGroup(): void {
    const { rows } = this;
    const columns: RowGroup["columns"] = {};
    for (const [name, type] of Object.entries(PART_TABLES[this.kind.table].columns)) {
      if (type === "VARCHAR") columns[name] = this.texts(name).finish(rows);
      else if (this.kind.unsettled && SETTLED_LATER.includes(name)) columns[name] = this.integers(name).slice(0, rows);
      else columns[name] = encodeIntegers(this.integers(name).subarray(0, rows), type);
    }
    this.groups.push({ rows, columns });
    this.rowsBefore += rows;
    this.partBytes += this.groupBytes;
    this.rows = 0;
    this.groupBytes = 0;
  }
}
