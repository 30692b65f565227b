import { useQueries } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";
import { api, apiKey } from "@/components/ui";
import type { LaneRow, TimelineFilter, TimelineWindow, TimeRange } from "@/lib/model/timeline";
import type { LoadedLane } from "./canvas/scene";
import { tileOf } from "./canvas/viewport";

const ROWS_PER_REQUEST = 24;
/** A tile is two and a half to five views wide, so a bucket is two to four pixels. */
const TILE_BUCKETS = 1280;
const TILE_PAUSE_MS = 120;
const MOST_KEPT_LANES = 600;

/** The tile around a range. It lags a little, so that a quick zoom asks for none of the levels that it passes. */
export function useTile(range: TimeRange): TimeRange {
  const { from, to } = tileOf(range);
  const [tile, setTile] = useState({ from, to });
  useEffect(() => {
    const follow = (): void => setTile((old) => (old.from === from && old.to === to ? old : { from, to }));
    const timer = setTimeout(follow, TILE_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [from, to]);
  return tile;
}

export interface LaneMarksQuery {
  archiveId: string;
  rows: readonly LaneRow[];
  /** Positions in `rows`, and how many rows at the top are in sight besides. */
  inSight: readonly [first: number, last: number];
  pinned: number;
  tile: TimeRange;
  filter?: TimelineFilter;
}

function combine(results: { data?: TimelineWindow }[]): TimelineWindow[] {
  return results.flatMap(({ data }) => data ?? []);
}

/** The marks of the rows in and near sight. A row keeps its old marks until new ones arrive. */
export function useLaneMarks(query: LaneMarksQuery): ReadonlyMap<string, LoadedLane> {
  const { archiveId, rows, inSight, pinned, tile, filter } = query;
  const [first, last] = [Math.floor(inSight[0] / ROWS_PER_REQUEST), Math.floor((inSight[1] + 4) / ROWS_PER_REQUEST)];
  const queries = useMemo(() => {
    const ask = (own: readonly LaneRow[], filtered?: TimelineFilter) => {
      const row = own.filter(({ type }) => type !== "more").map(({ id }) => id);
      const values = { id: archiveId, ...filtered, ...tile, buckets: TILE_BUCKETS, row };
      if (row.length === 0) return [];
      return [
        {
          queryKey: apiKey("/archives/{id}/timeline/window", values),
          queryFn: ({ signal }: { signal: AbortSignal }) =>
            api("GET /archives/{id}/timeline/window", values, { signal }),
          gcTime: 30_000,
          // Comparing thousands of marks with those of the last answer would cost a frame.
          structuralSharing: false,
        },
      ];
    };
    // No filter applies to a pinned lane, which would otherwise read as "nothing happened".
    const pins = new Set(rows.slice(0, pinned).map(({ id }) => id));
    const wanted = [];
    for (let chunk = 0; chunk <= last; chunk++) {
      if (chunk < first && chunk * ROWS_PER_REQUEST >= pinned) continue;
      const own = rows.slice(chunk * ROWS_PER_REQUEST, (chunk + 1) * ROWS_PER_REQUEST);
      wanted.push(
        ...ask(own.filter(({ id }) => pins.has(id))),
        ...ask(
          own.filter(({ id }) => !pins.has(id)),
          filter,
        ),
      );
    }
    return wanted;
  }, [archiveId, rows, first, last, pinned, tile, filter]);
  const windows = useQueries({ queries, combine });

  const kept = useRef({ archiveId, lanes: new Map<string, LoadedLane>() });
  const lanes = useMemo(() => {
    const reusable = kept.current.archiveId === archiveId && kept.current.lanes.size < MOST_KEPT_LANES;
    const next = new Map(reusable ? kept.current.lanes : []);
    for (const { from, to, lanes: own } of windows) {
      for (const lane of own) next.set(lane.id, { ...lane, loaded: { from, to } });
    }
    return next;
  }, [archiveId, windows]);
  useEffect(() => {
    kept.current = { archiveId, lanes };
  }, [archiveId, lanes]);
  return lanes;
}
