"use client";

import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { LogPage } from "@/lib/model/api/explore";
import { formatTime, type Micros } from "@/lib/model/time";
import type { Query, View } from "@/lib/model/view";
import { wallClock, zoneLabel } from "@/lib/model/zone";
import { ApiError, api, EmptyState, ErrorState, Loading, useArchiveId, useView } from "../ui";
import { arrangeLines } from "./arrange-lines";
import { LineScroller } from "./line-scroller";
import { LogRow } from "./log-row";
import { useNotedLines } from "./noted-lines";
import { filterQuery, type LineRef, LOG_PARAMS, lineKey } from "./params";
import { seriesColor } from "./source-label";
import { useFollowSelection, useLineWindow } from "./use-line-window";
import { useScrollAddress } from "./use-scroll-address";

type LogView = View<typeof LOG_PARAMS>;

export interface LogStreamProps {
  /** The line to open on, unless one is selected. */
  top: LineRef | null;
  onJump(end: "first" | "last"): void;
  onLost(): void;
  onPosition(time: Micros | null): void;
}

const PAGE = { limit: 200, maxLength: 2000, highlight: true };

function startOf({ line, at, tail }: LogView): Query {
  if (line) return { startPath: line.path, startLine: line.line };
  return tail ? { tail } : { start: at === null ? null : formatTime(at) };
}

async function loadPage(
  id: string,
  view: LogView,
  cursor: string | null,
  signal: AbortSignal,
): Promise<LogPage & { atEnd?: boolean }> {
  const ask = (where: Query): Promise<LogPage> =>
    api("GET /archives/{id}/logs", { id, ...filterQuery(view), ...PAGE, ...where }, { signal });
  if (cursor) return ask({ cursor });
  const page = await ask(startOf(view)).catch((error: unknown) => {
    // A link to a line that is not there still opens the logs.
    if (view.line && error instanceof ApiError && error.status === 404) return ask({});
    throw error;
  });
  return page.lines.length === 0 && page.total > 0 ? { ...(await ask({ tail: true })), atEnd: true } : page;
}

function hidesLines({
  q,
  exclude,
  level,
  levels,
  severity,
  pattern,
  hide,
  user,
  verb,
  resource,
  status,
}: LogView): boolean {
  return (
    level !== "debug" ||
    [q, exclude, levels, severity, pattern, hide, user, verb, resource, status].some((values) => values.length > 0)
  );
}

function headingOf(time: Micros | null, zone: string): string {
  return time === null ? "Lines without a time" : `${wallClock(time, zone).slice(0, 10)} ${zoneLabel(time, zone)}`;
}

/** The merged lines for the filters that were in the address when it mounted. */
export function LogStream({ top, onJump, onLost, onPosition }: LogStreamProps): ReactNode {
  const id = useArchiveId();
  const [view, setView] = useView(LOG_PARAMS);
  const notedKeys = useNotedLines();
  const source = useLineWindow((cursor, signal) => loadPage(id, { ...view, line: view.line ?? top }, cursor, signal));
  const filtered = hidesLines(view);
  const rows = useMemo(() => arrangeLines(source.lines, filtered), [source.lines, filtered]);
  const keys = useMemo(() => rows.map(({ line }) => lineKey(line)), [rows]);
  const headings = useMemo(() => rows.map(({ time }) => headingOf(time, view.tz)), [rows, view.tz]);
  const [opens] = useState(view.line ? "selected" : top ? "top" : view.tail ? "end" : "start");
  // In order of appearance, so that the first few sources never share a colour.
  const [colors] = useState(() => new Map<number, string>());
  for (const { line } of rows) if (!colors.has(line.source)) colors.set(line.source, seriesColor(colors.size));

  const selectedKey = view.line && lineKey(view.line);
  useFollowSelection(selectedKey, keys, onLost);

  const [topRow, setTopRow] = useState<string | null>(null);
  const topTime = rows[keys.indexOf(topRow ?? "")]?.time ?? null;
  useEffect(() => onPosition(topTime), [topTime, onPosition]);
  const scrolled = selectedKey === null && (source.more.previous || topRow !== keys[0]);
  useScrollAddress(scrolled ? topRow : null, opens === "top");

  const { opening } = source;
  if (!opening)
    return source.error ? (
      <ErrorState title="This search failed" error={source.error} onRetry={source.retry} />
    ) : (
      <Loading label="Searching…" />
    );
  if (opening.total === 0) {
    return (
      <EmptyState icon="search" title="No lines match">
        Widen the time range or remove a filter. The counts by node show where logs were searched.
      </EmptyState>
    );
  }
  const openingLine = opening.lines.at(opens === "end" || opening.atEnd ? -1 : 0);
  return (
    <>
      <p className="shrink-0 border-b bg-sunken px-3 text-xs leading-5 text-muted">
        {headings[Math.max(0, keys.indexOf(topRow ?? ""))]}
      </p>
      <LineScroller
        label="Log lines"
        source={source}
        keys={keys}
        selectedKey={selectedKey}
        openAt={openingLine ? lineKey(openingLine) : null}
        wrap={view.wrap}
        onSelect={(key, stepping) =>
          setView({ line: LOG_PARAMS.line.read(key ? [key] : []) }, stepping ? "gesture" : "push")
        }
        onJump={onJump}
        openAtTop={opens === "top"}
        onTopRow={setTopRow}
      >
        {rows.map((row, position) => {
          const key = keys[position] as string;
          const heading = headings[position] ?? null;
          return (
            <LogRow
              key={key}
              {...row}
              heading={position === 0 || heading === headings[position - 1] ? null : heading}
              zone={view.tz}
              color={colors.get(row.line.source) ?? ""}
              selected={key === selectedKey}
              noted={notedKeys.has(key)}
              raw={view.raw}
              wrap={view.wrap}
              filtered={filtered}
            />
          );
        })}
      </LineScroller>
    </>
  );
}
