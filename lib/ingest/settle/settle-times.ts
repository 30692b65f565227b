import { readFile, rm } from "node:fs/promises";
import { deserialize } from "node:v8";
import { DAY, daysInMonth, MINUTE, type Micros } from "../../model/time";
import { PLACEHOLDER_YEAR } from "../../parse/log/line-head";
import { type RowGroup, writeParquet } from "../../store/parquet/file";
import { NO_TIME } from "../../store/tables";
import { StagedFlag } from "../logs/row-writer";
import { fileOfPart, PART_TABLES, type Part, type PartFolders, spoolOfPart } from "../read/parts";
import type { FileClock } from "./zones";

const PLACEHOLDER_START = Date.UTC(PLACEHOLDER_YEAR, 0, 1) * 1000;

/**
 * What to add to a year-less time, by its day of the placeholder year: the latest year that has such a day,
 * and puts it no later than the day after the anchor. So New Year needs no special case, nor does a backward step.
 */
export function yearShifts(anchor: Micros): number[] {
  const limit = anchor + DAY;
  const lastYear = new Date(limit / 1000).getUTCFullYear();
  return Array.from({ length: 366 }, (_, index) => {
    const placeholder = PLACEHOLDER_START + index * DAY;
    const date = new Date(placeholder / 1000);
    const [month, day] = [date.getUTCMonth(), date.getUTCDate()];
    let year = lastYear;
    while (day > daysInMonth(year, month + 1) || Date.UTC(year, month, day) * 1000 > limit) year--;
    return Date.UTC(year, month, day) * 1000 - placeholder;
  });
}

/** Gives the rows of the spooled parts their UTC time, and writes those parts. `clocks` has every source that needs one. */
export async function settleParts(
  parts: readonly Part[],
  folders: PartFolders,
  clocks: ReadonlyMap<number, FileClock>,
): Promise<void> {
  const shiftsByDay = new Map<number, number[]>();
  const corrections = new Map<number, Correction>();
  for (const [source, { anchor, zone }] of clocks) {
    const day = anchor === null ? null : Math.floor(anchor / DAY);
    const shifts = day === null ? [] : (shiftsByDay.get(day) ?? yearShifts(day * DAY));
    if (day !== null) shiftsByDay.set(day, shifts);
    corrections.set(source, { shifts, east: zone.offsetMinutes * MINUTE });
  }
  for (const part of parts.filter(({ unsettled }) => unsettled)) {
    const spool = spoolOfPart(folders, part);
    const groups = deserialize(await readFile(spool)) as RowGroup[];
    for (const { columns } of groups) settleRows(columns as LocalRows, corrections);
    writeParquet(fileOfPart(folders, part), PART_TABLES[part.table].columns, groups);
    await rm(spool);
  }
}

interface Correction {
  /** Empty when nothing gives the year. */
  shifts: readonly number[];
  east: Micros;
}

type LocalRows = Record<"source" | "time" | "flags", Float64Array>;

function settleRows({ source, time, flags }: LocalRows, corrections: ReadonlyMap<number, Correction>): void {
  let correction: Correction | undefined;
  for (let row = 0; row < time.length; row++) {
    if (row === 0 || source[row] !== source[row - 1]) correction = corrections.get(source[row] as number);
    const staged = flags[row] as number;
    if (staged < StagedFlag.zoneless) continue;
    const local = time[row] as number;
    const shift = staged >= StagedFlag.yearless ? correction?.shifts[Math.floor((local - PLACEHOLDER_START) / DAY)] : 0;
    time[row] = shift === undefined ? NO_TIME : local + shift - (correction?.east ?? 0);
    flags[row] = staged & (StagedFlag.zoneless - 1);
  }
}
