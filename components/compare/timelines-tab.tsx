"use client";

import { type ReactNode, useMemo, useState } from "react";
import {
  ANCHORS,
  type Anchor,
  type Both,
  type Comparison,
  type LanePair,
  type LanePairs,
  mapBoth,
  NOT_COLLECTED,
  SIDES,
  type Side,
  sideName,
} from "@/lib/model/compare";
import { formatCount } from "@/lib/model/format";
import { MINUTE, parseTime, SECOND } from "@/lib/model/time";
import {
  type DetailedItem,
  escapeId,
  type LaneRow,
  laneRow,
  padRange,
  type TimelineSummary,
  type TimeRange,
} from "@/lib/model/timeline";
import { ArchiveCanvas } from "../timeline/archive-canvas";
import { timelinePath } from "../timeline/use-lane-marks";
import { Button, cx, EmptyState, ErrorState, Loading, Notice, SearchField, Segmented, useApi, useView } from "../ui";
import { ANCHOR_NAMES, alignmentOf, originsOf, shifted, spanOfBoth } from "./alignment";
import { COMPARE_PARAMS, ITEM_PARAM, type TabProps, WHOLE_RANGE } from "./compare-view";
import { PickedItem } from "./picked-item";
import { SideTag } from "./side-tag";

const MOST_LANES = 2000;
const NARROW_LABELS = 220;
const LAYOUTS = [
  { value: "beside", label: "Side by side" },
  { value: "stacked", label: "Stacked" },
] as const;

export function TimelinesTab({ ids, comparison }: TabProps & { comparison: Comparison }): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  const lanes = useApi<LanePairs>("/compare/lanes", { ...ids, q: view.q, limit: MOST_LANES }, { keepPrevious: true });
  const summaries = {
    a: useApi<TimelineSummary>(timelinePath(ids.a, "/summary")),
    b: useApi<TimelineSummary>(timelinePath(ids.b, "/summary")),
  };
  const items = { a: useItem(ids.a, view.itemA), b: useItem(ids.b, view.itemB) };
  const failed = [lanes, summaries.a, summaries.b].find(({ error }) => error);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  if (!lanes.data || !summaries.a.data || !summaries.b.data) return <Loading />;

  const known = { a: summaries.a.data, b: summaries.b.data };
  const picked = { a: view.anchorA, b: view.anchorB };
  const { anchor, origins } = alignmentOf(view.align, comparison, picked);
  const bounds = spanOfBoth(
    mapBoth(known, (summary) => summary.bounds),
    origins,
  );
  if (!bounds) return <EmptyState title="No timelines">Nothing in either archive has a time.</EmptyState>;
  const fitted =
    spanOfBoth(
      mapBoth(known, (summary) => summary.focus),
      origins,
    ) ?? bounds;
  const { offsetFrom: from, offsetTo: to } = view;
  const range = from !== null && to !== null && from < to ? { from, to } : fitted;

  function alignOnItems(): void {
    const starts = mapBoth(items, (item) => parseTime(item.data?.start));
    const lengths = SIDES.map((side) => (parseTime(items[side].data?.end) ?? 0) - (starts[side] ?? 0));
    const around = padRange({ from: 0, to: Math.max(...lengths, 0) || MINUTE }, 0.5, 15 * SECOND);
    setView({ align: "item", anchorA: starts.a, anchorB: starts.b, offsetFrom: around.from, offsetTo: around.to });
  }
  const lacking = (choice: Anchor): string[] =>
    SIDES.filter((side) => originsOf(choice, comparison, picked)[side] === null).map(sideName);
  const { pairs, total } = lanes.data;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <SearchField label="Filter lanes" value={view.q} onChange={(q) => setView({ q }, "gesture")} className="w-52" />
        <label className="flex items-center gap-1.5">
          Align on
          <select
            className="field"
            value={anchor}
            onChange={({ target }) => setView({ align: target.value as Anchor, ...WHOLE_RANGE })}
          >
            {ANCHORS.map((choice) => (
              <option key={choice} value={choice} disabled={lacking(choice).length > 0}>
                {ANCHOR_NAMES[choice]}
                {lacking(choice).length > 0 && ` (none in ${lacking(choice).join(" or ")})`}
              </option>
            ))}
          </select>
        </label>
        <Button icon="clock" disabled={!items.a.data || !items.b.data} onClick={alignOnItems}>
          Align on the selected items
        </Button>
        {!(view.itemA && view.itemB) && <span className="text-xs text-muted">Click an item on each side first.</span>}
        <span className="ml-auto text-muted">
          {total > pairs.length && `${formatCount(pairs.length)} of ${formatCount(total)} lanes`}
        </span>
        <Button onClick={() => setView(WHOLE_RANGE)}>Fit</Button>
        <Segmented
          label="Layout"
          value={view.stacked ? "stacked" : "beside"}
          options={LAYOUTS}
          onChange={(layout) => setView({ stacked: layout === "stacked" })}
        />
      </div>
      {view.align && view.align !== anchor && (
        <Notice tone="warning" className="border-b">
          “{ANCHOR_NAMES[view.align]}” is not known in {lacking(view.align).join(" or ")}, so the timelines are aligned
          on “{ANCHOR_NAMES[anchor]}”.
        </Notice>
      )}
      {pairs.length === 0 ? (
        <EmptyState title={view.q ? "No lane matches" : "No operators, nodes or pods to pair"} />
      ) : (
        <LinkedCanvases
          ids={ids}
          pairs={pairs}
          summaries={known}
          origins={origins}
          relative={anchor !== "clock"}
          range={range}
          bounds={bounds}
        />
      )}
      {(view.itemA || view.itemB) && (
        <div className="grid h-36 shrink-0 grid-cols-2 border-t border-line-strong bg-panel">
          {SIDES.map((side) => (
            <PickedItem
              key={side}
              side={side}
              archiveId={ids[side]}
              query={view[ITEM_PARAM[side]] ? items[side] : null}
              onClear={() => setView({ [ITEM_PARAM[side]]: null })}
            />
          ))}
        </div>
      )}
    </>
  );
}

function useItem(archiveId: string, itemId: string | null): ReturnType<typeof useApi<DetailedItem>> {
  return useApi<DetailedItem>(itemId === null ? null : timelinePath(archiveId, `/items/${encodeURIComponent(itemId)}`));
}

interface LinkedCanvasesProps extends TabProps {
  pairs: LanePair[];
  summaries: Both<TimelineSummary>;
  origins: Both<number>;
  relative: boolean;
  /** Both in offsets from the origins. */
  range: TimeRange;
  bounds: TimeRange;
}

function LinkedCanvases({ ids, pairs, summaries, origins, relative, range, bounds }: LinkedCanvasesProps): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  // The address bar gets a range only when its gesture has ended.
  const [moving, setMoving] = useState<TimeRange | null>(null);
  const [scroll, setScroll] = useState<{ top: number; by: Side } | null>(null);
  const rows = useMemo(
    () => ({ a: pairs.map((pair) => rowOf(pair, "a")), b: pairs.map((pair) => rowOf(pair, "b")) }),
    [pairs],
  );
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

/** A side without the object keeps an empty row, so that pairs stay level. */
function rowOf({ id, label, objects, failing, collected }: LanePair, side: Side): LaneRow {
  const object = objects[side];
  if (object) return { ...laneRow(object), failing: failing[side] };
  const absent = laneRow({ kind: "Unpaired", namespace: null, name: escapeId(id) });
  return { ...absent, object: null, label: `(${collected[side] ? "no counterpart" : NOT_COLLECTED})`, detail: label };
}
