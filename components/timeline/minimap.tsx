"use client";

import { type PointerEvent, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { useThemeColors } from "@/components/ui";
import type { SeverityHistogram, TimeRange } from "@/lib/model/timeline";
import { paintHistogram } from "./canvas/paint-histogram";
import { COLOR_TOKENS } from "./canvas/scene";
import { penFor, useSize } from "./canvas/use-surface";
import { centreOn, clampRange, scaleOf } from "./canvas/viewport";

export interface MinimapProps {
  whole: TimeRange;
  /** Says what `whole` is, when it is not the whole archive. */
  caption: string | null;
  range: TimeRange;
  histogram: SeverityHistogram | undefined;
  onRangeChange(range: TimeRange, settled: boolean): void;
}

const NARROWEST_WINDOW = 6;

/** The archive at a glance. Drag the window to move it, drag beside it to draw a new one, or click to jump. */
export function Minimap({ whole, caption, range, histogram, onRangeChange }: MinimapProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<{ x: number; range: TimeRange; inside: boolean } | null>(null);
  const size = useSize(box);
  const colors = useThemeColors(COLOR_TOKENS);
  const scale = useMemo(() => scaleOf(whole, size.width), [whole, size.width]);

  useLayoutEffect(() => {
    const pen = penFor(canvas.current, size);
    pen?.clearRect(0, 0, size.width, size.height);
    if (pen && histogram) paintHistogram(pen, histogram, scale, colors, [3, size.height]);
  }, [size, scale, histogram, colors]);

  const left = Math.min(Math.max(0, scale.x(range.from)), size.width - NARROWEST_WINDOW);
  const right = Math.max(Math.min(size.width, scale.x(range.to)), left + NARROWEST_WINDOW);
  const xOf = (event: PointerEvent): number => event.clientX - event.currentTarget.getBoundingClientRect().left;

  function follow(event: PointerEvent, settled: boolean): void {
    const [start, x] = [drag.current, xOf(event)];
    if (!start) return;
    if (settled) drag.current = null;
    const [from, to] = [scale.time(start.x), scale.time(x)];
    const moved = Math.abs(x - start.x) > 3;
    if (!moved && !settled) return;
    const wanted = !moved
      ? centreOn(start.range, to)
      : start.inside
        ? { from: start.range.from + to - from, to: start.range.to + to - from }
        : { from: Math.min(from, to), to: Math.max(from, to) };
    onRangeChange(clampRange(wanted, whole), settled);
  }

  return (
    <div
      ref={box}
      role="img"
      aria-label={`Minimap of the ${caption ?? "whole archive"}`}
      className="relative min-w-0 flex-1 cursor-crosshair touch-none overflow-hidden bg-sunken"
      onPointerDown={(event) => {
        const x = xOf(event);
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { x, range, inside: x >= left && x <= right && right - left < size.width * 0.9 };
      }}
      onPointerMove={(event) => follow(event, false)}
      onPointerUp={(event) => follow(event, true)}
      onPointerCancel={(event) => follow(event, true)}
    >
      <canvas ref={canvas} className="absolute inset-0 size-full" />
      {caption && <span className="absolute top-0 left-1.5 text-[11px] text-muted select-none">{caption}</span>}
      <div
        className="absolute inset-y-0 cursor-grab rounded-sm border-2 border-accent bg-accent/5"
        style={{ left, width: right - left }}
      />
    </div>
  );
}
