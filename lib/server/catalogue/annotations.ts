import type { Note, ShortLink, User, Verdict } from "../../model/api";
import { type Catalogue, isoTime, type LinkRow, type NoteRow } from "./schema";

export function describeNote(row: NoteRow, viewer: User): Note {
  return {
    id: row.id,
    text: row.text,
    anchor: JSON.parse(row.anchor),
    view: row.view,
    author: row.author,
    createdAt: isoTime(row.created_at),
    updatedAt: isoTime(row.updated_at),
    canEdit: viewer.admin || viewer.id === row.author_id,
  };
}

export async function notesOf(catalogue: Catalogue, archiveId: string, viewer: User): Promise<Note[]> {
  const rows = await catalogue
    .selectFrom("notes")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .orderBy("created_at")
    .orderBy("id")
    .execute();
  return rows.map((row) => describeNote(row, viewer));
}

export async function verdictsOf(catalogue: Catalogue, archiveId: string): Promise<Verdict[]> {
  const rows = await catalogue
    .selectFrom("verdicts")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .orderBy("finding_id")
    .execute();
  return rows.map(({ finding_id, verdict, author, updated_at }) => ({
    findingId: finding_id,
    verdict,
    author,
    updatedAt: isoTime(updated_at),
  }));
}

export function describeLink({ code, view, title, author, created_at }: LinkRow): ShortLink {
  return { code, path: `/s/${code}`, view, title, author, createdAt: isoTime(created_at) };
}
