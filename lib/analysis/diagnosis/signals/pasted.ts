import type { LogSource } from "../../../model/logs";
import type { Cluster } from "./cluster";

const MOST_LINES = 60;
/** More files than this were saved by a script, which chose nothing. */
const MOST_FILES = 4;
const UNPLACED = new Set(["text", "log"]);

/** A few lines of no known program, which a person chose and sent because they show what is wrong now. */
export function isPasted({ kind, lines, pod, workload, historic }: LogSource, { snapshot }: Cluster): boolean {
  return (
    UNPLACED.has(kind) &&
    lines <= MOST_LINES &&
    snapshot.manifest.files <= MOST_FILES &&
    !(pod || workload || historic) &&
    snapshot.manifest.layouts.every((layout) => layout.kind === "loose")
  );
}
