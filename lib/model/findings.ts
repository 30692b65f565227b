export type * from "./api/findings";
