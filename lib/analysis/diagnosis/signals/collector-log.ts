import type { LogSource } from "../../../model/logs";

/** What the gathering script and `oc` printed, which is about the moment of collection. */
export function isCollectorLog({ kind, path }: LogSource): boolean {
  return kind !== "container" && /(?:^|\/)(?:must-)?gather[\w.-]{0,60}\.(?:logs?|txt)$/.test(path);
}
