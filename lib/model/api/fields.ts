// The values that answers are made of.
import { z } from "zod";

// Otherwise zod tries `eval`, which the pages' security policy forbids and reports.
z.config({ jitless: true });

export const text = z.string();
export const count = z.number();
export const flag = z.boolean();
/** RFC 3339, in UTC. */
export const time = z.string().meta({ format: "date-time" });
export const micros = z.number().describe("Epoch microseconds");
export const nextCursor = text.nullable().describe("The following page's cursor, or null");
