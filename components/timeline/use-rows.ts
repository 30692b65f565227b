import { useMemo } from "react";
import { useApi } from "@/components/ui";
import type { LaneRow, LaneTree, TimelineFilter } from "@/lib/model/timeline";
import type { DrawnChain } from "./chain";
import { timelinePath } from "./use-lane-marks";
import type { TimelineView } from "./view";

export interface Rows {
  /** Pinned lanes, then the lanes of a finding's chain, then the tree. */
  rows: LaneRow[];
  pinned: number;
  /** Lanes that match the filter; undefined while that is being asked. */
  lanes: number | undefined;
  error: Error | null;
}

export function useRows(
  archiveId: string,
  { group, open, closed, pin }: TimelineView,
  filter: TimelineFilter,
  chain: DrawnChain | null,
  selectedLane: string | undefined,
): Rows {
  const reveal = chain?.rows.some(({ id }) => id === selectedLane) ? null : selectedLane;
  const query = { ...filter, group, open, closed, pin, reveal };
  const { data, error } = useApi<LaneTree>(timelinePath(archiveId, "/lanes"), query, { keepPrevious: true });
  const rows = useMemo(() => [...(data?.pinned ?? []), ...(chain?.rows ?? []), ...(data?.rows ?? [])], [data, chain]);
  return { rows, pinned: data?.pinned.length ?? 0, lanes: data?.lanes, error };
}
