export { AreaPage as default } from "@/components/checks/area-page";
