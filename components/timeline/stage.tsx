"use client";

import { type ReactNode, useMemo, useState } from "react";
import { Button, Segmented, useApi } from "@/components/ui";
import { capitalised } from "@/lib/model/format";
import { formatDuration, SECOND } from "@/lib/model/time";
import { GROUPINGS, type Grouping, padRange, type TimeRange } from "@/lib/model/timeline";
import { ArchiveCanvas, type ArchiveCanvasProps } from "./archive-canvas";
import { LABEL_SHARE, LABEL_WIDTH } from "./canvas/timeline-canvas";
import { lengthOf, pivotOf, recentLength, zoomRange } from "./canvas/viewport";
import { Help } from "./help";
import { Minimap } from "./minimap";
import { useTile } from "./use-lane-marks";

export interface StageProps extends Omit<ArchiveCanvasProps, "onRangeChange" | "corner" | "histogram"> {
  grouping: Grouping;
  onGrouping(grouping: Grouping): void;
  /** Called when a gesture has ended. */
  onRange(range: TimeRange): void;
}

const GROUPING_OPTIONS = GROUPINGS.map((value) => ({ value, label: capitalised(value) }));

/** The minimap and the lanes. It holds the range while a gesture lasts, so that a frame renders nothing outside it. */
export function Stage({ grouping, onGrouping, onRange, ...canvas }: StageProps): ReactNode {
  const { archiveId, bounds, filter } = canvas;
  const [moving, setMoving] = useState<TimeRange | null>(null);
  const range = moving ?? canvas.range;
  const whole = useMemo(() => padRange(bounds, 0.01, SECOND), [bounds]);
  // It follows the settled range, so that the minimap keeps its scale under a drag.
  const recent = recentLength(canvas.range, bounds);
  const mapped = useMemo(
    () => (recent === null ? whole : padRange({ from: bounds.to - recent, to: bounds.to }, 0.01)),
    [recent, whole, bounds],
  );
  const near = useApi(
    "/archives/{id}/timeline/histogram",
    { id: archiveId, ...filter, ...useTile(range), buckets: 480 },
    { keepPrevious: true },
  );
  const overall = useApi(
    "/archives/{id}/timeline/histogram",
    { id: archiveId, ...filter, ...mapped, buckets: 300 },
    { keepPrevious: true },
  );

  function onRangeChange(next: TimeRange, settled: boolean): void {
    setMoving(settled ? null : next);
    if (settled) onRange(next);
  }

  const pivot = pivotOf(range, canvas.selection);
  const zoomButton = (label: string, icon: "plus" | "minus", factor: number): ReactNode => (
    <Button
      variant="ghost"
      size="small"
      icon={icon}
      aria-label={label}
      onClick={() => onRange(zoomRange(range, factor, pivot, bounds))}
    />
  );
  const corner = useMemo(
    () => (
      <div className="flex h-[33px] items-center justify-between overflow-x-auto [scrollbar-width:none] px-2 text-xs text-muted">
        <span className="max-sm:hidden">Group by</span>
        <Segmented label="Group by" value={grouping} options={GROUPING_OPTIONS} onChange={onGrouping} />
      </div>
    ),
    [grouping, onGrouping],
  );
  return (
    <>
      <div className="flex h-7 shrink-0 border-b bg-panel">
        <div
          className="flex shrink-0 items-center border-r border-line-strong px-1"
          style={{ width: LABEL_WIDTH, maxWidth: `${100 * LABEL_SHARE}%` }}
        >
          <span className="max-sm:hidden">
            <Help />
          </span>
          <span className="ml-auto pr-1 text-xs text-muted max-sm:hidden" title="The length of time in view">
            {formatDuration(lengthOf(range))}
          </span>
          {zoomButton("Zoom out", "minus", 2)}
          {zoomButton("Zoom in", "plus", 0.5)}
          <Button variant="ghost" size="small" onClick={() => onRange(whole)}>
            Fit all
          </Button>
        </div>
        <Minimap
          whole={mapped}
          caption={recent === null ? null : `last ${formatDuration(recent)}`}
          range={range}
          histogram={overall.data}
          onRangeChange={onRangeChange}
        />
      </div>
      <ArchiveCanvas
        {...canvas}
        range={range}
        onRangeChange={onRangeChange}
        histogram={near.data}
        corner={corner}
        pageKeys
      />
    </>
  );
}
