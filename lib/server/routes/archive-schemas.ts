import { z } from "zod";

/** A name or title that a person typed, or that a file had. */
export function lineOfText(longest: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .refine((text) => !/\p{Cc}/u.test(text), "leave out line breaks and other control characters");
}

export const nameSchema = lineOfText(500);
export const caseNumberSchema = lineOfText(100);

export const accessSchema = z.object({
  visibility: z.enum(["team", "restricted"]),
  users: z.array(lineOfText(320)).max(500).default([]),
  groups: z.array(lineOfText(320)).max(500).default([]),
});

export const zonesSchema = z
  .array(z.object({ path: z.string().max(4096), offsetMinutes: z.number().int().min(-720).max(840) }))
  .max(1000);
