"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useCallback, useMemo } from "react";
import type { LogPattern } from "@/lib/model/api/explore";
import { countOf, formatCount, shortNode } from "@/lib/model/format";
import { param } from "@/lib/model/view";
import {
  AppLink,
  Button,
  ButtonLink,
  type Column,
  DataTable,
  EmptyState,
  MiddleText,
  Segmented,
  Spinner,
  TimeText,
  useArchiveId,
  useLinks,
  usePagedApi,
  useView,
} from "../ui";
import { barsPath } from "./histogram";
import { LogFilters } from "./log-filters";
import { LevelText } from "./log-row";
import { FILTER_PARAMS, filterQuery, lineKey, ownFilters } from "./params";
import { sourceLabel } from "./source-label";

const SORTS = [
  { value: "count", label: "Most lines" },
  { value: "rarest", label: "Fewest lines" },
  { value: "first", label: "First to appear" },
  { value: "newest", label: "Last to appear" },
] as const;

const PARAMS = {
  ...FILTER_PARAMS,
  sort: param.choice(
    SORTS.map(({ value }) => value),
    "count",
  ),
};
const SPARKLINE_HEIGHT = 24;

function Sparkline({ pattern: { sparkline, level } }: { pattern: LogPattern }): ReactNode {
  const fill =
    level === "error" || level === "fatal"
      ? "fill-critical-fill"
      : level === "warning"
        ? "fill-warning-fill"
        : "fill-info-fill";
  return (
    <svg
      role="img"
      aria-label={`Seen in ${sparkline.filter(Boolean).length} of ${sparkline.length} intervals`}
      viewBox={`0 0 ${sparkline.length || 1} ${SPARKLINE_HEIGHT}`}
      preserveAspectRatio="none"
      width="100%"
      height={SPARKLINE_HEIGHT}
      className="border-b"
    >
      <path d={barsPath(sparkline, Math.max(1, ...sparkline), SPARKLINE_HEIGHT)} className={fill} />
    </svg>
  );
}

function Sample({ pattern: { sample, sources } }: { pattern: LogPattern }): ReactNode {
  return (
    <div title={sample.text} className="-mt-0.5 truncate text-muted">
      <span className="font-sans">
        {sourceLabel(sample)}
        {sources > 1 && ` and ${formatCount(sources - 1)} more`}:
      </span>{" "}
      {sample.text.slice(sample.messageStart, sample.messageStart + 300)}
    </div>
  );
}

function Nodes({ nodes }: Pick<LogPattern, "nodes">): ReactNode {
  const [only] = nodes;
  if (!only) return <span className="text-muted">unknown</span>;
  if (nodes.length === 1) return <MiddleText text={shortNode(only.node)} />;
  return (
    <span
      title={nodes
        .slice(0, 20)
        .map(({ node, count }) => `${node}: ${formatCount(count)}`)
        .join("\n")}
    >
      {countOf(nodes.length, "node")}
    </span>
  );
}

export function PatternsView(): ReactNode {
  const [view, setView] = useView(PARAMS);
  const links = useLinks();
  const paged = usePagedApi(
    "/archives/{id}/patterns",
    { id: useArchiveId(), ...filterQuery(view), sort: view.sort, limit: 60 },
    (page) => page.patterns,
  );
  const router = useRouter();
  const hrefOf = useCallback(
    ({ id, sample }: LogPattern) => links.page("logs", { ...ownFilters(view), pattern: [id], line: lineKey(sample) }),
    [links, view],
  );
  const columns = useMemo(
    (): Column<LogPattern>[] => [
      { id: "count", header: "Lines", width: 84, align: "right", cell: ({ count }) => formatCount(count) },
      {
        id: "level",
        header: "Level",
        width: 60,
        cell: ({ level, sample }) => (
          <span className="font-mono text-xs">
            <LevelText level={level} inferred={sample.levelInferred} />
          </span>
        ),
      },
      {
        id: "template",
        header: "Pattern, and its first line",
        width: "minmax(320px, 1fr)",
        cell: (pattern) => (
          <div className="font-mono text-xs leading-5">
            <AppLink title={pattern.template} href={hrefOf(pattern)} className="block truncate py-0.5 hover:underline">
              {pattern.template || "(no constant words)"}
            </AppLink>
            <Sample pattern={pattern} />
          </div>
        ),
      },
      { id: "sparkline", header: "Over time", width: 136, cell: (pattern) => <Sparkline pattern={pattern} /> },
      {
        id: "times",
        header: "First and last",
        width: "time",
        cell: ({ first, last }) =>
          first === null ? (
            <span className="text-xs text-muted">The lines have no time</span>
          ) : (
            <div className="grid text-xs leading-5">
              <TimeText time={first} />
              <TimeText time={last} />
            </div>
          ),
      },
      { id: "nodes", header: "Nodes", width: 124, cell: ({ nodes }) => <Nodes nodes={nodes} /> },
      {
        id: "hide",
        header: "Hide",
        width: 64,
        cell: ({ id, template }) => (
          <Button
            size="small"
            aria-label={`Hide ${template}`}
            onClick={() => setView({ hide: [...view.hide, String(id)] })}
          >
            Hide
          </Button>
        ),
      },
    ],
    [hrefOf, view, setView],
  );
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <LogFilters />
      <div className="flex shrink-0 items-center gap-2 border-b bg-panel px-3 py-1.5">
        <p role="status" className="flex flex-1 items-center gap-2">
          {paged.first && (
            <span>
              <b className="font-semibold">{countOf(paged.first.total, "pattern")}</b> in{" "}
              {countOf(paged.first.lines, "line")}
            </span>
          )}
          {paged.isFetching && <Spinner />}
        </p>
        <Segmented label="Order" value={view.sort} options={SORTS} onChange={(sort) => setView({ sort })} />
        <ButtonLink href={links.page("logs", ownFilters(view))}>Show as lines</ButtonLink>
      </div>
      <DataTable
        key={view.sort}
        label="Patterns"
        columns={columns}
        rows={paged.rows}
        rowKey={({ id }) => String(id)}
        total={paged.first?.total}
        paging={paged}
        rowHeight={46}
        onSelect={(pattern) => router.push(hrefOf(pattern))}
        empty={
          <EmptyState icon="search" title="No lines match">
            Widen the time range or remove a filter.
          </EmptyState>
        }
      />
    </div>
  );
}
