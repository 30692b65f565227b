import type { LogSource } from "../../model/logs";
import type { ArchiveIndex } from "../../store/archive-index";
import { LineFlag, NO_TIME } from "../../store/tables";
import type { ParsedFile } from "../read/parsed";
import type { Part, PartFolders } from "../read/parts";
import type { FoundSource } from "./identify-sources";
import { settleParts } from "./settle-times";
import type { FileClock } from "./zones";

/** Gives UTC times to the sources whose lines lack a year or zone, and says what had to be assumed. */
export async function settleSources(
  index: ArchiveIndex,
  found: readonly FoundSource[],
  clockOf: (file: ParsedFile) => FileClock,
  parts: readonly Part[],
  folders: PartFolders,
): Promise<string[]> {
  const local = found
    .filter(({ raw }) => raw.hasYearless || raw.lastZoneless !== null)
    .map(({ source, raw, file }) => ({ source, raw, clock: clockOf(file) }));
  for (const { source, clock } of local) source.zone = clock.zone;
  await settleParts(parts, folders, new Map(local.map(({ source, clock }) => [source.id, clock])));
  if (local.length === 0) return [];
  const ranges = await index.database.all<{ source: number; first: number; last: number }>(
    `SELECT source, min(time) AS first, max(time) AS last FROM ${index.fileRows(local.map(({ source }) => source))}
     WHERE time < ${NO_TIME} AND flags < ${LineFlag.fileOnly} GROUP BY source`,
  );
  for (const { source, first, last } of ranges)
    Object.assign(index.sourceById.get(source) as LogSource, { first, last });

  const undated = local.filter(({ raw, clock }) => raw.hasYearless && clock.anchor === null);
  const assumed = local.filter(({ source, clock }) => clock.zone.basis === "assumed" && source.first !== null);
  const mentioned = local.filter(({ raw, clock }) => raw.hasYearless && clock.yearFromMessages);
  const logs = (count: number): string => (count === 1 ? "1 log states" : `${count} logs state`);
  return [
    ...(undated.length > 0
      ? [
          `${logs(undated.length)} no year, and nothing else in the upload does, so those lines have no time. Add any file with a full date.`,
        ]
      : []),
    ...(mentioned.length > 0 ? [`${logs(mentioned.length)} no year; it is taken from dates in the messages.`] : []),
    ...(assumed.length > 0 ? [`${logs(assumed.length)} no time zone; UTC is assumed.`] : []),
  ];
}
