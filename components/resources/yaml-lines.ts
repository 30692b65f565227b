import { literalPattern } from "@/lib/model/format";
export interface YamlLine {
  text: string;
  /** The key that the line starts with, as [start, end). */
  key: [number, number] | null;
  /** It continues a multi-line value, so nothing in it is a key. */
  inValue: boolean;
  /** The position of the last line of its block: its own, when there is nothing to fold. */
  blockEnd: number;
}

const LEAD = /^ *(?:- +)*/;
const LONGEST_KEY = 400;

function keyEnd(text: string, start: number): number {
  const head = `${text.slice(start, start + LONGEST_KEY)} `;
  const quoted = head[0] === '"' || head[0] === "'";
  const colon = quoted ? head.indexOf(head[0] as string, 1) + 1 : head.indexOf(": ");
  return colon > 0 && head[0] !== "#" && head.startsWith(": ", colon) ? start + colon : -1;
}

/** Finds keys and blocks by indentation alone, which is enough for what `oc` writes, and works on broken text too. */
export function readYamlLines(yaml: string): YamlLine[] {
  const lines: YamlLine[] = [];
  const open: { line: YamlLine; column: number }[] = [];
  let valueColumn: number | null = null;
  for (const text of yaml.split("\n")) {
    const indent = text.length - text.trimStart().length;
    const blank = indent === text.length;
    const inValue: boolean = valueColumn !== null && (blank || indent > valueColumn);
    const line: YamlLine = { text, key: null, inValue, blockEnd: lines.length };
    if (!inValue && !blank) {
      // The dashes of a list may stand in the column of its key.
      const depth = text[indent] === "-" && text[indent + 1] === " " ? indent + 1 : indent;
      while ((open.at(-1)?.column ?? -1) >= depth) open.pop();
    }
    if (!blank) for (const block of open) block.line.blockEnd = lines.length;
    if (!inValue && !blank) {
      const start = LEAD.exec(text)?.[0].length ?? 0;
      const end = keyEnd(text, start);
      if (end >= 0) {
        line.key = [start, end];
        open.push({ line, column: start });
      }
      valueColumn = end < 0 ? (start > indent ? indent : null) : text.slice(end + 1).trim() ? start : null;
    }
    lines.push(line);
  }
  return lines;
}

export function isManagedFields({ text, key }: YamlLine): boolean {
  return key !== null && text.slice(...key) === "managedFields";
}

/** The positions of the lines that no fold hides. */
export function visibleLines(lines: readonly YamlLine[], folded: ReadonlySet<number>): number[] {
  const visible: number[] = [];
  for (let position = 0; position < lines.length; position++) {
    visible.push(position);
    if (folded.has(position)) position = lines[position]?.blockEnd ?? position;
  }
  return visible;
}

/** Where a literal occurs, ignoring case. */
export function literalRanges(text: string, literal: string): [number, number][] {
  if (!literal) return [];
  const pattern = new RegExp(literalPattern(literal), "gi");
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]);
}
