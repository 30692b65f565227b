import type { ReactNode } from "react";
import type { FileLine } from "@/lib/model/api/explore";
import { countOf } from "@/lib/model/format";

type Excerpt = Pick<FileLine, "text" | "length" | "offset" | "matches">;

const MOST_MARKS = 200;
/** Characters before the first match that are never clipped. */
const LEAD_IN = 16;
const LONGEST_WORD = 22;
const CLIPPED_TO = 8;
/** The characters of a row that are not its message, and those from the cut on that are kept in sight. */
const [ROW_HEAD, KEPT] = [54, 60];

/** `text` from `start` on, with the ranges marked. */
export function withMarks(text: string, ranges: readonly (readonly [number, number])[], start = 0): ReactNode[] {
  const pieces: ReactNode[] = [];
  let done = start;
  for (const [from, to] of ranges.slice(0, MOST_MARKS)) {
    if (to <= done) continue;
    pieces.push(text.slice(done, Math.max(done, from)), <mark key={from}>{text.slice(Math.max(done, from), to)}</mark>);
    done = to;
  }
  return [...pieces, text.slice(done)];
}

/** Where the beginning that may be clipped ends; `start` if the first match is near enough. */
function clipEnd(text: string, start: number, match: number): number {
  const cut = match - LEAD_IN;
  // Half an address reads as another address, so the cut moves back to the start of its word.
  const word = text.lastIndexOf(" ", cut) + 1;
  const end = cut - word <= LONGEST_WORD ? word : cut;
  if (end - start <= CLIPPED_TO) return start;
  return /[\udc00-\udfff]/.test(text.charAt(end)) ? end - 1 : end;
}

export interface MarkedTextProps {
  excerpt: Excerpt;
  start?: number;
  /** For a line that does not wrap: clips a long beginning, which would push the first match out of sight. */
  clipped?: boolean;
}

/** A line as the server cut and matched it. The page never runs a user's pattern itself. */
export function MarkedText({ excerpt, start = 0, clipped }: MarkedTextProps): ReactNode {
  const { text, length, offset, matches = [] } = excerpt;
  const rest = length - offset - text.length;
  const hidden = clipped ? clipEnd(text, start, matches[0]?.[0] ?? 0) : start;
  return (
    <>
      {offset > 0 && <Omitted characters={offset} />}
      {hidden > start && (
        <span
          style={{ maxWidth: `max(${CLIPPED_TO}ch, 100cqw - ${ROW_HEAD + Math.min(KEPT, text.length - hidden)}ch)` }}
          className="inline-block overflow-hidden align-bottom text-ellipsis whitespace-pre"
        >
          {text.slice(start, hidden)}
        </span>
      )}
      {withMarks(text, matches, hidden)}
      {rest > 0 && <Omitted characters={rest} />}
    </>
  );
}

export function Omitted({ characters }: { characters: number }): ReactNode {
  return <span className="px-1 font-sans text-muted italic">… {countOf(characters, "more character")} …</span>;
}
