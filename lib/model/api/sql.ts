import { z } from "zod";
import { flag, text } from "./fields";

export const sqlResultSchema = z.object({
  columns: z.array(text),
  rows: z
    .array(z.array(z.unknown()))
    .describe("Times are RFC 3339, JSON is itself, and an integer too large for JSON is a string"),
  truncated: flag.describe("There were more rows than are given"),
});
export type SqlResult = z.infer<typeof sqlResultSchema>;

/** A cell as a table or a CSV file shows it. */
export function cellText(value: unknown): string {
  return value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);
}
