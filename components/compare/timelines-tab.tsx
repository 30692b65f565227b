"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { ANCHORS, type Anchor, type Comparison, mapBoth, SIDES, sideName } from "@/lib/model/compare";
import { formatCount } from "@/lib/model/format";
import { MINUTE, parseTime, SECOND } from "@/lib/model/time";
import { type DetailedItem, padRange } from "@/lib/model/timeline";
import { Button, EmptyState, ErrorState, Loading, Notice, SearchField, Segmented, useApi, useView } from "../ui";
import { ANCHOR_NAMES, alignmentOf, originsOf, spanOfBoth } from "./alignment";
import { COMPARE_PARAMS, ITEM_PARAM, type TabProps, WHOLE_RANGE } from "./compare-view";
import { withFacing } from "./facing";
import { ItemFinder } from "./item-finder";
import { LinkedCanvases } from "./linked-canvases";
import { PickedItem } from "./picked-item";

const MOST_LANES = 2000;
const LAYOUTS = [
  { value: "beside", label: "Side by side" },
  { value: "stacked", label: "Stacked" },
] as const;

export function TimelinesTab({ ids, comparison }: TabProps & { comparison: Comparison }): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  const lanes = useApi("/compare/lanes", { ...ids, q: view.q, limit: MOST_LANES }, { keepPrevious: true });
  const summaries = {
    a: useApi("/archives/{id}/timeline/summary", { id: ids.a }),
    b: useApi("/archives/{id}/timeline/summary", { id: ids.b }),
  };
  const items = { a: useItem(ids.a, view.itemA), b: useItem(ids.b, view.itemB) };
  const { align, anchorA, anchorB, laneA, laneB } = view;
  const pairs = useMemo(() => {
    const listed = lanes.data?.pairs ?? [];
    return align === "item" && laneA && laneB ? withFacing(listed, { a: laneA, b: laneB }) : listed;
  }, [lanes.data, align, laneA, laneB]);
  const failed = [lanes, summaries.a, summaries.b].find(({ error }) => error);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  if (!lanes.data || !summaries.a.data || !summaries.b.data) return <Loading />;

  const known = { a: summaries.a.data, b: summaries.b.data };
  const picked = { a: anchorA, b: anchorB };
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

  const pickedLanes = mapBoth(items, ({ data }) => data?.lane ?? null);
  function alignOnItems(): void {
    const starts = mapBoth(items, (item) => parseTime(item.data?.start));
    const lengths = SIDES.map((side) => (parseTime(items[side].data?.end) ?? 0) - (starts[side] ?? 0));
    const around = padRange({ from: 0, to: Math.max(...lengths, 0) || MINUTE }, 0.5, 15 * SECOND);
    setView({
      align: "item",
      anchorA: starts.a,
      anchorB: starts.b,
      laneA: pickedLanes.a,
      laneB: pickedLanes.b,
      offsetFrom: around.from,
      offsetTo: around.to,
    });
  }
  const lacking = (choice: Anchor): string[] =>
    SIDES.filter((side) => originsOf(choice, comparison, picked)[side] === null).map(sideName);
  const { total } = lanes.data;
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
        {SIDES.map((side) => (
          <ItemFinder
            key={side}
            side={side}
            archiveId={ids[side]}
            onPick={({ id }) => setView({ [ITEM_PARAM[side]]: id })}
          />
        ))}
        <Button icon="clock" disabled={!items.a.data || !items.b.data} onClick={alignOnItems}>
          Align on the picked items
        </Button>
        <span className="ml-auto text-muted">
          {total > MOST_LANES && `${formatCount(MOST_LANES)} of ${formatCount(total)} lanes`}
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
          picked={pickedLanes}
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

function useItem(archiveId: string, itemId: string | null): UseQueryResult<DetailedItem, Error> {
  return useApi("/archives/{id}/timeline/items/{itemId}", itemId !== null ? { id: archiveId, itemId } : null);
}
