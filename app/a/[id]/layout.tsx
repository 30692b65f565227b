export { ArchiveFrame as default } from "@/components/shell/archive-frame";
