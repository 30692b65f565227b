import type { Placement } from "../../model/upload";
import { ANY_FILE, type Layout, log, matchLayout, PLAIN, rule, UNKNOWN } from "./rule";

const contents: Layout = {
  kind: "agent-gather",
  rules: [
    rule("", /^journal\.export$/, { ...log({ kind: "journal" }), utc: true }),
    // The manifests that the install was given, not objects that a cluster held.
    rule("etc/**", ANY_FILE, PLAIN),
    rule("", ANY_FILE, UNKNOWN),
  ],
};

/** What `agent-gather` writes on a host of an agent-based install. */
export function placeInAgentGather(folders: readonly string[], file: string): Placement | null {
  const top = folders.findLastIndex((folder) => /^agent-gather(?:-[\d-]+)?$/.test(folder));
  if (top < 0) return file === "journal.export" ? matchLayout(contents, folders, file) : null;
  const placement = matchLayout(contents, folders.slice(top + 1), file);
  return placement && { ...placement, root: folders.slice(0, top + 1).join("/") };
}
