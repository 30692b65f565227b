import type { Draft, Fields } from "../draft";
import { commaList, integer } from "../values";

/** A table's row by heading, less the cells that are empty or say `<none>`. */
export type Cells = Record<string, string | undefined>;

export interface TableKind {
  /** Headings that, taken together, no other kind's table has. */
  telling: string[];
  /** The table's headings, for rows that `grep` or `--no-headers` left without them. */
  usual?: string;
  read(cells: Cells): Fields;
}

/** "1/3" */
export function fraction(text: string | undefined): [number | undefined, number | undefined] {
  const [part, whole] = text?.split("/") ?? [];
  return [integer(part), integer(whole)];
}

export function condition(type: string, status: string | undefined, more: Fields = {}): Draft {
  return /^(?:True|False|Unknown)$/.test(status ?? "") ? { type, status, ...more } : undefined;
}

export function containersIn(cells: Cells): Draft {
  const images = commaList(cells.IMAGES);
  return commaList(cells.CONTAINERS).map((name, at) => ({ name, image: images[at] }));
}
