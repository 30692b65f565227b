// A note keeps the anchor that it was written on, and is read with the id and time that this has today.
import type { Note, NoteAnchor, User } from "../../model/api";
import { groupBy } from "../../model/collections";
import { type ArchiveIndex, amongIds } from "../../store/archive-index";
import { timeText } from "../../store/logs/lines";
import { isSamePerson } from "../auth/users";
import { type Catalogue, isoTime, type NoteRow } from "../catalogue/schema";
import { type FindingHistory, historyOf } from "./finding-history";

/** Where all share one token all are admins, and only a name tells one's words from another's. */
export function describeNote(row: NoteRow, viewer: User): Note {
  const own = isSamePerson(viewer, { id: row.author_id, name: row.author });
  return {
    id: row.id,
    text: row.text,
    anchor: JSON.parse(row.anchor),
    view: row.view,
    author: row.author,
    editedBy: row.edited_by,
    createdAt: isoTime(row.created_at),
    updatedAt: isoTime(row.updated_at),
    canEdit: own || (viewer.admin && viewer.id !== row.author_id),
    canDelete: own || viewer.admin,
    writtenOn: null,
  };
}

function onTodaysFinding(note: Note, history: FindingHistory): Note {
  const { anchor } = note;
  const past = anchor.type === "finding" ? history.get(anchor.findingId) : undefined;
  if (anchor.type !== "finding" || !past) return note;
  const { id, title } = past.outline;
  const today = history.get(past.successor ?? id)?.outline ?? past.outline;
  const unchanged = past.successor !== null && today.title === title;
  return {
    ...note,
    anchor: { ...anchor, findingId: today.id, time: anchor.time && today.start },
    writtenOn: unchanged ? null : { id, title },
  };
}

async function timesOfLines(index: ArchiveIndex, path: string, lines: number[]): Promise<Map<number, string | null>> {
  const rows = await index.database.all<{ line: number; time: number }>(
    `SELECT line, time FROM ${index.fileRows(index.sources.filter((source) => source.path === path))}
     WHERE ${amongIds("line", lines)}`,
  );
  return new Map(rows.map(({ line, time }) => [line, timeText(time)]));
}

async function giveLinesTheirTimes(
  anchors: NoteAnchor[],
  openIndex: () => Promise<ArchiveIndex | null>,
): Promise<void> {
  const onLines = anchors.filter((anchor) => anchor.type === "line");
  const index = onLines.length > 0 ? await openIndex() : null;
  if (!index) return;
  for (const [path, inFile] of groupBy(onLines, (anchor) => anchor.path)) {
    const lines = inFile.map(({ line }) => line);
    const times = await index.memo(`times of ${lines} in ${path}`, () => timesOfLines(index, path, lines));
    for (const anchor of inFile) anchor.time = times.get(anchor.line) ?? anchor.time;
  }
}

/** Oldest first. `openIndex` gives null while the archive has no index. */
export async function notesOf(
  catalogue: Catalogue,
  archiveId: string,
  viewer: User,
  openIndex: () => Promise<ArchiveIndex | null>,
): Promise<Note[]> {
  const rows = await catalogue
    .selectFrom("notes")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .orderBy("created_at")
    .orderBy("id")
    .execute();
  const notes = rows.map((row) => describeNote(row, viewer));
  const anchors = notes.map(({ anchor }) => anchor);
  await giveLinesTheirTimes(anchors, openIndex);
  if (!anchors.some(({ type }) => type === "finding")) return notes;
  const history = await historyOf(catalogue, archiveId);
  return notes.map((note) => onTodaysFinding(note, history));
}
