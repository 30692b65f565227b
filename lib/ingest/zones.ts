import type { LogSource } from "../model/logs";
import type { ZoneCorrection } from "../model/manifest";
import type { DataFile } from "../model/resources";
import { type Micros, parseTime } from "../model/time";
import { zoneOffsetMinutes } from "../parse/log/zone-names";
import type { ParsedFile } from "./parsed";

/** What turns a file's local times into UTC. */
export interface FileClock {
  zone: NonNullable<LogSource["zone"]>;
  /** No line is later than this by more than a day. Null if nothing in the upload states a year. */
  anchor: Micros | null;
}

const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
const DATE_OUTPUT = /\b([A-Z][a-z]{2}) +(\d\d?) \d\d:\d\d:\d\d (?:[AP]M )?(\S{1,6}) (\d{4})\b/;

export function fileClocks(
  files: readonly ParsedFile[],
  dataFiles: readonly DataFile[],
  anchor: Micros | null,
  corrections: readonly ZoneCorrection[],
): (file: ParsedFile) => FileClock {
  const hostDates = dataFiles
    .filter((data) => data.kind === "host-date")
    .map((data) => ({ path: data.origin.path, ...readDate(data.origin.text) }));
  const hostOf = (file: ParsedFile): string => `${file.placement.root}\n${file.placement.source?.node ?? ""}`;
  // One journal's header tells the zone of that host's other journals.
  const journalZones = new Map<string, number>();
  for (const file of files) {
    const offset = file.log?.journalOffsetMinutes ?? null;
    if (offset !== null && file.placement.layout !== "loose") journalZones.set(hostOf(file), offset);
  }
  return (file) => {
    const { path, placement, log } = file;
    const hostDate =
      placement.layout === "sosreport" ? hostDates.find((date) => isWithin(date.path, placement.root)) : undefined;
    const correction = corrections
      .filter((candidate) => isWithin(path, candidate.path))
      .sort((a, b) => b.path.length - a.path.length)[0];
    const sameHost = log?.kind === "journal" ? journalZones.get(hostOf(file)) : undefined;
    const stated = placement.utc ? 0 : (log?.journalOffsetMinutes ?? hostDate?.offsetMinutes ?? sameHost ?? null);
    const zone: FileClock["zone"] =
      correction && !placement.utc
        ? { offsetMinutes: correction.offsetMinutes, basis: "user" }
        : { offsetMinutes: stated ?? 0, basis: stated === null ? "assumed" : "archive" };
    return { zone, anchor: log?.journalEnd ?? hostDate?.day ?? anchor };
  };
}

function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The output of `date`: `Mon Sep 17 11:27:10 EDT 2018`. */
function readDate(text: string): { day: Micros | null; offsetMinutes: number | null } {
  const match = DATE_OUTPUT.exec(text);
  if (!match) return { day: null, offsetMinutes: null };
  const month = String(MONTHS.indexOf(match[1] ?? "") / 3 + 1).padStart(2, "0");
  return {
    day: parseTime(`${match[4]}-${month}-${match[2]?.padStart(2, "0")}T23:59:59Z`),
    offsetMinutes: zoneOffsetMinutes(match[3] ?? ""),
  };
}
