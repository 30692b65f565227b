"use client";

import type { ReactNode } from "react";
import { formatTime, parseTime } from "@/lib/model/time";
import { parseInZone, wallClock } from "@/lib/model/zone";
import { useArchive } from "../shell/use-archive";
import { FormDialog, TextField, useArchiveId, useView } from "../ui";
import { NoteField, noteText } from "./note-dialog";
import { useNotes } from "./use-notes";

/** A note at a time that is typed in: for what the customer tells and no log shows. */
export function MomentNoteDialog({ onClose }: { onClose(): void }): ReactNode {
  const id = useArchiveId();
  const [view] = useView();
  const { add } = useNotes(id);
  const collectedAt = parseTime(useArchive(id).data?.collectedAt);
  const shown = (time: number | null): string => (time === null ? "" : wallClock(time, view.tz));

  function read(text: string): number {
    const time = parseInZone(text, view.tz);
    if (time === null) throw new Error(`“${text}” is not a time. Write it as YYYY-MM-DD hh:mm:ss.`);
    return time;
  }

  async function save(field: (name: string) => string, form: FormData): Promise<void> {
    const from = read(field("from"));
    const to = field("to") ? read(field("to")) : from;
    if (to < from) throw new Error("The range must end after it starts.");
    await add({
      text: noteText(form),
      anchor:
        to === from
          ? { type: "moment", time: formatTime(from) }
          : { type: "range", from: formatTime(from), to: formatTime(to) },
    });
  }

  return (
    <FormDialog title="Add a note" submitLabel="Save note" onSubmit={save} onClose={onClose}>
      <NoteField />
      <div className="grid grid-cols-2 gap-3">
        <TextField name="from" required label={`At (${view.tz})`} defaultValue={shown(view.from ?? collectedAt)} />
        <TextField name="to" label="Until (optional)" defaultValue={shown(view.from === null ? null : view.to)} />
      </div>
    </FormDialog>
  );
}
