"use client";

import { type ReactNode, useMemo, useState } from "react";
import type { ObjectRef } from "@/lib/model/contract";
import { MINUTE, parseTime } from "@/lib/model/time";
import { laneId, padRange, type TimeRange } from "@/lib/model/timeline";
import { ArchiveCanvas } from "../timeline/archive-canvas";
import { heightFor } from "../timeline/canvas/timeline-canvas";
import { AppLink, ErrorNotice, EvidenceLine, Panel, TimeText, useApi, useArchiveId, useLinks, useView } from "../ui";
import { OBJECT_PARAMS } from "./params";

const MOST_ROWS_IN_SIGHT = 5;

/** The object's own lane of the timeline, track by track. Nothing for an object that has no history. */
export function LanePanel({ object }: { object: ObjectRef }): ReactNode {
  const archiveId = useArchiveId();
  const links = useLinks();
  const [view, setView] = useView(OBJECT_PARAMS);
  const [dragged, setDragged] = useState<TimeRange | null>(null);
  const lane = laneId(object);
  const summary = useApi("/archives/{id}/timeline/summary", { id: archiveId });
  const earliest = useApi("/archives/{id}/timeline", { id: archiveId, lane, limit: 1 });
  const tree = useApi("/archives/{id}/timeline/lanes", { id: archiveId, lane, open: lane, reveal: lane });
  const selected = useApi(
    "/archives/{id}/timeline/items/{itemId}",
    view.item ? { id: archiveId, itemId: view.item } : null,
  ).data;
  const rows = useMemo(
    () =>
      (tree.data?.rows ?? [])
        .filter(({ parent }) => parent === lane)
        .map((row) => ({ ...row, depth: 0, object: null }))
        // Only a few tracks are in sight, and the failing container must be among them.
        .sort((a, b) => Number(b.failing !== null) - Number(a.failing !== null)),
    [tree.data, lane],
  );
  const bounds = summary.data?.bounds;
  const start = parseTime(earliest.data?.items[0]?.start);
  if (!bounds || start === null || rows.length === 0)
    return <ErrorNotice error={summary.error ?? earliest.error ?? tree.error} />;

  const life = padRange({ from: start, to: bounds.to }, 0.02, MINUTE);
  const range =
    dragged ??
    (view.from !== null && view.to !== null && view.from < view.to ? { from: view.from, to: view.to } : life);
  return (
    <Panel
      title="Timeline"
      flush
      className="overflow-hidden"
      aside={
        <AppLink href={links.fresh("timeline", { ...range, pin: lane, item: view.item })}>
          Among the other lanes
        </AppLink>
      }
    >
      <ArchiveCanvas
        archiveId={archiveId}
        label={`Timeline of ${object.name}`}
        rows={rows}
        range={range}
        bounds={bounds}
        labelWidth={220}
        height={heightFor(Math.min(rows.length, MOST_ROWS_IN_SIGHT + 0.5))}
        selectedId={view.item}
        onSelect={(mark) => setView({ item: mark?.id ?? null })}
        onFit={() => setView({ from: null, to: null })}
        onRangeChange={(next, settled) => {
          setDragged(settled ? null : next);
          if (settled) setView(next, "gesture");
        }}
      />
      {selected && (
        <div className="flex flex-col gap-1.5 border-t p-3">
          <p className="line-clamp-4 wrap-anywhere">
            <TimeText time={selected.start} /> {selected.summary}
          </p>
          {selected.evidence.map((evidence) => (
            <EvidenceLine key={`${evidence.path}:${evidence.line}`} evidence={evidence} />
          ))}
        </div>
      )}
    </Panel>
  );
}
