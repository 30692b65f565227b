// Fields that many routes' queries share. Add `.optional()` or `.default()` where they are used.
import { z } from "zod";
import { parseTime } from "../model/time";

/** An RFC 3339 time, as epoch microseconds. */
export const queryTime = z
  .string()
  .meta({ format: "date-time" })
  .transform((text, context) => {
    // A "+" that was not escaped arrives as a space.
    const time = parseTime(text) ?? parseTime(text.replace(/ (\d\d:?\d\d)$/, "+$1"));
    if (time !== null) return time;
    context.addIssue({ code: "custom", message: "give an RFC 3339 time, such as 2024-05-01T12:30:00Z" });
    return z.NEVER;
  });

export const queryBoolean = z.stringbool();

/** A parameter that may be repeated: `node=a&node=b`. */
export const queryList = z.array(z.string());

export function queryInteger(min: number, max: number): z.ZodCoercedNumber {
  return z.coerce.number().int().min(min).max(max);
}
