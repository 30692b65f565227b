"use client";

import { type ReactNode, useState } from "react";
import { countOf, formatCount } from "@/lib/model/format";
import { MOST_EXPORTED_LINES } from "@/lib/model/logs";
import { formatTime, type Micros } from "@/lib/model/time";
import { withQuery } from "@/lib/model/view";
import { AddNoteButton } from "../notes";
import { useArchive } from "../shell/use-archive";
import { apiUrl, Button, ButtonLink, cx, DownloadLink, Spinner, useApi, useArchiveId, useLinks, useView } from "../ui";
import { BeyondLogs } from "./beyond-logs";
import { Counts } from "./counts";
import { Histogram, rangeOf } from "./histogram";
import { LineDetails } from "./line-details";
import { LogFilters } from "./log-filters";
import { LogStream } from "./log-stream";
import { filterQuery, LOG_PARAMS, ownFilters } from "./params";

export function LogsView(): ReactNode {
  const archiveId = useArchiveId();
  const [view, setView] = useView(LOG_PARAMS);
  const links = useLinks();
  const filter = filterQuery(view);
  const summary = useApi("/archives/{id}/logs/summary", { id: archiveId, ...filter }, { keepPrevious: true });
  const revision = useArchive(archiveId).data?.revision;
  const [restarts, setRestarts] = useState(0);
  const [position, setPosition] = useState<Micros | null>(null);
  const restart = (): void => setRestarts(restarts + 1);

  function jump(to: "first" | "last" | Micros): void {
    setView({ line: null, top: null, tail: to === "last", at: typeof to === "number" ? to : null });
    restart();
  }

  const streamKey = withQuery("", { ...filter, at: view.at, tail: view.tail, restarts });
  // A link's scroll position belongs to the search that it was made with, not to the next one.
  const [firstKey] = useState(streamKey);
  const { data } = summary;
  const { from, to } = view;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <LogFilters shownRange={data?.histogram ? rangeOf(data.histogram) : undefined} />
      <div className="flex min-h-0 flex-1">
        <aside
          aria-label="Counts"
          aria-busy={summary.isFetching}
          className={cx(
            "relative w-60 shrink-0 overflow-y-auto border-r bg-panel max-md:hidden",
            summary.isPlaceholderData && "grayscale",
          )}
        >
          {data && <Counts summary={data} />}
        </aside>
        <div className="flex min-w-0 flex-1 flex-col bg-panel">
          <div className="flex shrink-0 flex-wrap items-center gap-1.5 px-3 pt-1.5">
            <p role="status" className="flex flex-1 items-center gap-2 whitespace-nowrap">
              {data && <b className="font-semibold">{countOf(data.total, "line")}</b>}
              {data && data.untimed > 0 && (
                <span className="text-muted">{formatCount(data.untimed)} without a time, listed last</span>
              )}
              {summary.isFetching && <Spinner />}
            </p>
            {from !== null && to !== null && (
              <AddNoteButton size="small" anchor={{ type: "range", from: formatTime(from), to: formatTime(to) }}>
                Note on this range
              </AddNoteButton>
            )}
            <Button size="small" onClick={() => jump("first")}>
              First
            </Button>
            <Button size="small" onClick={() => jump("last")}>
              Last
            </Button>
            <Button size="small" aria-pressed={view.wrap} onClick={() => setView({ wrap: !view.wrap })}>
              Wrap
            </Button>
            <Button
              size="small"
              aria-pressed={view.raw}
              title="Show each line as its file has it, with all prefixes"
              onClick={() => setView({ raw: !view.raw })}
            >
              Raw
            </Button>
            <ButtonLink size="small" href={links.page("patterns", ownFilters(view))}>
              Group into patterns
            </ButtonLink>
            {data && data.total > 0 && data.total <= MOST_EXPORTED_LINES ? (
              <DownloadLink size="small" href={apiUrl("/archives/{id}/logs.txt", { id: archiveId, ...filter })}>
                Save
              </DownloadLink>
            ) : (
              <span title={`Up to ${formatCount(MOST_EXPORTED_LINES)} matching lines can be saved`} className="flex">
                <Button size="small" icon="download" disabled>
                  Save
                </Button>
              </span>
            )}
          </div>
          <div className="h-[78px] shrink-0 border-b">
            {data?.histogram && (
              <Histogram
                histogram={data.histogram}
                position={position}
                onJump={jump}
                onRange={(start, end) => setView({ from: start, to: end, line: null, at: null, tail: false })}
              />
            )}
          </div>
          {data && <BeyondLogs summary={data} />}
          <LogStream
            key={`${streamKey} ${revision}`}
            top={streamKey === firstKey ? view.top : null}
            onJump={jump}
            onLost={restart}
            onPosition={setPosition}
          />
          {view.line && <LineDetails line={view.line} onClose={() => setView({ line: null })} />}
        </div>
      </div>
    </div>
  );
}
