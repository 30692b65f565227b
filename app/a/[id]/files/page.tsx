export { FilesView as default } from "@/components/files/files-view";
