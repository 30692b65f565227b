import type { Profile } from "../analysis/profile/profile";
import { MINUTE, type Micros, parseTime } from "../model/time";

/** What happened this close to collection may still be happening. */
const RECENT = 10 * MINUTE;

export type Recency = "recent" | "earlier" | "install";

/** When something was last seen. Any two installs stumble differently, so what ended with one tells least. */
export function recencyOf(last: Micros | null, { archive, installedAt }: Profile): Recency {
  if (last === null) return "earlier";
  if (installedAt !== null && last <= installedAt) return "install";
  const collectedAt = parseTime(archive.collectedAt);
  return collectedAt !== null && collectedAt - last < RECENT ? "recent" : "earlier";
}
