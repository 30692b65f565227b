import { type PointerEvent, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import type { TimeRange } from "@/lib/model/timeline";
import { panRange, scaleOf, zoomRange } from "./viewport";

export interface Point {
  x: number;
  y: number;
}

export interface GestureOptions {
  canvas: RefObject<HTMLCanvasElement | null>;
  scroller: RefObject<HTMLElement | null>;
  range: TimeRange;
  bounds: TimeRange;
  width: number;
  /** The share of the width at which the keys zoom while the pointer is away. */
  pivot: number;
  /** Dragging above this selects a range. */
  top: number;
  /** Keys work anywhere on the page, not only while the timeline has the focus. */
  pageKeys?: boolean;
  onRangeChange(range: TimeRange, settled: boolean): void;
  onSpan?(span: TimeRange): void;
  onClick(point: Point): void;
  /** For the keys that the timeline's owner gives a meaning: "f", "t", ",", ".", "Escape". */
  onKey(key: string): boolean;
}

export interface Gestures {
  /** Where the pointer rests; null while it is away, or the view moves under it. */
  pointer: Point | null;
  /** The range being dragged out on the ruler. */
  draftSpan: TimeRange | null;
  /** A gesture is under way, and the address does not have its range yet. */
  moving: boolean;
  handlers: Record<
    "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel" | "onPointerLeave",
    (event: PointerEvent<HTMLElement>) => void
  >;
}

interface Drag extends Point {
  range: TimeRange;
  scrollTop: number;
  moved: boolean;
}

const CLICK_PIXELS = 4;
const SETTLE_MS = 300;
const KEY_ZOOMS: Record<string, number> = { w: 1 / 1.5, "+": 1 / 1.5, "=": 1 / 1.5, s: 1.5, "-": 1.5 };
const KEY_PANS: Record<string, number> = { a: -0.15, d: 0.15 };

export function useGestures(options: GestureOptions): Gestures {
  const { canvas, scroller, bounds, width, top, pageKeys } = options;
  const [pointer, setPointer] = useState<Point | null>(null);
  const [draftSpan, setDraftSpan] = useState<TimeRange | null>(null);
  const [still, setStill] = useState(true);
  const drag = useRef<Drag | null>(null);
  // Several events can come between two renders, and each must build on the one before.
  const moving = useRef<{ range: TimeRange; timer: number } | null>(null);

  function settle(): void {
    if (!moving.current) return;
    const { range, timer } = moving.current;
    clearTimeout(timer);
    moving.current = null;
    setStill(true);
    options.onRangeChange(range, true);
  }

  function move(change: (range: TimeRange) => TimeRange): void {
    const range = change(moving.current?.range ?? options.range);
    clearTimeout(moving.current?.timer);
    moving.current = { range, timer: drag.current ? 0 : window.setTimeout(settle, SETTLE_MS) };
    setStill(false);
    options.onRangeChange(range, false);
  }

  function pointOf(event: { clientX: number; clientY: number }): Point {
    const box = canvas.current?.getBoundingClientRect();
    return { x: event.clientX - (box?.left ?? 0), y: event.clientY - (box?.top ?? 0) };
  }

  function spanOf(start: Drag, { x }: Point): TimeRange | null {
    if (start.y >= top || !options.onSpan) return null;
    const { time } = scaleOf(start.range, width);
    return { from: time(Math.max(0, Math.min(start.x, x))), to: time(Math.min(width, Math.max(start.x, x))) };
  }

  const onWheel = useEffectEvent((event: WheelEvent): void => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (event.ctrlKey || event.metaKey) {
      // A pinch sends many small steps, and a wheel a few large ones.
      const factor = Math.exp(Math.max(-0.4, Math.min(0.4, event.deltaY * unit * 0.01)));
      move((range) => zoomRange(range, factor, Math.max(0, pointOf(event).x / width), bounds));
    } else if (sideways) move((range) => panRange(range, ((event.deltaX || event.deltaY) * unit) / width, bounds));
    else return;
    event.preventDefault();
  });

  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const typing = (event.target as Element).closest("input, textarea, select, dialog, [popover], [contenteditable]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [factor, share] = [KEY_ZOOMS[key], KEY_PANS[key]];
    if (factor) move((range) => zoomRange(range, factor, pointer ? pointer.x / width : options.pivot, bounds));
    else if (share) move((range) => panRange(range, share, bounds));
    else {
      settle();
      if (!options.onKey(key)) return;
    }
    event.preventDefault();
  });

  useEffect(() => {
    const stop = new AbortController();
    const keys: HTMLElement | null = pageKeys ? document.body : scroller.current;
    // React's own wheel listener is passive, and could not keep the page from zooming.
    scroller.current?.addEventListener("wheel", (event) => onWheel(event), { passive: false, signal: stop.signal });
    keys?.addEventListener("keydown", (event) => onKeyDown(event), { signal: stop.signal });
    return () => {
      stop.abort();
      clearTimeout(moving.current?.timer);
    };
  }, [pageKeys, scroller]);

  function endDrag(): void {
    drag.current = null;
    setDraftSpan(null);
    settle();
  }

  const handlers: Gestures["handlers"] = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const range = moving.current?.range ?? options.range;
      drag.current = { ...pointOf(event), range, scrollTop: scroller.current?.scrollTop ?? 0, moved: false };
    },
    onPointerMove(event) {
      const [point, start] = [pointOf(event), drag.current];
      if (!start) return setPointer(point);
      start.moved ||= Math.hypot(point.x - start.x, point.y - start.y) > CLICK_PIXELS;
      if (!start.moved) return;
      setPointer(null);
      const span = spanOf(start, point);
      if (span) return setDraftSpan(span);
      move(() => panRange(start.range, (start.x - point.x) / width, bounds));
      scroller.current?.scrollTo({ top: start.scrollTop + start.y - point.y });
    },
    onPointerUp(event) {
      const [point, start] = [pointOf(event), drag.current];
      endDrag();
      setPointer(point);
      const span = start?.moved ? spanOf(start, point) : null;
      if (span) options.onSpan?.(span);
      else if (start && !start.moved) options.onClick(point);
    },
    onPointerCancel: endDrag,
    onPointerLeave: () => setPointer(null),
  };
  return { pointer: still ? pointer : null, draftSpan, moving: !still, handlers };
}
