"use client";

import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { cx, useThemeColors, useZone } from "@/components/ui";
import { formatTime, type Micros, SECOND } from "@/lib/model/time";
import { type Mark, overlaps, padRange, type TimeRange } from "@/lib/model/timeline";
import { wallClock, zoneLabel } from "@/lib/model/zone";
import { kindLabels } from "../kind-labels";
import { markAt, stepAt } from "./hits";
import { boxesOf, HISTOGRAM_HEIGHT, placeRows, ROW_HEIGHT, RULER_HEIGHT } from "./layout";
import { noteAt, paint } from "./paint";
import { type RowActions, RowLabel } from "./row-label";
import type { CanvasRow } from "./rows";
import { COLOR_TOKENS, type LoadedLane, type Overlays, type Scene } from "./scene";
import { ticksOf } from "./ticks";
import { Tooltip } from "./tooltip";
import { type Point, useGestures } from "./use-gestures";
import { penFor, useSize } from "./use-surface";
import { clampRange, lengthOf, pivotOf, scaleOf } from "./viewport";

export const LABEL_WIDTH = 300;
/** On a narrow screen the labels take no more than this. */
export const LABEL_SHARE = 0.45;
/** Under the ruler of a chain that has no histogram, for the badges of its gaps. */
const BADGES_HEIGHT = 20;

export interface TimelineCanvasProps extends Overlays, RowActions {
  /** The accessible name. */
  label?: string;
  rows: readonly CanvasRow[];
  /** By row id. Rows that are absent are still loading. */
  lanes: ReadonlyMap<string, LoadedLane>;
  range: TimeRange;
  /** Where there is data; the view cannot stray far from it. */
  bounds: TimeRange;
  /** Called for every step of a gesture, and once more, `settled`, when it ends. */
  onRangeChange(range: TimeRange, settled: boolean): void;
  selectedId?: string | null;
  onSelect?(mark: Mark | null): void;
  /** A range dragged out on the ruler, or a moment clicked on it. */
  onSpan?(span: TimeRange): void;
  /** F. By default it fits `bounds`. */
  onFit?(): void;
  /** "," and "." */
  onStep?(direction: -1 | 1): void;
  /** T. */
  onLeave?(): void;
  /** Escape. */
  onClear?(): void;
  /** The rows in sight, as positions in `rows`, the last excluded. */
  onRowsInSight?(first: number, last: number): void;
  /** How many of the first rows stay in sight, and the ids of those that the user pinned. */
  pinned?: number;
  pins?: readonly string[];
  /** Of these rows, the last that is listed is kept in sight. */
  revealRows?: readonly string[];
  /** Shared by two canvases that scroll together. */
  scrollTop?: number;
  onScroll?(scrollTop: number): void;
  /** Makes the ruler count from this time. */
  origin?: Micros | null;
  /** Shown left of the histogram, and makes room for one. */
  corner?: ReactNode;
  summaryOf?(mark: Mark): ReactNode;
  pageKeys?: boolean;
  labelWidth?: number;
  /** In pixels. By default it fills the rest of a flex column. */
  height?: number;
}

/** The height at which this many rows need no scrolling. */
export function heightFor(rows: number, chain = false): number {
  return RULER_HEIGHT + (chain ? BADGES_HEIGHT : 0) + rows * ROW_HEIGHT;
}

/** Lanes against time. It holds no data and no range of its own: everything comes in, and changes go out. */
export function TimelineCanvas(props: TimelineCanvasProps): ReactNode {
  const { rows, lanes, range, bounds, origin, corner, pinned = 0, onRangeChange } = props;
  const scroller = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const { width: fullWidth, height } = useSize(scroller);
  const [zone, colors] = [useZone(), useThemeColors(COLOR_TOKENS)];
  const labelWidth = Math.min(props.labelWidth ?? LABEL_WIDTH, Math.round(fullWidth * LABEL_SHARE));
  const width = Math.max(0, fullWidth - labelWidth);
  const hasChain = rows.some(({ step }) => step);
  const top = RULER_HEIGHT + (corner ? HISTOGRAM_HEIGHT : hasChain ? BADGES_HEIGHT : 0);
  const placed = useMemo(
    () => placeRows(rows, { top, height, scrollTop, pinned }),
    [rows, top, height, scrollTop, pinned],
  );

  const chosen =
    rows.find(({ step }) => step && step.number === props.selectedStep)?.step?.range ?? props.selection ?? props.span;
  const { pointer, draftSpan, moving, handlers } = useGestures({
    ...props,
    pivot: pivotOf(range, chosen),
    canvas,
    scroller,
    width,
    top,
    onClick,
    onKey,
  });
  const kindOf = useMemo(() => kindLabels(rows.map(({ object }) => object)), [rows]);
  const scale = scaleOf(range, width);
  const fixed = placed.filter((place) => place.pinned).length;
  const steps = useMemo(
    () => rows.flatMap(({ step }, position) => (step ? { ...step, y: top + position * ROW_HEIGHT - scrollTop } : [])),
    [rows, top, scrollTop],
  );
  const drawn = useMemo(() => {
    const own = scaleOf({ from: range.from, to: range.to }, width);
    return placed.map((place) => {
      const lane = lanes.get(place.row.id);
      return { ...place, lane, boxes: boxesOf(place.row, lane?.marks ?? [], own) };
    });
  }, [range.from, range.to, width, placed, lanes]);
  const { histogram, selection, notes, collectedAt, selectedId, selectedStep } = props;
  const scene: Scene = {
    ...{ histogram, selection, notes, collectedAt, selectedId, selectedStep, scale, top, height, steps, colors },
    span: draftSpan ?? props.span,
    ticks: ticksOf(range, width, zone, origin),
    rows: drawn,
    stepsTop: top + fixed * ROW_HEIGHT,
    gaps: steps.flatMap(({ gaps }) => gaps).filter((gap) => overlaps(gap, range)),
  };

  // Moving the pointer renders again, but changes nothing that is painted.
  const painted = useRef<readonly unknown[]>([]);
  useLayoutEffect(() => {
    const inputs = [
      drawn,
      steps,
      zone,
      origin,
      colors,
      histogram,
      scene.span,
      selection,
      notes,
      selectedId,
      selectedStep,
    ];
    if (inputs.every((input, position) => input === painted.current[position])) return;
    painted.current = inputs;
    const pen = penFor(canvas.current, { width, height });
    if (pen) paint(pen, scene);
  });

  const { onRowsInSight } = props;
  const [first, last] = [Math.floor(scrollTop / ROW_HEIGHT), Math.ceil((scrollTop + height) / ROW_HEIGHT)];
  useEffect(() => onRowsInSight?.(first, last), [onRowsInSight, first, last]);

  useEffect(() => {
    if (props.scrollTop !== undefined) scroller.current?.scrollTo({ top: props.scrollTop });
  }, [props.scrollTop]);

  // A chain that has just been drawn is shown from its top, wherever the lanes were scrolled to.
  useEffect(() => {
    if (hasChain) scroller.current?.scrollTo({ top: 0 });
  }, [hasChain]);

  const revealRow = props.revealRows?.findLast((wanted) => rows.some(({ id }) => id === wanted));
  const revealed = rows.findIndex(({ id, step }) => (step ? step.number === selectedStep : id === revealRow));
  const reveal = useEffectEvent((position: number): void => {
    const y = placed.find((place) => place.position === position)?.y;
    if (placed.some((place) => place.pinned && place.position === position)) return;
    if (y !== undefined && y >= scene.stepsTop && y + ROW_HEIGHT <= height) return;
    scroller.current?.scrollTo({ top: position * ROW_HEIGHT - (height - top) / 2 });
  });
  // Again whenever the height changes, since the details of the selection open over the lowest rows.
  useEffect(() => {
    if (height > 0 && revealed >= 0) reveal(revealed);
  }, [height, revealed]);

  function onClick(point: Point): void {
    const time = scene.scale.time(point.x);
    const step = stepAt(scene, point);
    if (step) props.onSelectStep?.(step.number);
    else if (point.y >= top) props.onSelect?.(markAt(scene, point));
    else {
      const { from, to } = noteAt(scene, point.x, point.y) ?? { from: time, to: time };
      props.onSpan?.({ from, to });
    }
  }

  function onKey(key: string): boolean {
    if (key === "f") (props.onFit ?? (() => onRangeChange(padRange(bounds, 0.02, SECOND), true)))();
    else if (key === "," || key === ".") props.onStep?.(key === "," ? -1 : 1);
    else if (key === "t") props.onLeave?.();
    else if (key === "Escape") props.onClear?.();
    return key === "f" || key === "," || key === ".";
  }

  const [mark, step] = pointer ? [markAt(scene, pointer), stepAt(scene, pointer)] : [];
  const hovered = mark ? { from: mark.start, to: mark.end } : step?.range;
  function zoomToHovered(): void {
    if (!hovered) return;
    onRangeChange(clampRange(padRange(hovered, 0.15, Math.min(lengthOf(range) / 50, 5 * SECOND)), bounds), true);
  }

  return (
    <section
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the keys that pan and zoom
      tabIndex={0}
      aria-label={props.label ?? "Timeline"}
      data-from={formatTime(range.from)}
      data-to={formatTime(range.to)}
      data-moving={moving || undefined}
      style={{ height: props.height }}
      className={cx(
        "relative isolate overflow-x-hidden overflow-y-auto bg-panel",
        props.height === undefined && "min-h-0 flex-1",
      )}
      onScroll={({ currentTarget }) => {
        setScrollTop(currentTarget.scrollTop);
        props.onScroll?.(currentTarget.scrollTop);
      }}
    >
      <div style={{ height: Math.max(height, top + rows.length * ROW_HEIGHT) }}>
        <div className="sticky top-0 flex overflow-clip" style={{ height }}>
          <div className="relative shrink-0 border-r border-line-strong" style={{ width: labelWidth }}>
            <div className="relative z-20 border-b border-line-strong bg-panel" style={{ height: top }}>
              <p
                className="flex items-center justify-end overflow-hidden whitespace-nowrap border-b bg-sunken px-2 text-[11px] text-muted"
                style={{ height: RULER_HEIGHT }}
              >
                {typeof origin === "number"
                  ? `From ${wallClock(origin, zone)} ${zoneLabel(origin, zone)}`
                  : `${wallClock(range.from, zone).slice(0, 10)}, times in ${zoneLabel(range.from, zone)}`}
              </p>
              {corner}
            </div>
            <ul aria-label="Lanes">
              {placed
                .toSorted((a, b) => a.position - b.position)
                .map(({ row, position, y, pinned: stays }) => (
                  <RowLabel
                    key={`${position < pinned} ${row.parent} ${row.id} ${row.type === "lane" && row.parent === null ? position : ""}`}
                    row={row}
                    kind={row.object && kindOf(row.object)}
                    y={y}
                    fixed={stays}
                    isPinned={props.pins?.includes(row.id) ?? false}
                    onToggle={props.onToggle}
                    onPin={props.onPin}
                    onSelectStep={props.onSelectStep}
                  />
                ))}
            </ul>
          </div>
          <canvas
            ref={canvas}
            role="img"
            aria-label="The lanes' items, drawn against time"
            style={{ width, height }}
            className={cx(
              "touch-none",
              mark || step
                ? "cursor-pointer"
                : pointer && pointer.y < top && props.onSpan
                  ? "cursor-col-resize"
                  : "cursor-grab active:cursor-grabbing",
            )}
            onDoubleClick={zoomToHovered}
            {...handlers}
          />
        </div>
      </div>
      {pointer &&
        canvas.current &&
        createPortal(
          <Tooltip
            scene={scene}
            pointer={pointer}
            frame={canvas.current.getBoundingClientRect()}
            summaryOf={props.summaryOf}
          />,
          document.body,
        )}
    </section>
  );
}
