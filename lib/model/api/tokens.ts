import { z } from "zod";
import { text, time } from "./fields";

export const LONGEST_TOKEN_DAYS = 90;

export const personalTokenSchema = z.object({
  id: text,
  name: text,
  owner: text.describe("The login whose access it has"),
  createdAt: time,
  expiresAt: time,
  lastUsedAt: time.nullable().describe("To the hour"),
});
export type PersonalToken = z.infer<typeof personalTokenSchema>;

export const newTokenSchema = personalTokenSchema.extend({ secret: text.describe("Shown this once") });
export type NewToken = z.infer<typeof newTokenSchema>;
