"use client";

import type { ReactNode } from "react";
import { AddNoteButton } from "@/components/notes";
import { Button, ButtonLink, TimeText, useLinks } from "@/components/ui";
import { countOf, formatCount } from "@/lib/model/format";
import { formatTime } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import { anchorOf } from "./items";

export interface SpanBarProps {
  total: number | undefined;
  /** With a filter: how many items match it at any time. */
  matching: number | undefined;
  span: TimeRange | null;
  onShowAll(): void;
  onZoom(): void;
  onClear(): void;
}

/** Says what the table lists, and offers what can be done with a moment or range selected on the ruler. */
export function SpanBar({ total, matching, span, onShowAll, onZoom, onClear }: SpanBarProps): ReactNode {
  const links = useLinks();
  const isRange = span !== null && span.to > span.from;
  return (
    <div className="flex h-8 shrink-0 items-center gap-2 border-b bg-panel pr-1 pl-3">
      <h2 className="font-semibold whitespace-nowrap" aria-live="polite">
        {total === undefined ? "Items" : countOf(total, "item")} {isRange ? "in the selection" : "in view"}
      </h2>
      {!span && total !== undefined && matching !== undefined && matching > total && (
        <Button size="small" onClick={onShowAll}>
          Show {formatCount(matching - total)} more at other times
        </Button>
      )}
      {span ? (
        <>
          <span className="min-w-0 flex-1 truncate text-xs text-muted">
            {isRange ? "from " : "marked: "}
            <TimeText time={span.from} precision="millisecond" clockOnly />
          </span>
          {isRange && (
            <Button size="small" onClick={onZoom}>
              Zoom to selection
            </Button>
          )}
          <ButtonLink size="small" href={links.page("logs", isRange ? { ...span } : { at: formatTime(span.from) })}>
            Logs
          </ButtonLink>
          <AddNoteButton size="small" anchor={anchorOf(span)} />
          <Button variant="ghost" size="small" icon="close" aria-label="Clear the selection" onClick={onClear} />
        </>
      ) : (
        <span className="ml-auto min-w-0 truncate pr-2 text-xs text-muted">
          Drag to pan · Ctrl+wheel or W/S to zoom · drag the ruler to select or add a note
        </span>
      )}
    </div>
  );
}
