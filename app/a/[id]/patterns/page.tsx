export { PatternsView as default } from "@/components/logs/patterns-view";
