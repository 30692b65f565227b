export { AddNoteButton } from "./add-note-button";
export { NoteList } from "./note-list";
export { useNotes, useVerdicts } from "./use-notes";
export { VerdictControl } from "./verdict-control";
