"use client";

import { type ReactNode, useMemo } from "react";
import { countOf, formatCount } from "@/lib/model/format";
import type { TimeRange } from "@/lib/model/timeline";
import { param } from "@/lib/model/view";
import { type Column, DataTable, FileLink, MiddleText, Panel, SearchField, TimeText, useView } from "../ui";
import { type Source, SpanBar } from "./span-bar";

const PARAMS = { find: param.text() };

function describe({ kind, run, excerpt, historic }: Source): string {
  return [kind, run !== "current" && run, excerpt && "excerpt", historic && "older snapshot"]
    .filter(Boolean)
    .join(", ");
}

function timeColumn(id: "first" | "last", header: string): Column<Source> {
  return {
    id,
    header,
    width: "time",
    sortValue: (source) => source[id],
    cell: (source) => source[id] !== null && <TimeText time={source[id]} />,
  };
}

/** Every log, with the time that it covers. */
export function SourcesPanel({ sources, whole }: { sources: readonly Source[]; whole: TimeRange | null }): ReactNode {
  const [{ find }, setView] = useView(PARAMS);
  const rows = useMemo(
    () =>
      sources.filter((source) =>
        `${source.path} ${source.node ?? ""} ${describe(source)}`.toLowerCase().includes(find.toLowerCase()),
      ),
    [sources, find],
  );
  const columns = useMemo(
    (): Column<Source>[] => [
      {
        id: "path",
        header: "File",
        width: "minmax(280px, 3fr)",
        sortValue: ({ path }) => path,
        cell: ({ path, firstLine }) => <FileLink path={path} line={firstLine > 1 ? firstLine : null} />,
      },
      {
        id: "kind",
        header: "Kind",
        width: 140,
        sortValue: describe,
        cell: (source) => <span title={describe(source)}>{describe(source)}</span>,
      },
      {
        id: "node",
        header: "Node",
        width: "minmax(132px, 1fr)",
        sortValue: ({ node }) => node,
        cell: ({ node }) => node && <MiddleText text={node} />,
      },
      {
        id: "lines",
        header: "Lines",
        width: 84,
        align: "right",
        sortValue: ({ lines }) => lines,
        cell: ({ lines }) => formatCount(lines),
      },
      timeColumn("first", "First line"),
      timeColumn("last", "Last line"),
      {
        id: "span",
        header: "Time covered",
        width: 108,
        cell: (source) => <SpanBar sources={[source]} whole={whole} />,
      },
    ],
    [whole],
  );
  return (
    <Panel
      flush
      title="Log sources"
      className="overflow-hidden"
      aside={
        <>
          {countOf(rows.length, "source")}
          <SearchField
            label="Find a source"
            className="w-64"
            value={find}
            onChange={(text) => setView({ find: text }, "gesture")}
          />
        </>
      }
    >
      <DataTable
        label="Log sources"
        className="max-h-[28rem]"
        columns={columns}
        rows={rows}
        rowKey={({ id }) => String(id)}
        sort={{ id: "path", desc: false }}
      />
    </Panel>
  );
}
