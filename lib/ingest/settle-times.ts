import { DAY, daysInMonth, MINUTE, type Micros } from "../model/time";
import { PLACEHOLDER_YEAR } from "../parse/log/line-head";
import { NO_TIME } from "../store/tables";
import { StagedFlag } from "./logs/row-format";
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

/** SQL that gives staged log rows their UTC time. `clocks` has every source among the rows that needs one. */
export function settleTimes(rows: string, clocks: ReadonlyMap<number, FileClock>): string {
  if (clocks.size === 0) return rows;
  const anchorDays = [
    ...new Set([...clocks.values()].flatMap(({ anchor }) => (anchor === null ? [] : [Math.floor(anchor / DAY)]))),
  ];
  const shifts = [0, ...anchorDays.flatMap((day) => yearShifts(day * DAY))];
  const values = [...clocks].map(([source, { anchor, zone }]) => {
    const firstShift = anchor === null ? "NULL" : 2 + 366 * anchorDays.indexOf(Math.floor(anchor / DAY));
    return `(${source}, ${firstShift}::INTEGER, ${zone.offsetMinutes * MINUTE}::BIGINT)`;
  });
  return `SELECT source, line,
      CASE WHEN flags >= ${StagedFlag.yearless}
          THEN coalesce(time + ([${shifts.join(",")}]::BIGINT[])[firstShift + (time - ${PLACEHOLDER_START}) // ${DAY}] - east, ${NO_TIME})
        WHEN flags >= ${StagedFlag.zoneless} THEN time - east
        ELSE time END AS time,
      level, (flags & ${StagedFlag.zoneless - 1})::UTINYINT AS flags, template, head, shape, text
    FROM (${rows}) LEFT JOIN (VALUES ${values.join(",")}) AS clocks(source, firstShift, east) USING (source)`;
}
