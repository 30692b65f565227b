"use client";

import { type ReactNode, useCallback, useState } from "react";
import { useApi } from "@/components/ui";
import type { TimelineFilter } from "@/lib/model/timeline";
import { TimelineCanvas, type TimelineCanvasProps } from "./canvas/timeline-canvas";
import { useLaneMarks, useTile } from "./use-lane-marks";

export interface ArchiveCanvasProps extends Omit<TimelineCanvasProps, "lanes" | "onRowsInSight" | "summaryOf"> {
  archiveId: string;
  /** Keep it stable. */
  filter?: TimelineFilter;
}

/** A timeline canvas that fetches the marks of the rows in sight from one archive. */
export function ArchiveCanvas({ archiveId, filter, ...canvas }: ArchiveCanvasProps): ReactNode {
  const [inSight, setInSight] = useState<readonly [number, number]>([0, 0]);
  const onRowsInSight = useCallback((first: number, last: number) => setInSight([first, last]), []);
  const tile = useTile(canvas.range);
  const { rows, pinned = 0 } = canvas;
  const lanes = useLaneMarks({ archiveId, rows, inSight, pinned, tile, filter });
  return (
    <TimelineCanvas
      {...canvas}
      lanes={lanes}
      onRowsInSight={onRowsInSight}
      summaryOf={(mark) => <ItemSummary archiveId={archiveId} itemId={mark.id} />}
    />
  );
}

function ItemSummary({ archiveId, itemId }: { archiveId: string; itemId: string }): ReactNode {
  const { data } = useApi("/archives/{id}/timeline/items/{itemId}", { id: archiveId, itemId });
  return data && <p className="line-clamp-5 text-muted">{data.summary}</p>;
}
