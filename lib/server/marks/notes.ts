// A note keeps the anchor that it was written on, and is read with the id and time that this has today.
import { type SelectQueryBuilder, sql } from "kysely";
import type { Note, NoteAnchor, User } from "../../model/api";
import { groupBy } from "../../model/collections";
import { type ArchiveIndex, amongIds } from "../../store/archive-index";
import { timeText } from "../../store/logs/lines";
import { isSamePerson } from "../auth/users";
import { type Catalogue, isoTime, type NoteRow, type Tables } from "../catalogue/schema";
import { type FindingHistory, historyOf } from "./finding-history";

const PAGE_CHARACTERS = 1_000_000;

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
  return describeNotes(catalogue, archiveId, await rowsOf(catalogue, archiveId).execute(), viewer, openIndex);
}

/** The same, from a cursor on. Long notes make a shorter page. */
export async function pageOfNotes(
  catalogue: Catalogue,
  archiveId: string,
  viewer: User,
  openIndex: () => Promise<ArchiveIndex | null>,
  { limit, cursor = "0." }: { limit: number; cursor?: string },
): Promise<{ notes: Note[]; next: string | null }> {
  const [time, id] = cursor.split(".");
  const onward = rowsOf(catalogue, archiveId).where(sql<boolean>`(created_at, id) >= (${Number(time)}, ${id})`);
  const sizes = await onward
    .clearSelect()
    .select(["id", "created_at", sql<number>`length(text) + length(anchor)`.as("size")])
    .limit(limit + 1)
    .execute();
  let [count, room] = [0, PAGE_CHARACTERS];
  for (; count < Math.min(limit, sizes.length) && room > 0; count++) room -= sizes[count]?.size ?? 0;
  const following = sizes[count];
  return {
    notes: await describeNotes(catalogue, archiveId, await onward.limit(count).execute(), viewer, openIndex),
    next: following ? `${following.created_at}.${following.id}` : null,
  };
}

function rowsOf(catalogue: Catalogue, archiveId: string): SelectQueryBuilder<Tables, "notes", NoteRow> {
  return catalogue
    .selectFrom("notes")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .orderBy("created_at")
    .orderBy("id");
}

async function describeNotes(
  catalogue: Catalogue,
  archiveId: string,
  rows: readonly NoteRow[],
  viewer: User,
  openIndex: () => Promise<ArchiveIndex | null>,
): Promise<Note[]> {
  const notes = rows.map((row) => describeNote(row, viewer));
  const anchors = notes.map(({ anchor }) => anchor);
  await giveLinesTheirTimes(anchors, openIndex);
  if (!anchors.some(({ type }) => type === "finding")) return notes;
  const history = await historyOf(catalogue, archiveId);
  return notes.map((note) => onTodaysFinding(note, history));
}
