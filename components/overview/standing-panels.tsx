"use client";

import type { ReactNode } from "react";
import { countOf, formatCount } from "@/lib/model/format";
import { isUnwell, type Overview, type OverviewPage, type Standing } from "@/lib/model/overview";
import { isResource } from "@/lib/model/resources";
import { formatDuration, parseTime } from "@/lib/model/time";
import type { ArchiveLinks } from "@/lib/model/view";
import { formatInZone } from "@/lib/model/zone";
import {
  AppLink,
  Icon,
  MiddleText,
  Panel,
  type PlainColumn,
  PlainTable,
  SeverityBadge,
  useLinks,
  useZone,
} from "../ui";

interface PanelProps {
  overview: Overview;
}

const ROWS_AT_FIRST = 8;

function NameLink({ href, name }: { href: string; name: string }): ReactNode {
  return (
    <AppLink href={href} className="flex min-h-6 items-center text-accent hover:underline">
      <MiddleText text={name} />
    </AppLink>
  );
}

/** Ages count from collection, not from now. */
function Age({ since, collectedAt }: { since: string | null; collectedAt: string | null }): ReactNode {
  const zone = useZone();
  const [start, end] = [parseTime(since), parseTime(collectedAt)];
  if (start === null || end === null) return null;
  return <span title={`Since ${formatInZone(start, zone)}`}>{formatDuration(Math.max(0, end - start))}</span>;
}

/** The worst of an object's states leads, and the others follow quietly. */
function State({ row: { health, state } }: { row: Standing }): ReactNode {
  const [worst, ...others] = state.split(", ");
  return (
    <span title={state} className="flex flex-wrap items-center gap-x-1.5 overflow-hidden">
      {health === "ok" ? (
        <>
          <Icon name="ok" className="text-ok" /> {worst}
        </>
      ) : (
        <SeverityBadge severity={health}>{worst}</SeverityBadge>
      )}
      {others.length > 0 && <span className="text-xs text-muted">{others.join(", ")}</span>}
    </span>
  );
}

function Message({ row, links }: { row: Standing; links: ArchiveLinks }): ReactNode {
  if (row.health === "ok" || !row.evidence) return null;
  return (
    <AppLink
      href={links.evidence(row.evidence)}
      title={row.message || undefined}
      className="line-clamp-2 min-h-6 content-center text-xs text-muted hover:text-accent hover:underline"
    >
      {row.message || "Open the source line"}
    </AppLink>
  );
}

/** The columns that every table of standings has. */
function useColumns(
  collectedAt: string | null,
): { links: ArchiveLinks } & Record<"state" | "age" | "message", PlainColumn<Standing>> {
  const links = useLinks();
  return {
    links,
    state: {
      header: "State",
      width: 180,
      cell: (row) => <State row={row} />,
    },
    age: { header: "For", width: 100, cell: ({ since }) => <Age since={since} collectedAt={collectedAt} /> },
    message: { header: "Message", cell: (row) => <Message row={row} links={links} /> },
  };
}

function tally(rows: readonly Standing[], noun: string): string {
  const unwell = rows.filter(isUnwell).length;
  return unwell > 0 ? `${formatCount(unwell)} of ${formatCount(rows.length)} unhealthy` : countOf(rows.length, noun);
}

/** What is well takes one line until it is asked for. */
function Folded({ summary, alone, children }: { summary: string; alone: boolean; children: ReactNode }): ReactNode {
  return (
    <details className={alone ? "group" : "group border-t"}>
      <summary className="flex items-center gap-1.5 px-3 py-2">
        <Icon name="ok" className="text-ok" />
        {summary}
        <Icon name="down" className="text-muted group-open:rotate-180" />
      </summary>
      {children}
    </details>
  );
}

export function UnexplainedPanel({ overview: { assessment, collectedAt } }: { overview: OverviewPage }): ReactNode {
  const { links, state, age, message } = useColumns(collectedAt);
  const { unexplained, unexplainedCount } = assessment;
  if (unexplained.length === 0) return null;
  return (
    <Panel flush title="Unexplained" aside={`${formatCount(unexplainedCount)} unwell, and in no active finding`}>
      <PlainTable
        label="Unexplained"
        rows={unexplained}
        limit={5}
        columns={[
          {
            header: "Object",
            width: "34%",
            cell: (row) => (
              <>
                {isResource(row) ? (
                  <NameLink href={links.resource(row)} name={row.name} />
                ) : (
                  <p className="leading-6">{row.name}</p>
                )}
                <p className="-mt-1 truncate text-xs text-muted">
                  {[row.kind, row.namespace].filter(Boolean).join(" in ")}
                </p>
              </>
            ),
          },
          state,
          age,
          message,
        ]}
      />
    </Panel>
  );
}

export function OperatorsPanel({ overview: { operators, collectedAt } }: PanelProps): ReactNode {
  const { links, state, age, message } = useColumns(collectedAt);
  if (operators.length === 0) return null;
  const href = (name: string): string =>
    links.resource({ group: "config.openshift.io", kind: "ClusterOperator", namespace: null, name });
  const notable = operators.filter(({ health }) => health !== "ok");
  const well = operators.filter(({ health }) => health === "ok");
  const versions = [...new Set(operators.flatMap(({ version }) => version ?? []))];
  const versionColumn: PlainColumn<(typeof operators)[number]> = {
    header: "Version",
    width: 110,
    cell: ({ version }) => version && <MiddleText text={version} tail={6} />,
  };
  return (
    <Panel flush title="Operators" aside={tally(operators, "operator")}>
      {notable.length > 0 && (
        <PlainTable
          label="Operators that need a look"
          rows={notable}
          limit={ROWS_AT_FIRST}
          columns={[
            { header: "Operator", width: "22%", cell: ({ name }) => <NameLink href={href(name)} name={name} /> },
            state,
            age,
            ...(versions.length > 1 ? [versionColumn] : []),
            message,
          ]}
        />
      )}
      {well.length > 0 && (
        <Folded
          summary={`${formatCount(well.length)} available, and neither degraded nor progressing`}
          alone={notable.length === 0}
        >
          <ul className="grid grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] gap-x-4 px-3 pb-2">
            {well.map(({ name, version }) => (
              <li key={name} className="flex min-w-0 items-center justify-between gap-2">
                <span className="min-w-0">
                  <NameLink href={href(name)} name={name} />
                </span>
                {versions.length > 1 && version && (
                  <MiddleText text={version} tail={6} className="max-w-24! text-xs text-muted" />
                )}
              </li>
            ))}
          </ul>
        </Folded>
      )}
    </Panel>
  );
}

export function NodesPanel({ overview: { nodes, collectedAt } }: PanelProps): ReactNode {
  const { links, state, age, message } = useColumns(collectedAt);
  if (nodes.length === 0) return null;
  const notable = nodes.filter(({ health }) => health !== "ok");
  const well = nodes.filter(({ health }) => health === "ok");
  const columns: PlainColumn<(typeof nodes)[number]>[] = [
    {
      header: "Node",
      cell: ({ name, collected }) => (
        <NameLink
          name={name}
          href={
            collected ? links.resource({ kind: "Node", namespace: null, name }) : links.fresh("logs", { node: name })
          }
        />
      ),
    },
    state,
    age,
    { header: "Roles", width: "18%", cell: ({ roles }) => roles.join(", ") },
  ];
  const kubelet: (typeof columns)[number] = {
    header: "Kubelet",
    width: "18%",
    cell: ({ kubeletVersion }) => kubeletVersion && <MiddleText text={kubeletVersion} />,
  };
  return (
    <Panel flush title="Nodes" aside={tally(nodes, "node")}>
      {notable.length > 0 && (
        <PlainTable
          label="Nodes"
          rows={notable}
          limit={ROWS_AT_FIRST}
          columns={[...columns, notable.some(isUnwell) ? message : kubelet]}
        />
      )}
      {well.length > 0 && (
        <Folded summary={`${formatCount(well.length)} ready`} alone={notable.length === 0}>
          <PlainTable label="Ready nodes" rows={well} limit={100} columns={[...columns, kubelet]} />
        </Folded>
      )}
    </Panel>
  );
}

export function PoolsPanel({ overview: { pools, collectedAt } }: PanelProps): ReactNode {
  const { links, state, age, message } = useColumns(collectedAt);
  if (pools.length === 0) return null;
  const type = { group: "machineconfiguration.openshift.io", kind: "MachineConfigPool", namespace: null };
  return (
    <Panel flush title="Machine config pools" aside={tally(pools, "pool")}>
      <PlainTable
        label="Machine config pools"
        rows={pools}
        limit={ROWS_AT_FIRST}
        columns={[
          {
            header: "Pool",
            width: "22%",
            cell: ({ name }) => <NameLink href={links.resource({ ...type, name })} name={name} />,
          },
          state,
          age,
          {
            header: "Machines",
            width: pools.every(({ health }) => health === "ok") ? undefined : 180,
            cell: ({ machines, updated, ready }) =>
              machines !== null && `${updated ?? 0} of ${machines} updated, ${ready ?? 0} ready`,
          },
          ...(pools.every(({ health }) => health === "ok") ? [] : [message]),
        ]}
      />
    </Panel>
  );
}

export function PodsPanel({ overview }: PanelProps): ReactNode {
  const { unhealthyPods: pods, unhealthyPodCount: total, counts } = overview;
  const { links, state, age, message } = useColumns(overview.collectedAt);
  if (!overview.covers.some(({ subject, covered }) => subject === "Pod objects" && covered !== "no")) return null;
  return (
    <Panel
      flush
      title="Unhealthy pods"
      aside={
        <AppLink href={links.fresh("resources", { kind: "Pod", unhealthy: total > 0 })}>
          {formatCount(total)} of {countOf(counts.pods, "pod")}
          {total > pods.length && `, the worst ${pods.length} listed`}
        </AppLink>
      }
    >
      {pods.length === 0 ? (
        <p className="px-3 py-2 text-muted">No pod in the archive had failed or was stuck.</p>
      ) : (
        <PlainTable
          label="Unhealthy pods"
          rows={pods}
          limit={ROWS_AT_FIRST}
          columns={[
            {
              header: "Pod",
              width: "34%",
              cell: ({ name, namespace, restarts }) => (
                <>
                  <NameLink href={links.resource({ kind: "Pod", namespace, name })} name={name} />
                  <p className="-mt-1 truncate text-xs text-muted">
                    {namespace}
                    {restarts > 0 && `, ${countOf(restarts, "restart")}`}
                  </p>
                </>
              ),
            },
            state,
            age,
            message,
          ]}
        />
      )}
    </Panel>
  );
}

export function AlertsPanel({ overview: { alerts, collectedAt } }: PanelProps): ReactNode {
  const { links, state, age, message } = useColumns(collectedAt);
  if (alerts === null) return null;
  return (
    <Panel
      flush
      title="Alerts"
      aside={<AppLink href={links.fresh("checks/alerts")}>{countOf(alerts.length, "alert")}</AppLink>}
    >
      {alerts.length === 0 ? (
        <p className="px-3 py-2 text-muted">No alert was pending or firing.</p>
      ) : (
        <PlainTable
          label="Alerts"
          rows={alerts}
          limit={ROWS_AT_FIRST}
          columns={[
            { header: "Alert", width: "34%", cell: ({ name }) => <MiddleText text={name} /> },
            state,
            age,
            message,
          ]}
        />
      )}
    </Panel>
  );
}
