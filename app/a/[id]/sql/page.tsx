export { SqlPage as default } from "@/components/sql/sql-page";
