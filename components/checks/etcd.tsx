"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ETCD_MEASURES, type Etcd, type EtcdMeasure } from "@/lib/model/api/checks";
import { countOf, formatBytes, formatCount } from "@/lib/model/format";
import { MINUTE, parseTime } from "@/lib/model/time";
import { formatInZone } from "@/lib/model/zone";
import { AppLink, Badge, Loaded, MiddleText, Panel, PlainTable, useApi, useLinks, useView, useZone } from "../ui";
import { formatMs, formatShare, ObjectName, Remark, Share, StatusBadge } from "./parts";
import { TimeChart } from "./time-chart";

const MEASURES: Record<EtcdMeasure, { label: string; mark: string }> = {
  slowRequests: { label: "Slow requests", mark: "●" },
  slowSyncs: { label: "Slow disk syncs", mark: "■" },
  compactions: { label: "Compactions", mark: "○" },
  lateHeartbeats: { label: "Late heartbeats", mark: "▲" },
  elections: { label: "Elections", mark: "◆" },
};
const AROUND = 2 * MINUTE;

export function EtcdArea({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useApi("/archives/{id}/etcd", { id })}>
      {(etcd) =>
        etcd.members.length > 0 && (
          <>
            <Members etcd={etcd} />
            {etcd.members.some(({ logged }) => logged) && <Speed etcd={etcd} />}
            {etcd.objectCounts.length > 0 && (
              <Panel flush title="Stored objects" aside={countOf(etcd.objectCounts.length, "resource")}>
                <PlainTable
                  label="Stored objects"
                  rows={etcd.objectCounts}
                  limit={8}
                  columns={[
                    { header: "Resource", width: "30%", cell: ({ resource }) => resource },
                    {
                      header: "Objects",
                      cell: ({ count }) => (
                        <Share share={count / (etcd.objectCounts[0]?.count ?? 1)}>{formatCount(count)}</Share>
                      ),
                    },
                  ]}
                />
              </Panel>
            )}
          </>
        )
      }
    </Loaded>
  );
}

function Members({ etcd: { members, term, quota, alarms } }: { etcd: Etcd }): ReactNode {
  const bytes = (size: number | null): string => (size === null ? "" : formatBytes(size));
  const raised = alarms.map(({ type, member }) => (member ? `${type} on ${member}` : type)).join(", ");
  return (
    <Panel
      flush
      title="Members"
      aside={
        quota !== null &&
        [term !== null && `Term ${term}`, `quota ${Number((quota / 2 ** 30).toFixed(1))} GiB`, raised || "no alarm"]
          .filter(Boolean)
          .join(", ")
      }
    >
      <PlainTable
        label="Members"
        rows={members}
        columns={[
          {
            header: "Member",
            width: "30%",
            cell: ({ name, node }) =>
              node ? <ObjectName object={{ kind: "Node", namespace: null, name: node }} /> : name,
          },
          {
            header: "State",
            width: 170,
            cell: ({ healthy, leader, learner }) => (
              <span className="flex gap-1">
                <StatusBadge status={healthy === null ? "unknown" : healthy ? "passed" : "failed"}>
                  {healthy === null ? "not asked" : healthy ? "healthy" : "unhealthy"}
                </StatusBadge>
                {(leader || learner) && <Badge tone="info">{leader ? "leader" : "learner"}</Badge>}
              </span>
            ),
          },
          { header: "Id", width: 150, cell: ({ id }) => <span className="font-mono text-xs">{id}</span> },
          { header: "Version", cell: ({ version }) => version },
          { header: "Database", align: "right", cell: ({ dbSize }) => bytes(dbSize) },
          { header: "In use", align: "right", cell: ({ dbSizeInUse }) => bytes(dbSizeInUse) },
          { header: "Of quota", align: "right", cell: ({ dbSize }) => dbSize !== null && formatShare(dbSize, quota) },
        ]}
      />
    </Panel>
  );
}

function Speed({ etcd: { members, points } }: { etcd: Etcd }): ReactNode {
  const [links, router, zone] = [useLinks(), useRouter(), useZone()];
  const [view] = useView();
  const colorOf = (member: string): string =>
    `var(--color-series-${(members.findIndex(({ name }) => name === member) % 8) + 1})`;
  const marks = points.map((point) => ({ ...point, at: parseTime(point.time) ?? 0 }));
  const from = view.from ?? Math.min(...marks.map(({ at }) => at)) - MINUTE;
  const to = view.to ?? Math.max(...marks.map(({ at }) => at)) + MINUTE;
  const shown = marks.filter(({ at }) => at >= from && at <= to);
  const rows = ETCD_MEASURES.flatMap((measure) =>
    members.flatMap((member) => (member[measure].count > 0 ? { measure, name: member.name, ...member[measure] } : [])),
  );
  const absent = ETCD_MEASURES.filter((measure) => !rows.some((row) => row.measure === measure));
  const unlogged = members.filter(({ logged }) => !logged);
  return (
    <Panel
      flush
      title="Speed, from the members' logs"
      aside={
        marks.length > 0 && <AppLink href={links.fresh("timeline", { from, to })}>This range on the timeline</AppLink>
      }
    >
      {marks.length > 0 && (
        <TimeChart
          label="How long each took"
          from={from}
          to={to}
          most={Math.max(0, ...shown.map(({ maxMs }) => maxMs))}
          format={formatMs}
        >
          {({ x, y }) =>
            shown.map(({ member, measure, at, count, maxMs }) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the table and the link above offer the same to the keyboard
              <text
                key={`${member} ${measure} ${at}`}
                x={x(at)}
                y={y(maxMs)}
                dy="0.35em"
                textAnchor="middle"
                fill={colorOf(member)}
                className="cursor-pointer"
                onClick={() => router.push(links.fresh("timeline", { from: at - AROUND, to: at + AROUND }))}
              >
                <title>{`${member}: ${MEASURES[measure].label.toLowerCase()}, ${count > 1 ? `the longest of ${count} ` : ""}${formatMs(maxMs)}, at ${formatInZone(at, zone)}`}</title>
                {MEASURES[measure].mark}
              </text>
            ))
          }
        </TimeChart>
      )}
      {rows.length > 0 && (
        <PlainTable
          label="Speed"
          rows={rows}
          columns={[
            {
              header: "Measure",
              width: 170,
              cell: ({ measure, name }) => (
                <>
                  <span aria-hidden="true" style={{ color: colorOf(name) }}>
                    {MEASURES[measure].mark}
                  </span>{" "}
                  {MEASURES[measure].label}
                </>
              ),
            },
            { header: "Member", width: "34%", cell: ({ name }) => <MiddleText text={name} /> },
            { header: "Count", align: "right", cell: ({ count }) => formatCount(count) },
            { header: "Median", align: "right", cell: ({ medianMs }) => formatMs(medianMs) },
            { header: "p99", align: "right", cell: ({ p99Ms }) => formatMs(p99Ms) },
            {
              header: "Maximum",
              align: "right",
              cell: ({ maxMs, evidence }) =>
                evidence && (
                  <AppLink href={links.evidence(evidence)} className="link leading-6">
                    {formatMs(maxMs) || "not timed"}
                  </AppLink>
                ),
            },
          ]}
        />
      )}
      <Remark>
        etcd logs only the requests and syncs that are slow, so these figures describe the slow ones, not all. The logs
        reach back only as far as they were kept.
        {absent.length > 0 &&
          ` None logged: ${absent.map((measure) => MEASURES[measure].label.toLowerCase()).join(", ")}.`}
        {unlogged.length > 0 && ` No log was collected of ${unlogged.map(({ name }) => name).join(", ")}.`}
      </Remark>
    </Panel>
  );
}
