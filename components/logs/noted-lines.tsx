"use client";

import { type ReactNode, useMemo } from "react";
import type { Note } from "@/lib/model/api";
import { NoteList, useNotes } from "../notes";
import { Icon, useArchiveId } from "../ui";
import { type LineRef, lineKey } from "./params";

function notedLine({ anchor }: Note): string | null {
  return anchor.type === "line" ? lineKey(anchor) : null;
}

/** The keys of the lines that have a note. */
export function useNotedLines(): ReadonlySet<string> {
  const { notes } = useNotes(useArchiveId());
  return useMemo(() => new Set(notes.flatMap((note) => notedLine(note) ?? [])), [notes]);
}

export function NoteMark(): ReactNode {
  return (
    <span title="This line has a note" className="pt-[3px] text-note">
      <Icon name="note" />
      <span className="sr-only">Has a note.</span>
    </span>
  );
}

export function LineNotes({ line }: { line: LineRef }): ReactNode {
  const { notes } = useNotes(useArchiveId());
  return <NoteList notes={notes.filter((note) => notedLine(note) === lineKey(line))} />;
}
