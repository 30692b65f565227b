"use client";

import { type ReactNode, useState } from "react";
import type { Note } from "@/lib/model/api";
import { Button, FormDialog, Icon, TimeText, useArchiveId } from "../ui";
import { NoteDialog } from "./note-dialog";
import { useNotes } from "./use-notes";

export interface NoteListProps {
  /** All the archive's notes unless given. */
  notes?: readonly Note[];
  /** Shown under a note's text: what it is attached to. */
  detail?(note: Note): ReactNode;
}

/** Nothing at all when there are no notes. */
export function NoteList({ notes, detail }: NoteListProps): ReactNode {
  const all = useNotes(useArchiveId());
  const [pending, setPending] = useState<{ action: "edit" | "delete"; note: Note } | null>(null);
  const shown = notes ?? all.notes;
  const close = (): void => setPending(null);
  if (shown.length === 0) return null;
  return (
    <>
      <ul aria-label="Notes" className="flex flex-col gap-2 font-sans text-sm">
        {shown.map((note) => (
          <li
            key={note.id}
            className="flex flex-col gap-1 rounded-md border border-l-2 border-l-note bg-panel px-3 py-2"
          >
            <div className="flex min-h-6 flex-wrap items-center gap-x-2 text-xs text-muted">
              <Icon name="note" className="text-note" />
              <span className="font-medium text-ink">{note.author}</span>
              <TimeText time={note.createdAt} precision="minute" />
              {note.updatedAt !== note.createdAt && <span>edited{note.editedBy && ` by ${note.editedBy}`}</span>}
              {note.canDelete && (
                <span className="ml-auto flex">
                  {note.canEdit && (
                    <Button variant="ghost" size="small" onClick={() => setPending({ action: "edit", note })}>
                      Edit
                    </Button>
                  )}
                  <Button variant="ghost" size="small" onClick={() => setPending({ action: "delete", note })}>
                    Delete
                  </Button>
                </span>
              )}
            </div>
            <p className="wrap-anywhere whitespace-pre-wrap">{note.text}</p>
            {note.writtenOn && (
              <p className="text-xs wrap-anywhere text-muted">
                Written before the diagnosis changed, on “{note.writtenOn.title}”.
              </p>
            )}
            {detail?.(note)}
          </li>
        ))}
      </ul>
      {pending?.action === "edit" && (
        <NoteDialog
          anchor={pending.note.anchor}
          text={pending.note.text}
          onSave={(text) => all.edit(pending.note.id, text)}
          onClose={close}
        />
      )}
      {pending?.action === "delete" && (
        <FormDialog
          danger
          title="Delete this note?"
          submitLabel="Delete note"
          onSubmit={() => all.remove(pending.note.id)}
          onClose={close}
        >
          <p className="line-clamp-4 wrap-anywhere text-muted">{pending.note.text}</p>
        </FormDialog>
      )}
    </>
  );
}
