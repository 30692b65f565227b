"use client";

import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import type { LogSummary } from "@/lib/model/api/explore";
import { countOf, formatCount } from "@/lib/model/format";
import { formatDuration, type Micros, parseTime } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import { formatInZone } from "@/lib/model/zone";
import { ticksOf } from "../timeline/canvas/ticks";
import { useSize } from "../timeline/canvas/use-surface";
import { useZone } from "../ui";

export interface HistogramProps {
  histogram: NonNullable<LogSummary["histogram"]>;
  /** The time of the line at the top of the list. */
  position: Micros | null;
  onRange(from: Micros, to: Micros): void;
  onJump(time: Micros): void;
}

const HEIGHT = 40;
const SERIES = ["fill-neutral-fill", "fill-warning-fill", "fill-critical-fill"];

/** One path for all bars. A lone line stays visible beside a flood. */
export function barsPath(counts: readonly number[], most: number, height: number): string {
  return counts
    .map((count, bucket) =>
      count > 0 ? `M${bucket + 0.08} ${height}v${-Math.max(2, (count / most) * height).toFixed(1)}h.84V${height}z` : "",
    )
    .join("");
}

export function rangeOf({ from, to }: HistogramProps["histogram"]): TimeRange {
  return { from: parseTime(from) ?? 0, to: parseTime(to) ?? 0 };
}

export function Histogram({ histogram, position, onRange, onJump }: HistogramProps): ReactNode {
  const { counts, warnings, errors, buckets, bucketMicros } = histogram;
  const zone = useZone();
  const [cursor, setCursor] = useState<number | null>(null);
  const [dragStart, setDragStart] = useState<number | null>(null);
  const { from, to } = rangeOf(histogram);
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const length = buckets * bucketMicros;
  const timeAt = (bucket: number): Micros => from + bucket * bucketMicros;
  const clamp = (bucket: number): number => Math.max(0, Math.min(buckets - 1, Math.floor(bucket)));
  const most = Math.max(1, ...counts);
  const layers = [counts, warnings.map((count, bucket) => count + (errors[bucket] ?? 0)), errors];
  const [left, right] = [Math.min(dragStart ?? cursor ?? 0, cursor ?? 0), Math.max(dragStart ?? 0, cursor ?? 0)];
  const precision = bucketMicros < 1e6 ? "millisecond" : "second";

  function bucketOf(event: PointerEvent): number {
    const box = event.currentTarget.getBoundingClientRect();
    return clamp(((event.clientX - box.left) / box.width) * buckets);
  }

  function finish(): void {
    if (right > left) onRange(timeAt(left), Math.min(to, timeAt(right + 1) - 1));
    else onJump(timeAt(left));
    setDragStart(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    if (step) {
      setDragStart(event.shiftKey ? (dragStart ?? cursor ?? 0) : null);
      setCursor(clamp((cursor ?? -1) + step));
    } else if (event.key === "Enter" && cursor !== null) finish();
    else if (event.key === "Escape") setDragStart(null);
    else return;
    event.preventDefault();
  }

  const sum = (series: number[]): number => series.slice(left, right + 1).reduce((total, count) => total + count, 0);
  const caption =
    cursor === null
      ? `From ${formatInZone(from, zone, precision)}. Drag to narrow the range; click to scroll there`
      : `${formatInZone(timeAt(left), zone, precision)} + ${formatDuration((right - left + 1) * bucketMicros)}: ${countOf(sum(counts), "line")}, ${formatCount(sum(errors))} at error or above`;
  return (
    <div ref={frame} className="mx-3 text-xs whitespace-nowrap text-muted">
      <div className="flex justify-between gap-3 border-b border-dashed leading-5">
        <span>
          {countOf(most, "line")} in {formatDuration(bucketMicros)}
        </span>
        <span className="truncate">{caption}</span>
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Lines over time. Arrow keys move, Shift extends, Enter applies"
        aria-valuemin={0}
        aria-valuemax={buckets - 1}
        aria-valuenow={cursor ?? 0}
        aria-valuetext={caption}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragStart(bucketOf(event));
          setCursor(bucketOf(event));
        }}
        onPointerMove={(event) => setCursor(bucketOf(event))}
        onPointerUp={() => dragStart !== null && finish()}
        onPointerCancel={() => setDragStart(null)}
        onPointerLeave={() => setCursor(null)}
        className="cursor-crosshair touch-none border-b border-line-strong select-none"
      >
        <svg
          aria-hidden="true"
          viewBox={`0 0 ${buckets} ${HEIGHT}`}
          preserveAspectRatio="none"
          width="100%"
          height={HEIGHT}
        >
          {layers.map((layer, depth) => (
            <path key={SERIES[depth]} d={barsPath(layer, most, HEIGHT)} className={SERIES[depth]} />
          ))}
          {cursor !== null && <rect x={left} width={right - left + 1} height={HEIGHT} className="fill-accent/20" />}
          {position !== null && (
            <path
              d={`M${(position - from) / bucketMicros} 0V${HEIGHT}`}
              vectorEffect="non-scaling-stroke"
              strokeWidth={2}
              className="stroke-accent"
            />
          )}
        </svg>
      </div>
      <ol aria-label="Times" className="relative h-4 overflow-hidden">
        {ticksOf({ from, to: from + length }, width, zone)
          .filter(({ time, label }) => ((from + length - time) / length) * width > 7 * label.length)
          .map(({ time, label }) => (
            <li
              key={time}
              style={{ left: `${(100 * (time - from)) / length}%` }}
              className="absolute border-l border-line-strong pl-1"
            >
              {label}
            </li>
          ))}
      </ol>
    </div>
  );
}
