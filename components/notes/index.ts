export { AddNoteButton } from "./add-note-button";
export { ChangedDiagnosis, GoneFinding } from "./changed-diagnosis";
export { NoteList } from "./note-list";
export { useNotes, useVerdicts } from "./use-notes";
export { VerdictControl } from "./verdict-control";
