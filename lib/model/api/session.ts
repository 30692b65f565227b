import { z } from "zod";
import { count, flag, nextCursor, text, time } from "./fields";

export const userSchema = z.object({
  id: text,
  login: text.describe("What others type to name this user in an archive's access list"),
  name: text,
  groups: z.array(text),
  admin: flag,
});
export type User = z.infer<typeof userSchema>;

export const sessionSchema = z.object({
  user: userSchema,
  signIn: z
    .enum(["none", "token", "oidc"])
    .describe('Archives can be restricted only with "oidc": the others cannot tell people apart'),
  retentionDays: count.nullable().describe("New archives are deleted after this many days; null keeps them"),
  maxUploadBytes: count,
  importHosts: z.array(text).describe("The hosts from which the server downloads an archive on request"),
  version: text,
});
export type Session = z.infer<typeof sessionSchema>;

export const ACCESS_ACTIONS = ["upload", "open", "export", "download", "change", "delete", "expire"] as const;
export type AccessAction = (typeof ACCESS_ACTIONS)[number];

export const accessEntrySchema = z.object({
  time,
  user: text,
  action: z.enum(ACCESS_ACTIONS),
  archiveId: text,
  archiveName: text,
  detail: text.nullable(),
});
export type AccessEntry = z.infer<typeof accessEntrySchema>;

export const accessLogSchema = z.object({ entries: z.array(accessEntrySchema), next: nextCursor });
export type AccessLog = z.infer<typeof accessLogSchema>;
