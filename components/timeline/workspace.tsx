"use client";

import { type ReactNode, useCallback, useMemo } from "react";
import { useFindings } from "@/components/findings/use-findings";
import { NoteList, useNotes } from "@/components/notes";
import { Button, cx, ErrorState, FilterBar, Notice, useApi, usePagedApi, useView } from "@/components/ui";
import { toggled } from "@/lib/model/collections";
import { type Micros, SECOND } from "@/lib/model/time";
import {
  type DetailedItem,
  type Grouping,
  type LaneRow,
  overlaps,
  padRange,
  type TimelineFilter,
  type TimeRange,
  trackId,
} from "@/lib/model/timeline";
import { readView } from "@/lib/model/view";
import { BottomPanel } from "./bottom-panel";
import { centreOn, clampRange } from "./canvas/viewport";
import { drawChain } from "./chain";
import { ItemDetails } from "./details/item-details";
import { StepDetails } from "./details/step-details";
import { useNearbyLimit } from "./details/use-nearby-limit";
import { FindingBar } from "./finding-bar";
import { ItemTable } from "./item-table";
import { itemRange, noteMarks } from "./items";
import { SpanBar } from "./span-bar";
import { Stage } from "./stage";
import { useRows } from "./use-rows";
import { afterToggle, filterOf, orderOf, rangeOf, spanOf, TIMELINE_PARAMS, type TimelineView } from "./view";

export interface WorkspaceProps {
  archiveId: string;
  bounds: TimeRange;
  focus: TimeRange;
  collectedAt: Micros | null;
  kinds: readonly string[];
}

const FILTERS = ["text", "time", "node", "namespace", "kind", "severity"] as const;
const NO_SPAN = { spanFrom: null, spanTo: null };
const NO_SELECTION = { item: null, step: null, tab: "evidence" } as const;
const PAGE_ITEMS = 100;

/** For callbacks that must keep their identity, so that a frame renders no row's label again. */
function currentView(): TimelineView {
  return readView(location.search, TIMELINE_PARAMS);
}

function focusTable(): void {
  document.querySelector<HTMLElement>("main [role=grid]")?.focus();
}

/** The filters, the lanes, the table and the details, all showing what the address says. */
export function Workspace({ archiveId, bounds, focus, collectedAt, kinds }: WorkspaceProps): ReactNode {
  const [view, setView] = useView(TIMELINE_PARAMS);
  const filterText = JSON.stringify(filterOf(view));
  const filter = useMemo(() => JSON.parse(filterText) as TimelineFilter, [filterText]);

  const findings = useFindings(archiveId).data?.findings;
  const finding = findings?.find(({ id }) => id === view.finding);
  const chain = useMemo(() => (finding ? drawChain(finding, collectedAt) : null), [finding, collectedAt]);
  const position = view.item === null ? (view.step ?? 0) - 1 : -1;
  const [link, step] = [finding?.chain[position], chain?.steps[position]];
  const ofItem = view.item === null ? null : { id: archiveId, itemId: view.item };
  const itemQuery = useApi("/archives/{id}/timeline/items/{itemId}", ofItem, { keepPrevious: true });
  const { limit, isWhole, showAll: showAllNearby } = useNearbyLimit(view.item);
  const related = useApi("/archives/{id}/timeline/items/{itemId}/related", ofItem && { ...ofItem, ...filter, limit }, {
    keepPrevious: isWhole,
  });
  // The last item stays on the canvas while the next loads, so that the lanes hold still.
  const item = ofItem === null ? undefined : itemQuery.data;
  const selection = useMemo(
    () => item && { ...itemRange(item, collectedAt), rows: [item.lane, trackId(item.lane, item.track)] },
    [item, collectedAt],
  );

  const closeUp = (range: TimeRange): TimeRange =>
    clampRange(padRange(range, 0.15, range.to > range.from ? 0 : 10 * SECOND), bounds);
  const opening = chain?.whole ?? focus;
  const range = rangeOf(view, bounds, selection && !overlaps(selection, opening) ? closeUp(selection) : opening);
  const { spanFrom, spanTo } = view;
  const span = useMemo(() => spanOf({ spanFrom, spanTo }), [spanFrom, spanTo]);
  const listed = span && span.to > span.from ? span : range;
  const [sort, order] = [view.sort, orderOf(view)];
  const items = usePagedApi(
    "/archives/{id}/timeline",
    { id: archiveId, ...filter, ...listed, sort, order, limit: PAGE_ITEMS },
    (page) => page.items,
  );
  const filtered = Object.values(filter).some((value) => value.length > 0);
  const matching = useApi("/archives/{id}/timeline", filtered ? { id: archiveId, ...filter, limit: 1 } : null);
  const { rows, pinned, lanes, error, retry } = useRows(archiveId, view, filter, chain, item?.lane);
  const { notes } = useNotes(archiveId);
  const flags = useMemo(() => noteMarks(notes), [notes]);
  const notesHere = notes.filter(({ id }) => span && flags.some((flag) => flag.id === id && overlaps(flag, span)));

  const onToggle = useCallback((row: LaneRow) => setView(afterToggle(currentView(), row)), [setView]);
  const onPin = useCallback((row: LaneRow) => setView({ pin: toggled(currentView().pin, row.id) }), [setView]);
  const onSelectStep = useCallback((number: number) => setView({ ...NO_SELECTION, step: number }), [setView]);
  const onGrouping = useCallback((group: Grouping) => setView({ group, open: [], closed: [] }), [setView]);

  function select(chosen: DetailedItem | null | undefined, mode: "push" | "gesture" = "push"): void {
    if (!chosen) return;
    const own = itemRange(chosen, collectedAt);
    setView({ ...NO_SELECTION, item: chosen.id, ...(overlaps(own, range) ? {} : centreOn(range, own.from)) }, mode);
  }

  const selected = step?.range ?? selection;
  const showAll = (): void => setView(padRange(bounds, 0.01, SECOND));
  const drawer = {
    onSelect: select,
    onZoom: () => selected && setView(closeUp(selected)),
    onClose: () => setView(NO_SELECTION),
  };
  const hasDetails = view.item !== null || step !== undefined;

  function fit(): void {
    const chosen = span && span.to > span.from ? span : selected;
    if (chosen) setView(closeUp(chosen));
    else showAll();
  }

  /** Along the selected lane or chain; with nothing selected, to the chain's root or the table's first item. */
  function stepThrough(direction: -1 | 1): void {
    const next = chain?.steps[step ? position + direction : 0];
    if (item) select(related.data?.[direction < 0 ? "previous" : "next"], "gesture");
    else if (next) setView({ ...NO_SELECTION, step: next.number }, "gesture");
    else if (!step) select(items.rows[0], "gesture");
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <button
        type="button"
        onClick={focusTable}
        className="sr-only z-50 bg-panel focus:not-sr-only focus:absolute focus:p-3"
      >
        Skip to the table of items
      </button>
      <FilterBar show={FILTERS} kinds={kinds} unsetRange="Opening range" shownRange={range}>
        {view.lane.length > 0 && (
          <Button icon="close" aria-pressed title={view.lane.join(", ")} onClick={() => setView({ lane: [] })}>
            Only the linked {view.lane.length === 1 ? "lane" : "lanes"}
          </Button>
        )}
      </FilterBar>
      <FindingBar findings={findings} chain={chain} />
      {error && <ErrorState title="The lanes could not be loaded" error={error} onRetry={retry} />}
      {lanes === 0 && (
        <Notice tone="neutral" className="border-b">
          No lane has an item that matches these filters.
          {view.q && ` The text “${view.q}” filters every view until you clear it; log lines are under Logs.`}
        </Notice>
      )}
      {!error && (
        <Stage
          archiveId={archiveId}
          filter={filter}
          rows={rows}
          pinned={pinned}
          pins={view.pin}
          range={range}
          bounds={bounds}
          collectedAt={collectedAt}
          span={span}
          selection={selection}
          selectedId={view.item}
          revealRows={selection?.rows}
          selectedStep={step?.number}
          onSelectStep={onSelectStep}
          notes={flags}
          grouping={view.group}
          onGrouping={onGrouping}
          onToggle={onToggle}
          onPin={onPin}
          onRange={(next) => setView(next, "gesture")}
          onSelect={(mark) => setView({ ...NO_SELECTION, item: mark?.id ?? null })}
          onSpan={({ from, to }) => setView({ spanFrom: from, spanTo: to > from ? to : null })}
          onFit={fit}
          onLeave={focusTable}
          onStep={stepThrough}
          onClear={() => setView({ ...NO_SELECTION, ...NO_SPAN })}
        />
      )}
      <BottomPanel initial={hasDetails ? 40 : 28}>
        <div className={cx("flex min-w-0 flex-1 flex-col", hasDetails && "max-md:hidden")}>
          <SpanBar
            total={items.first?.total}
            matching={filtered ? matching.data?.total : undefined}
            span={span}
            onShowAll={showAll}
            onZoom={() => span && setView({ ...closeUp(span), ...NO_SPAN })}
            onClear={() => setView(NO_SPAN)}
          />
          {notesHere.length > 0 && (
            <div className="max-h-[45%] shrink-0 overflow-y-auto border-b bg-panel p-2">
              <NoteList notes={notesHere} />
            </div>
          )}
          <ItemTable
            items={items}
            collectedAt={collectedAt}
            narrow={hasDetails}
            sort={{ id: sort, desc: order === "desc" }}
            onSort={({ id, desc }) => setView({ sort: TIMELINE_PARAMS.sort.read([id]), order: desc ? "desc" : "asc" })}
            selectedId={view.item}
            onSelect={select}
          />
        </div>
        {view.item !== null && (
          <ItemDetails
            item={{ ...itemQuery, data: itemQuery.isPlaceholderData ? undefined : item }}
            nearby={related}
            onShowAll={showAllNearby}
            collectedAt={collectedAt}
            {...drawer}
          />
        )}
        {link && step && <StepDetails key={step.number} archiveId={archiveId} link={link} step={step} {...drawer} />}
      </BottomPanel>
    </div>
  );
}
