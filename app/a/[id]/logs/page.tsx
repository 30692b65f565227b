export { LogsView as default } from "@/components/logs/logs-view";
