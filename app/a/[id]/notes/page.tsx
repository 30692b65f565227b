export { NotesPage as default } from "@/components/notes/notes-page";
