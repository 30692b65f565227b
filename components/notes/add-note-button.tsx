"use client";

import { type ReactNode, useState } from "react";
import type { NoteAnchor } from "@/lib/model/api";
import { Button, type ButtonLook, useArchiveId } from "../ui";
import { NoteDialog } from "./note-dialog";
import { useNotes } from "./use-notes";

export interface AddNoteButtonProps extends ButtonLook {
  anchor: NoteAnchor;
  iconOnly?: boolean;
  children?: string;
}

export function AddNoteButton({ anchor, iconOnly, children = "Add note", ...look }: AddNoteButtonProps): ReactNode {
  const { add } = useNotes(useArchiveId());
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="note" aria-label={iconOnly ? children : undefined} {...look} onClick={() => setOpen(true)}>
        {iconOnly ? undefined : children}
      </Button>
      {open && (
        <NoteDialog
          anchor={anchor}
          onSave={(text) => add({ text, anchor, view: location.pathname + location.search })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
