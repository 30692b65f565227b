export { TimelinePage as default } from "@/components/timeline/timeline-page";
