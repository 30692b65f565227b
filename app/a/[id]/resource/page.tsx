export { ResourceView as default } from "@/components/resources/resource-view";
