"use client";

import { type ReactNode, useMemo, useState } from "react";
import { type Both, type LanePair, NOT_COLLECTED, SIDES, type Side, sideName } from "@/lib/model/compare";
import {
  escapeId,
  type LaneRow,
  laneRow,
  type RelatedItems,
  type TimelineSummary,
  type TimeRange,
} from "@/lib/model/timeline";
import { ArchiveCanvas } from "../timeline/archive-canvas";
import { cx, useApi, useView } from "../ui";
import { shifted } from "./alignment";
import { COMPARE_PARAMS, ITEM_PARAM, type TabProps, WHOLE_RANGE } from "./compare-view";
import { SideTag } from "./side-tag";

const NARROW_LABELS = 220;

interface LinkedCanvasesProps extends TabProps {
  pairs: readonly LanePair[];
  summaries: Both<TimelineSummary>;
  origins: Both<number>;
  relative: boolean;
  /** The lane of each side's picked item. */
  picked: Both<string | null>;
  /** Both in offsets from the origins. */
  range: TimeRange;
  bounds: TimeRange;
}

export function LinkedCanvases({
  ids,
  pairs,
  summaries,
  origins,
  relative,
  picked,
  range,
  bounds,
}: LinkedCanvasesProps): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  // The address bar gets a range only when its gesture has ended.
  const [moving, setMoving] = useState<TimeRange | null>(null);
  const [scroll, setScroll] = useState<{ top: number; by: Side } | null>(null);
  const rows = useMemo(
    () => ({ a: pairs.map((pair) => rowOf(pair, "a")), b: pairs.map((pair) => rowOf(pair, "b")) }),
    [pairs],
  );
  const related = { a: useRelated(ids.a, view.itemA), b: useRelated(ids.b, view.itemB) };
  function step(side: Side, direction: -1 | 1): void {
    const item = related[side]?.[direction < 0 ? "previous" : "next"];
    if (item) setView({ [ITEM_PARAM[side]]: item.id }, "gesture");
  }
  function move(offsets: TimeRange, settled: boolean): void {
    if (settled) setView({ offsetFrom: Math.round(offsets.from), offsetTo: Math.round(offsets.to) }, "gesture");
    setMoving(settled ? null : offsets);
  }
  return (
    <div className={cx("grid min-h-0 flex-1 gap-px bg-line-strong", view.stacked ? "grid-rows-2" : "grid-cols-2")}>
      {SIDES.map((side) => (
        <div key={side} className="relative flex min-h-0 min-w-0 flex-col">
          <ArchiveCanvas
            archiveId={ids[side]}
            label={`Timeline of ${sideName(side)}`}
            rows={rows[side]}
            labelWidth={view.stacked ? undefined : NARROW_LABELS}
            range={shifted(moving ?? range, origins[side])}
            bounds={shifted(bounds, origins[side])}
            origin={relative ? origins[side] : null}
            collectedAt={summaries[side].collectedAt}
            onRangeChange={(next, settled) => move(shifted(next, -origins[side]), settled)}
            onFit={() => setView(WHOLE_RANGE)}
            selectedId={view[ITEM_PARAM[side]]}
            onSelect={(mark) => setView({ [ITEM_PARAM[side]]: mark?.id ?? null })}
            revealRows={[picked[side] ?? ""]}
            onStep={(direction) => step(side, direction)}
            onClear={() => setView({ [ITEM_PARAM[side]]: null })}
            scrollTop={scroll && scroll.by !== side ? scroll.top : undefined}
            // The follower's own scroll event must not pull the leader back.
            onScroll={(top) => setScroll((last) => (last?.top === top ? last : { top, by: side }))}
          />
          <span className="pointer-events-none absolute top-px left-1 flex">
            <SideTag side={side} />
          </span>
        </div>
      ))}
    </div>
  );
}

function useRelated(archiveId: string, itemId: string | null): RelatedItems | undefined {
  return useApi("/archives/{id}/timeline/items/{itemId}/related", itemId ? { id: archiveId, itemId } : null).data;
}

/** A side without the object keeps an empty row, so that pairs stay level. */
function rowOf({ id, label, objects, failing, collected }: LanePair, side: Side): LaneRow {
  const object = objects[side];
  if (object) return { ...laneRow(object), failing: failing[side] };
  const absent = laneRow({ kind: "Unpaired", namespace: null, name: escapeId(id) });
  return { ...absent, object: null, label: `(${collected[side] ? "no counterpart" : NOT_COLLECTED})`, detail: label };
}
