import type { LogSource } from "../../model/logs";
import type { ZoneCorrection } from "../../model/manifest";
import type { DataFile } from "../../model/resources";
import { DAY, MINUTE, type Micros, parseTime } from "../../model/time";
import { zoneOffsetMinutes } from "../../parse/log/zone-names";
import type { ParsedFile } from "../read/parsed";
import { HALF_A_YEAR, newest } from "./collection-time";

/** What turns a file's local times into UTC. */
export interface FileClock {
  zone: NonNullable<LogSource["zone"]>;
  /** No line is later than this by more than a day. Null if nothing in the upload states a year. */
  anchor: Micros | null;
  /** Nothing but the dates in messages gives the year. */
  yearFromMessages: boolean;
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
/** A loose file may have been fetched well after whatever states the upload's date. */
const LOOSE_FILE_SLACK = 30 * DAY;
const ZONE_STEP_MINUTES = 15;

export function fileClocks(
  files: readonly ParsedFile[],
  dataFiles: readonly DataFile[],
  anchor: Micros | null,
  corrections: readonly ZoneCorrection[],
): (file: ParsedFile) => FileClock {
  const hostDates = hostClocks(files, dataFiles);
  const stampedFolders = files.filter((file) => file.placement.data === "timestamp").map((file) => file.placement.root);
  const hostOf = (file: ParsedFile): string => `${file.placement.root}\n${file.placement.source?.node ?? ""}`;
  // One journal's header tells the zone of that host's other journals.
  const journalZones = new Map<string, number>();
  for (const file of files) {
    const offset = file.log?.journalOffsetMinutes ?? null;
    if (offset !== null && file.placement.layout !== "loose") journalZones.set(hostOf(file), offset);
  }
  const latestMention = newest(files.map(({ log }) => log?.datedByMessages));
  return (file) => {
    const { path, placement, log } = file;
    const hostDate = placement.layout === "sosreport" ? hostDates.get(placement.root) : undefined;
    const correction = corrections
      .filter((candidate) => isWithin(path, candidate.path))
      .sort((a, b) => b.path.length - a.path.length)[0];
    const sameHost = log?.kind === "journal" ? journalZones.get(hostOf(file)) : undefined;
    const stated = placement.utc ? 0 : (hostDate?.offsetMinutes ?? log?.journalOffsetMinutes ?? sameHost ?? null);
    const zone: FileClock["zone"] =
      correction && !placement.utc
        ? { offsetMinutes: correction.offsetMinutes, basis: "user" }
        : { offsetMinutes: stated ?? 0, basis: stated === null ? "assumed" : "archive" };
    const isApart = placement.layout === "loose" && !stampedFolders.some((folder) => isWithin(path, folder));
    const uploadAnchor = anchor !== null && isApart ? anchor + LOOSE_FILE_SLACK : anchor;
    const statedAnchor = log?.journalEnd ?? hostDate?.local ?? uploadAnchor;
    const mentioned = statedAnchor === null ? (log?.datedByMessages ?? latestMention) : null;
    return {
      zone,
      anchor: mentioned === null ? statedAnchor : mentioned + HALF_A_YEAR,
      yearFromMessages: mentioned !== null,
    };
  };
}

function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

interface HostClock {
  /** The wall clock's reading, held as UTC. */
  local: Micros;
  offsetMinutes: number | null;
}

/** By root. sos reads the clock in local time and in UTC, and the difference settles names such as CST and IST. */
function hostClocks(files: readonly ParsedFile[], dataFiles: readonly DataFile[]): Map<string, HostClock> {
  const texts = new Map(
    dataFiles.filter(({ kind }) => kind === "host-date").map(({ origin }) => [origin.path, origin.text]),
  );
  const clocks = new Map<string, HostClock>();
  for (const { path, placement } of files) {
    const text = path.endsWith("_--utc") ? undefined : texts.get(path);
    if (text === undefined) continue;
    const date = readTimedatectl(text, "Local") ?? readDate(text);
    const utc = readTimedatectl(text, "Universal") ?? readDate(texts.get(`${path}_--utc`) ?? "");
    if (!date || (!utc && clocks.has(placement.root))) continue;
    const measured = utc && Math.round((date.local - utc.local) / MINUTE / ZONE_STEP_MINUTES) * ZONE_STEP_MINUTES;
    clocks.set(placement.root, { local: date.local, offsetMinutes: measured ?? date.offsetMinutes });
  }
  return clocks;
}

/** `Local time: Tue 2021-08-03 11:27:10 CEST` */
function readTimedatectl(text: string, clock: "Local" | "Universal"): HostClock | null {
  const [, reading, zone = ""] = new RegExp(`${clock} time: \\S{1,9} ([\\d: -]{19}) (\\S{1,6})`).exec(text) ?? [];
  const local = parseTime(`${reading}Z`);
  return local === null ? null : { local, offsetMinutes: zoneOffsetMinutes(zone) };
}

/** The output of `date`: `Mon Sep 17 15:27:10 EDT 2018`, or in some locales `Mon 17 Sep 2018 03:27:10 PM EDT`. */
function readDate(text: string): HostClock | null {
  const words = text.slice(0, 200).trim().split(/\s+/);
  const word = (pattern: RegExp): string => words.find((candidate) => pattern.test(candidate)) ?? "";
  const twoDigits = (value: number | string): string => String(value).padStart(2, "0");
  const month = words.map((candidate) => MONTHS.indexOf(candidate)).find((index) => index >= 0) ?? -1;
  const [clock, half] = [word(/^\d\d:\d\d:\d\d$/), word(/^[AP]M$/)];
  const stated = Number(clock.slice(0, 2));
  const hour = half ? (stated % 12) + (half === "PM" ? 12 : 0) : stated;
  const local = parseTime(
    `${word(/^\d{4}$/)}-${twoDigits(month + 1)}-${twoDigits(word(/^\d\d?$/))}T${twoDigits(hour)}${clock.slice(2)}Z`,
  );
  return local === null ? null : { local, offsetMinutes: zoneOffsetMinutes(word(/^(?:[A-Z]{3,5}|[+-]\d{2,4})$/)) };
}
