export { CoveragePage as default } from "@/components/coverage/coverage-page";
