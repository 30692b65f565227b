import type { Note, NoteAnchor } from "./api";
import { type Micros, parseTime } from "./time";

/** When the thing that a note is attached to happened, or began. */
export function anchorTime(anchor: NoteAnchor): Micros | null {
  return parseTime(anchor.type === "range" ? anchor.from : anchor.time);
}

/** In this order the notes tell the incident's story. Those without a time come last. */
export function byIncidentTime(notes: readonly Note[]): Note[] {
  const timeOf = ({ anchor }: Note): number => anchorTime(anchor) ?? Number.MAX_SAFE_INTEGER;
  return notes.toSorted((a, b) => timeOf(a) - timeOf(b));
}
