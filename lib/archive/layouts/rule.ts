import type { LayoutKind, Placement } from "../../model/upload";

export type Details = Omit<Placement, "layout" | "root">;
/** What a rule's `:name` folders and its file pattern's named groups matched. */
export type Names = Record<string, string | undefined>;

export interface Rule {
  folders: readonly ({ capture: string } | { oneOf: readonly string[] })[];
  /** The file may lie any number of folders below `folders`. */
  deep: boolean;
  file: RegExp;
  describe(names: Names): Details;
}

export interface Layout {
  kind: LayoutKind;
  rules: readonly Rule[];
}

export const ANY_FILE = /^/;
export const PLAIN: Details = { role: "plain" };
export const UNKNOWN: Details = { role: "unknown" };
export const RESOURCES: Details = { role: "resources" };

/**
 * `folders` leads from the layout's root to the file: `:name` takes any one folder, `a|b` either name,
 * and a final `**` any number of folders. `file` is tested on the file's name less any compression suffix.
 */
export function rule(folders: string, file: RegExp, details: Details | ((names: Names) => Details)): Rule {
  const parts = folders.split("/").filter(Boolean);
  return {
    folders: parts
      .filter((part) => part !== "**")
      .map((part) => (part.startsWith(":") ? { capture: part.slice(1) } : { oneOf: part.split("|") })),
    deep: parts.at(-1) === "**",
    file,
    describe: typeof details === "function" ? details : (): Details => details,
  };
}

export function log(source: NonNullable<Placement["source"]>): Details {
  return { role: "log", source: Object.fromEntries(Object.entries(source).filter(([, value]) => value !== undefined)) };
}

export function data(kind: NonNullable<Placement["data"]>, node?: string): Details {
  return node === undefined ? { role: "plain", data: kind } : { role: "plain", data: kind, source: { node } };
}

export function containerLog({ namespace, pod, container, previous }: Names, excerpt = false): Details {
  return log({ kind: "container", namespace, pod, container, run: previous ? "previous" : "current", excerpt });
}

function fitsAt(candidate: Rule, folders: readonly string[], start: number): boolean {
  return candidate.folders.every((part, i) => "capture" in part || part.oneOf.includes(folders[start + i] ?? ""));
}

/** The innermost fit wins, since wrapper folders can have any name. */
export function matchLayout(layout: Layout, folders: readonly string[], file: string): Placement | null {
  for (const candidate of layout.rules) {
    let start = folders.length - candidate.folders.length;
    while (start >= 0 && !fitsAt(candidate, folders, start)) start = candidate.deep ? start - 1 : -1;
    const match = start >= 0 ? candidate.file.exec(file) : null;
    if (!match) continue;
    const names: Names = { ...match.groups };
    candidate.folders.forEach((part, i) => {
      if ("capture" in part) names[part.capture] = folders[start + i];
    });
    return { layout: layout.kind, root: folders.slice(0, start).join("/"), ...candidate.describe(names) };
  }
  return null;
}
