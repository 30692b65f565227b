import { useMemo } from "react";
import { useApi } from "@/components/ui";
import type { LaneRow, TimelineFilter } from "@/lib/model/timeline";
import type { CanvasRow } from "./canvas/rows";
import type { DrawnChain } from "./chain";
import type { TimelineView } from "./view";

export interface Rows {
  /** Pinned lanes, then the lanes of a finding's chain, then the tree. */
  rows: CanvasRow[];
  pinned: number;
  /** Lanes that match the filter; undefined while that is being asked. */
  lanes: number | undefined;
  error: Error | null;
  retry(): void;
}

const SHORT_GROUP = 10;

/** Where a group lists few lanes, the offer of more moves into its own row. */
export function foldMore(rows: readonly LaneRow[]): CanvasRow[] {
  const folded: CanvasRow[] = [];
  let group = 0;
  for (const row of rows) {
    if (row.type === "group") group = folded.length;
    const head = folded[group];
    if (row.type === "more" && head && folded.length - group <= SHORT_GROUP) folded[group] = { ...head, more: row };
    else folded.push(row);
  }
  return folded;
}

export function useRows(
  archiveId: string,
  { group, open, closed, pin }: TimelineView,
  filter: TimelineFilter,
  chain: DrawnChain | null,
  selectedLane: string | undefined,
): Rows {
  const shown = pin.includes(selectedLane ?? "") || chain?.rows.some(({ id, step }) => id === selectedLane && !step);
  const reveal = shown ? null : selectedLane;
  const query = { ...filter, group, open, closed, pin, reveal };
  const { data, error, refetch } = useApi(
    "/archives/{id}/timeline/lanes",
    { id: archiveId, ...query },
    { keepPrevious: true },
  );
  const rows = useMemo(
    () => [...(data?.pinned ?? []), ...(chain?.rows ?? []), ...foldMore(data?.rows ?? [])],
    [data, chain],
  );
  return { rows, pinned: data?.pinned.length ?? 0, lanes: data?.lanes, error, retry: refetch };
}
