import { visibleLine } from "../model/format";

const LONGEST_SEGMENT = 255;
const LONGEST_PATH = 4096;

/** A member's name as a path in the upload. `..` stays, as text: no path of ours is ever opened. */
export function joinPath(prefix: string, name: string): string {
  const segments = visibleLine(name)
    .split(/[/\\]/)
    .filter((segment) => segment !== "" && segment !== ".")
    .map((segment) => segment.slice(-LONGEST_SEGMENT));
  return (prefix ? [prefix, ...segments] : segments).join("/").slice(-LONGEST_PATH);
}

/** What macOS adds to an archive of a folder. */
export function isDesktopLitter(path: string): boolean {
  return /(?:^|\/)(?:__MACOSX\/|\.DS_Store$|\._[^/]*$)/.test(path);
}

export function withoutCopyNumber(path: string): string {
  return path.endsWith(")") ? path.replace(/ \(\d{1,9}\)$/, "") : path;
}

/** Keeps files of the same path apart: the second becomes `path (2)`. */
export class UniquePaths {
  private readonly copies = new Map<string, number>();

  claim(path: string): string {
    let unique = path;
    let copy = this.copies.get(path) ?? 0;
    while (this.copies.has(unique)) unique = `${path} (${++copy})`;
    this.copies.set(path, copy);
    this.copies.set(unique, 1);
    return unique;
  }
}
