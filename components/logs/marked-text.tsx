import type { ReactNode } from "react";
import type { FileLine } from "@/lib/model/explore";
import { countOf } from "@/lib/model/format";

type Excerpt = Pick<FileLine, "text" | "length" | "offset" | "matches">;

const MOST_MARKS = 200;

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

/** A line as the server cut and matched it. The page never runs a user's pattern itself. */
export function MarkedText({ excerpt, start = 0 }: { excerpt: Excerpt; start?: number }): ReactNode {
  const { text, length, offset, matches = [] } = excerpt;
  const rest = length - offset - text.length;
  return (
    <>
      {offset > 0 && <Omitted characters={offset} />}
      {withMarks(text, matches, start)}
      {rest > 0 && <Omitted characters={rest} />}
    </>
  );
}

export function Omitted({ characters }: { characters: number }): ReactNode {
  return <span className="px-1 font-sans text-muted italic">… {countOf(characters, "more character")} …</span>;
}
