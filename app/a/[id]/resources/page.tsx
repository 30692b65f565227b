export { ResourcesView as default } from "@/components/resources/resources-view";
