"use client";

import type { ReactNode } from "react";
import type { NoteAnchor } from "@/lib/model/api";
import { FormDialog, MiddleText, TimeText } from "../ui";

/** What a note is attached to, in one line. */
export function AnchorText({ anchor }: { anchor: NoteAnchor }): ReactNode {
  switch (anchor.type) {
    case "moment":
      return <TimeText time={anchor.time} precision="auto" />;
    case "range":
      return (
        <span>
          <TimeText time={anchor.from} /> to <TimeText time={anchor.to} />
        </span>
      );
    case "line":
      return <MiddleText text={`${anchor.path}:${anchor.line}`} tail={30} />;
    case "finding":
      return "this finding";
  }
}

export function NoteField({ text }: { text?: string }): ReactNode {
  return (
    <textarea name="text" aria-label="Note" required rows={5} defaultValue={text} className="field h-auto py-1.5" />
  );
}

/** What a NoteField holds, its indentation kept. */
export function noteText(form: FormData): string {
  const text = String(form.get("text"));
  if (text.trim() === "") throw new Error("The note is blank. Write something, or cancel.");
  return text;
}

export interface NoteDialogProps {
  anchor: NoteAnchor;
  /** The text so far, when editing. */
  text?: string;
  onSave(text: string): Promise<void>;
  onClose(): void;
}

export function NoteDialog({ anchor, text, onSave, onClose }: NoteDialogProps): ReactNode {
  return (
    <FormDialog
      title={text === undefined ? "Add a note" : "Edit the note"}
      submitLabel="Save note"
      onSubmit={async (_, form) => onSave(noteText(form))}
      onClose={onClose}
    >
      <p className="flex gap-1 text-muted">
        On <AnchorText anchor={anchor} />
      </p>
      <NoteField text={text} />
      <p className="text-xs text-muted">Everyone who can open this archive sees it, and it goes into reports.</p>
    </FormDialog>
  );
}
