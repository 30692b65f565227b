export { FindingPage as default } from "@/components/findings/finding-page";
