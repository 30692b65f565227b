import type { ReactNode } from "react";
import type { Coverage } from "@/lib/model/api";
import { mergeRanges, type TimeRange } from "@/lib/model/timeline";

export type Source = Coverage["sources"][number];

export function rangesOf(sources: readonly Source[]): TimeRange[] {
  return mergeRanges(
    sources.flatMap(({ first, last }) => (first === null || last === null ? [] : { from: first, to: last })),
  );
}

export function extentOf(sources: readonly Source[]): TimeRange | null {
  const ranges = rangesOf(sources);
  const [first, last] = [ranges[0], ranges.at(-1)];
  return first && last ? { from: first.from, to: last.to } : null;
}

/** The part of `whole` that these sources cover; the rest is hatched. The times beside it say the same in words. */
export function SpanBar({ sources, whole }: { sources: readonly Source[]; whole: TimeRange | null }): ReactNode {
  if (!whole) return null;
  const percent = (length: number): string => `${(100 * length) / Math.max(1, whole.to - whole.from)}%`;
  return (
    <div aria-hidden="true" className="hatched relative h-2.5 overflow-hidden rounded-xs border">
      {rangesOf(sources).map(({ from, to }) => (
        <div
          key={from}
          className="absolute inset-y-0 min-w-0.5 bg-info-fill"
          style={{ right: percent(whole.to - to), width: percent(to - from) }}
        />
      ))}
    </div>
  );
}
