import { stableId } from "../../model/ids";
import type { SourceIdentity } from "../../model/logs";
import { type Micros, SECOND } from "../../model/time";
import { SPACE, TAB } from "../../parse/log/bytes";
import { inferLevel } from "../../parse/log/levels";
import { Clock, Level, type LineHead } from "../../parse/log/line-head";
import { LineFlag } from "../../store/tables";
import type { RowFields } from "./row-writer";

/** A source as its file alone shows it. */
export interface RawSource {
  id: number;
  /** What the lines themselves say: a journal's host, a dump's container. */
  identity: Partial<SourceIdentity>;
  /** Over the lines that state their year and zone. */
  first: Micros | null;
  last: Micros | null;
  /** The latest local time, held as UTC, among lines that state a year but no zone. */
  lastZoneless: Micros | null;
  hasYearless: boolean;
  firstLine: number;
  lastLine: number;
  lines: number;
  warnings: number;
  errors: number;
  parts: number[];
}

/** Runtimes stamp each line of one multi-line write separately, a moment apart. */
const SAME_WRITE = SECOND / 10;
const INFERRED_FROM_BYTES = 2000;
const STARTS_AN_ENTRY = /^(?:[Ee]rror|panic|fatal|Traceback|Unable to|\+ )/;

/** One source's share of a file: follows its entries from line to line, and keeps its tally. */
export class Share {
  readonly source: RawSource;
  /** The row of the latest line, whose time and entry the next line may continue. */
  readonly row: RowFields;
  /** Lines without a header continue the entry, as after klog or a panic. */
  private entryRunsOn = false;

  constructor(path: string, key: string, identity: Partial<SourceIdentity>) {
    const id = stableId(`${path}\n${key}`);
    this.source = {
      id,
      identity,
      first: null,
      last: null,
      lastZoneless: null,
      hasYearless: false,
      firstLine: 0,
      lastLine: 0,
      lines: 0,
      warnings: 0,
      errors: 0,
      parts: [],
    };
    this.row = {
      source: id,
      line: 0,
      clock: Clock.none,
      seconds: 0,
      micros: 0,
      level: Level.info,
      flags: 0,
      template: 0,
      head: 0,
    };
  }

  /** Sets the row's time, level and flags. `hinted` says that the line holds one of LEVEL_HINTS. */
  follow(bytes: Buffer, end: number, head: LineHead, hinted: boolean): void {
    const row = this.row;
    const pause = head.clock === Clock.none ? 0 : (head.seconds - row.seconds) * SECOND + head.micros - row.micros;
    if (head.clock !== Clock.none) {
      row.clock = head.clock;
      row.seconds = head.seconds;
      row.micros = head.micros;
    }
    if (head.level !== Level.unstated) {
      row.level = head.level;
      row.flags = 0;
      this.entryRunsOn = head.payload === "klog";
      return;
    }
    const message = hinted
      ? bytes.toString("latin1", head.message, Math.min(end, head.message + INFERRED_FROM_BYTES))
      : "";
    if (head.payload === "none" && this.source.lines > 0 && Math.abs(pause) < SAME_WRITE) {
      const first = bytes[head.body];
      const indented = first === SPACE || first === TAB;
      if (indented || (this.entryRunsOn && first !== 0x2b && !STARTS_AN_ENTRY.test(message))) {
        row.flags = (row.flags & LineFlag.inferredLevel) | LineFlag.continuation;
        return;
      }
    }
    row.level = hinted ? inferLevel(message) : Level.info;
    row.flags = LineFlag.inferredLevel;
    this.entryRunsOn = row.level === Level.fatal && head.payload === "none" && /^(?:panic|fatal error):/.test(message);
  }

  tally(row: RowFields, part: number): void {
    const source = this.source;
    if (source.parts[source.parts.length - 1] !== part) source.parts.push(part);
    if (source.firstLine === 0 || row.line < source.firstLine) source.firstLine = row.line;
    if (row.line > source.lastLine) source.lastLine = row.line;
    if (row.clock === Clock.yearless) source.hasYearless = true;
    if (row.flags >= LineFlag.fileOnly) return;
    source.lines++;
    if (row.level === Level.warning) source.warnings++;
    else if (row.level > Level.warning) source.errors++;
    const time = row.seconds * SECOND + row.micros;
    if (row.clock === Clock.utc) {
      if (source.first === null || time < source.first) source.first = time;
      if (source.last === null || time > source.last) source.last = time;
    } else if (row.clock === Clock.zoneless && (source.lastZoneless === null || time > source.lastZoneless)) {
      source.lastZoneless = time;
    }
  }
}
