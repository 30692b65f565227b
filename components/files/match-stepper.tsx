import type { ReactNode } from "react";
import type { FileMatches } from "@/lib/model/api/explore";
import { countOf, formatCount } from "@/lib/model/format";
import { Button } from "../ui";

export interface MatchStepperProps extends FileMatches {
  current: number | null;
  onStep(line: number): void;
}

/** The next matching line, and round again at either end. */
export function stepFrom(lines: readonly number[], current: number | null, backward: boolean): number | undefined {
  return backward
    ? (lines.findLast((line) => line < (current ?? 0)) ?? lines.at(-1))
    : (lines.find((line) => line > (current ?? 0)) ?? lines[0]);
}

export function MatchStepper({ total, lines, current, onStep }: MatchStepperProps): ReactNode {
  const place = current === null ? -1 : lines.indexOf(current);
  const [before, after] = [stepFrom(lines, current, true), stepFrom(lines, current, false)];
  return (
    <>
      <span role="status" className="px-1 whitespace-nowrap text-muted">
        {place >= 0 && `${formatCount(place + 1)} of `}
        {countOf(total, "matching line")}
        {total > lines.length && `; the first ${formatCount(lines.length)} can be stepped through`}
      </span>
      <Button icon="up" aria-label="Previous match" disabled={!before} onClick={() => before && onStep(before)} />
      <Button icon="down" aria-label="Next match" disabled={!after} onClick={() => after && onStep(after)} />
    </>
  );
}
