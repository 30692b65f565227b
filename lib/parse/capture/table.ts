// The tables that `oc` prints: aligned with spaces, unless a web page or a mail has squeezed them since.

export interface Column {
  heading: string;
  start: number;
}

const HEADING = /^\s*(?:NAMESPACE|NAME|LAST SEEN|LASTSEEN)(?:\s+[A-Z][A-Z0-9()%/_.-]*)+\s*$/;
const TWO_WORDS =
  /\b(?:(?:LAST|FIRST) SEEN|NOMINATED NODE|READINESS GATES|ACCESS MODES|RECLAIM POLICY|NODE SELECTOR|(?:MIN|MAX) (?:UN)?AVAILABLE|ALLOWED DISRUPTIONS|LAST SCHEDULE|CREATED AT)\b|\S+/g;
const SPACED_CELL = /\S+(?: \S+)*/g;
/** "3 (2m ago)" and "kubelet, worker-0" are one cell each. */
const SQUEEZED_CELL =
  /\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}|(?:\S+, )?\S+(?: \((?:\S+ ago|x\d+ over \S+|\d+%)\))?/g;
const LONGEST_ROW = 8192;
const FREE_TEXT = /^(?:MESSAGE|STATUS|ERROR)$/i;

export function isHeading(line: string): boolean {
  return HEADING.test(line);
}

export function readColumns(line: string): Column[] {
  const isSqueezed = !/\S(?: {2}|\t)\s*\S/.test(line);
  return [...line.matchAll(isSqueezed ? TWO_WORDS : SPACED_CELL)].map((match) => ({
    heading: match[0],
    start: match.index,
  }));
}

/** One cell for each column; the last takes the rest of the line. */
export function readCells(columns: readonly Column[], row: string): string[] {
  const line = row.slice(0, LONGEST_ROW);
  const aligned = alignedCells(columns, line);
  if (aligned) return aligned;
  const spaced = [...line.matchAll(SPACED_CELL)];
  const isSqueezed = spaced.length === 1 || (spaced.length < columns.length - 1 && !/^\s*\S+(?: {2}|\t)/.test(line));
  const found = isSqueezed ? [...line.matchAll(SQUEEZED_CELL)] : spaced;
  const cells: string[] = [];
  let next = 0;
  for (const [position, { heading }] of columns.entries()) {
    const match = found[next];
    // An operator that was never available has no version.
    if (!match || (heading === "VERSION" && /^(?:True|False|Unknown)$/.test(match[0]))) cells.push("");
    else {
      const takesRest = position === columns.length - 1 && (isSqueezed || FREE_TEXT.test(heading));
      cells.push(takesRest ? line.slice(match.index).trim() : match[0]);
      next++;
    }
  }
  return cells;
}

/** Only alignment shows which cell is empty. */
function alignedCells(columns: readonly Column[], line: string): string[] | null {
  const cells: string[] = [];
  for (const [position, { start }] of columns.entries()) {
    const end = columns[position + 1]?.start;
    const cell = line.slice(position === 0 ? 0 : start, end);
    const isCut = end !== undefined && end < line.length && !cell.endsWith("  ");
    const isAdrift = position > 0 && cell.startsWith(" ") && cell.trim() !== "";
    if (isCut || isAdrift || (position === 0 && end !== undefined && /\S\s+\S/.test(cell))) return null;
    cells.push(cell.trim());
  }
  return cells;
}
