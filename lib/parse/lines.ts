// Positions in text whose lines end in "\n".

export function countNewlines(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
}

/** The position of the line's newline, or the end of the text. */
export function lineEnd(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

export function skipSpaces(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) === 32) at++;
  return at;
}

/** Where the lines after `from` that are blank or indented deeper than `column` end, less trailing blank ones. */
export function deeperLinesEnd(text: string, from: number, column: number): number {
  let end = lineEnd(text, from);
  for (let start = end + 1; start < text.length; ) {
    const content = skipSpaces(text, start);
    const next = lineEnd(text, content);
    if (next > content) {
      if (content - start <= column) break;
      end = next;
    }
    start = next + 1;
  }
  return end;
}

/** Runs a sticky or global pattern from a position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where a sticky pattern's match ends; `at` when it does not match. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** A copy that does not keep its parent alive, as V8's slices of 13 characters or more do. */
export function detach(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
