import type { LogSource } from "../../model/logs";
import type { Manifest } from "../../model/manifest";

/** A stretch of a file. A file's pieces follow one another. */
export interface Piece {
  path: string;
  text: string;
}

const COMPRESSED = /\.(?:gz|xz|bz2|zst)$/;
const LONGEST_NAME = 200;

/** Gives each file of an extract a path of its own. Names come from the archive, and none may lead out of the folder. */
export class Places {
  private readonly taken = new Set<string>();
  private readonly roots: string[];

  constructor({ layouts }: Manifest) {
    const gathers = layouts.filter(({ kind, historic }) => kind === "must-gather" && !historic);
    this.roots = gathers.map(({ root }) => root && `${root}/`).sort((a, b) => b.length - a.length);
  }

  claim(...segments: string[]): string {
    const safe = segments.map((name) => name.slice(-LONGEST_NAME).replace(/^\.{0,2}$|[/\\\p{Cc}]/gu, "_")).join("/");
    let path = safe;
    for (let copy = 2; this.taken.has(path); copy++) path = `copy-${copy}/${safe}`;
    this.taken.add(path);
    return path;
  }

  /** A must-gather's file keeps its place. Any other keeps its whole path, by which its layout is known again. */
  claimFile(path: string): string {
    return this.claim(...(this.withinGather(path) ?? `other/${path}`).replace(COMPRESSED, "").split("/"));
  }

  /** Where a must-gather would have a container's log that another collector fetched. Null for any other log. */
  claimContainerLog({ path, namespace, pod, container, run }: LogSource): string | null {
    if (!namespace || !pod || !container || run === "rotated" || this.withinGather(path) !== null) return null;
    return this.claim("namespaces", namespace, "pods", pod, container, container, "logs", `${run ?? "current"}.log`);
  }

  private withinGather(path: string): string | null {
    const root = this.roots.find((candidate) => path.startsWith(candidate));
    return root === undefined ? null : path.slice(root.length);
  }
}
