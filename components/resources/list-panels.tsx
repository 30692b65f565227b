"use client";

import { type ReactNode, useMemo } from "react";
import type { ResourceDetail, ResourceRow } from "@/lib/model/api/explore";
import { countOf, formatCount } from "@/lib/model/format";
import type { Query } from "@/lib/model/view";
import { sourceLabel } from "../logs/source-label";
import { AppLink, DataTable, MiddleText, Panel, TimeText, useLinks } from "../ui";
import { Cell, resourceColumns, resourceKey, useCollectedAt } from "./columns";

type Listed = ResourceDetail["children"];

function countText({ total, resources }: Listed): string {
  return total > resources.length ? `${formatCount(resources.length)} of ${formatCount(total)}` : formatCount(total);
}

/** A table for each kind of child, the troubled ones first. */
export function Children({ detail: { children } }: { detail: ResourceDetail }): ReactNode {
  const kinds = useMemo(() => {
    const ranked = children.resources.toSorted((a, b) => Number(Boolean(b.health)) - Number(Boolean(a.health)));
    const names = [...new Set(ranked.map(({ kind }) => kind))].sort(
      (a, b) => Number(b === "Pod") - Number(a === "Pod"),
    );
    return names.map((kind) => ({ kind, rows: ranked.filter((row) => row.kind === kind) }));
  }, [children]);
  const cut = children.total > children.resources.length;
  return kinds.map(({ kind, rows }) => (
    <Panel
      key={kind}
      title={kind === "Pod" ? "Pods" : `Children: ${kind}`}
      aside={cut ? countText(children) : formatCount(rows.length)}
      flush
      className="overflow-hidden"
    >
      <ChildTable label={kind} rows={rows} />
    </Panel>
  ));
}

function ChildTable({ label, rows }: { label: string; rows: ResourceRow[] }): ReactNode {
  const links = useLinks();
  const collectedAt = useCollectedAt();
  const columns = useMemo(() => {
    const headings = [...new Set(rows.flatMap((row) => Object.keys(row.columns)))].filter(
      (heading) => heading !== "IP",
    );
    const show = { kind: false, namespace: rows.some((row) => row.namespace !== rows[0]?.namespace) };
    return resourceColumns({ headings, sample: rows, links, collectedAt, show, local: true });
  }, [rows, links, collectedAt]);
  return <DataTable label={label} columns={columns} rows={rows} rowKey={resourceKey} className="max-h-72" />;
}

export function Events({ detail: { events, resource } }: { detail: ResourceDetail }): ReactNode {
  const links = useLinks();
  if (resource.kind === "Event") return null;
  const lastSeen = (event: ResourceRow): string => event.columns["Last seen"] ?? "";
  return (
    <Panel title="Events" aside={countText(events)} flush>
      {events.total === 0 && (
        <p className="px-3 py-2 text-muted">
          None about this object were collected. A cluster keeps events for a few hours.
        </p>
      )}
      <ul className="max-h-96 divide-y overflow-y-auto">
        {events.resources
          .toSorted((a, b) => lastSeen(b).localeCompare(lastSeen(a)))
          .map((event) => (
            <li key={resourceKey(event)} className="px-3 py-1">
              <div className="flex items-center gap-2 text-xs">
                <TimeText time={lastSeen(event)} />
                <Cell heading="Type" row={event} />
                <AppLink href={links.resource(event)} className="link leading-6">
                  {event.columns.Reason || event.name}
                </AppLink>
                {Number(event.columns.Count) > 1 && (
                  <span className="text-muted">
                    {formatCount(Number(event.columns.Count))} times since <TimeText time={event.created} />
                  </span>
                )}
              </div>
              <p className="line-clamp-4 font-mono text-xs leading-5 wrap-anywhere">{event.columns.Message}</p>
            </li>
          ))}
      </ul>
    </Panel>
  );
}

function allLogs({ resource: { kind, namespace, name }, logs }: ResourceDetail): Query {
  if (kind === "Node") return { node: name };
  if (kind === "Namespace") return { namespace: name };
  return { namespace, pod: [...new Set(logs.sources.flatMap(({ pod }) => pod ?? []))] };
}

export function Logs({ detail }: { detail: ResourceDetail }): ReactNode {
  const links = useLinks();
  const { logs, resource } = detail;
  const single = resource.kind === "Pod";
  const merged = logs.total > 0 || (resource.kind === "Node" && resource.group === "");
  if (!merged && !single) return null;
  return (
    <Panel
      title="Logs"
      aside={merged && <AppLink href={links.fresh("logs", allLogs(detail))}>All, merged</AppLink>}
      flush
    >
      {logs.total === 0 && (
        <p className="px-3 py-2 text-muted">
          {single ? "No log line of this pod was collected." : "No journal of this node was collected."}
        </p>
      )}
      <ul className="max-h-64 overflow-y-auto px-3 py-1 empty:hidden">
        {logs.sources.map((source) => (
          <li key={source.id} className="flex h-6 items-center justify-between gap-2">
            <AppLink
              href={links.fresh("logs", { source: [source.id], tail: true })}
              className="flex h-6 min-w-0 items-center text-accent hover:underline"
            >
              <MiddleText
                text={
                  ((single ? source.container : source.unit) ?? sourceLabel(source)) +
                  (source.run && source.run !== "current" ? ` (${source.run})` : "")
                }
              />
            </AppLink>
            <span className="shrink-0 text-xs text-muted">
              {source.errors > 0 && <span className="text-critical">{countOf(source.errors, "error")} · </span>}
              {countOf(source.lines, "line")}
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
