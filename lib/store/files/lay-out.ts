// JSON that was written without line breaks is cut into rows for reading and searching. Nothing is added or rewritten:
// each row is a piece of one of the file's own lines, which is what notes and evidence cite.

export interface Row {
  line: number;
  text: string;
  depth: number;
}

/** An object or list that is no longer than this stays in one row. */
const SHORT = 60;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}[\],]/g;

export function layOutJson(lines: readonly string[]): Row[] {
  const rows: Row[] = [];
  let depth = 0;
  for (const [position, text] of lines.entries()) {
    const before = rows.length;
    let start = 0;
    const cutAt = (end: number): void => {
      const piece = text.slice(start, end).trim();
      if (piece) rows.push({ line: position + 1, text: piece, depth });
      start = end;
    };
    const tokens = new RegExp(TOKEN);
    for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
      const [sign] = token;
      if (sign === ",") cutAt(token.index + 1);
      else if (sign === "}" || sign === "]") {
        cutAt(token.index);
        depth = Math.max(0, depth - 1);
      } else if (sign === "{" || sign === "[") {
        const length = shortLength(text.slice(token.index, token.index + SHORT));
        if (length > 0) tokens.lastIndex = token.index + length;
        else {
          cutAt(token.index + 1);
          depth++;
        }
      }
    }
    cutAt(text.length);
    if (rows.length === before) rows.push({ line: position + 1, text: "", depth });
  }
  return rows;
}

/** The number of the row in which these words of a line begin; null if it lacks them. Spacing does not count. */
export function rowOfQuote(rows: readonly Row[], line: number, quote: string): number | null {
  const squeezed = (text: string): string => text.replace(/\s+/g, "");
  const pieces = rows.map((row) => (row.line === line ? squeezed(row.text) : ""));
  let rest = pieces.join("").indexOf(squeezed(quote));
  if (rest < 0) return null;
  for (const [position, { length }] of pieces.entries()) {
    if (rest < length) return position + 1;
    rest -= length;
  }
  return null;
}

/** The length of the object or list with which the text starts; 0 if it does not end within it. */
function shortLength(text: string): number {
  let depth = 0;
  for (const { 0: sign, index } of text.matchAll(TOKEN)) {
    if (sign === "{" || sign === "[") depth++;
    else if ((sign === "}" || sign === "]") && --depth === 0) return index + 1;
  }
  return 0;
}
