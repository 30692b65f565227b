"use client";

import type { ReactNode } from "react";
import type { ApiLoad } from "@/lib/model/api/checks";
import { countOf, formatCount } from "@/lib/model/format";
import { formatDuration, parseTime, SECOND } from "@/lib/model/time";
import { param } from "@/lib/model/view";
import { formatInZone } from "@/lib/model/zone";
import {
  AppLink,
  Button,
  FilterBar,
  Loaded,
  Panel,
  type PlainColumn,
  PlainTable,
  useApi,
  useLinks,
  useView,
  useZone,
} from "../ui";
import { formatMs, Remark, Share } from "./parts";
import { TimeChart } from "./time-chart";

const TITLES = {
  user: "Users",
  resource: "Resources",
  verb: "Verbs",
  agent: "Programs",
  status: "Answers",
  source: "Source addresses",
};
type Dimension = keyof typeof TITLES;
const DIMENSIONS = Object.keys(TITLES) as Dimension[];
const PARAMS = {
  user: param.text(),
  resource: param.text(),
  verb: param.text(),
  agent: param.text(),
  status: param.text(),
  source: param.text(),
};

export function ApiLoadArea({ id }: { id: string }): ReactNode {
  const [view, setView] = useView(PARAMS);
  const links = useLinks();
  const { from, to, user, resource, verb, agent, status, source } = view;
  const query = useApi(
    "/archives/{id}/api-load",
    { id, from, to, user, resource, verb, agent, status, source },
    { keepPrevious: true },
  );
  return (
    <Loaded query={query}>
      {(load) => {
        if (load.basis === "none") return null;
        const audited = load.basis === "audit";
        const figures = [
          countOf(load.requests, "request"),
          load.errors !== null && `${formatCount(load.errors)} throttled or failed`,
          load.medianMs !== null && `median ${formatMs(load.medianMs)}, p99 ${formatMs(load.p99Ms)}`,
        ];
        return (
          <>
            <Panel
              flush
              title="Requests over time"
              aside={<span role="status">{figures.filter(Boolean).join(", ")}</span>}
            >
              {audited && (
                <FilterBar show={["time"]}>
                  {DIMENSIONS.map(
                    (name) =>
                      view[name] && (
                        <Button
                          key={name}
                          icon="close"
                          aria-pressed
                          title="Remove this filter"
                          onClick={() => setView({ [name]: "" })}
                        >
                          {view[name]}
                        </Button>
                      ),
                  )}
                  <AppLink
                    href={links.fresh("logs", {
                      sourceKind: "audit",
                      from,
                      to,
                      user,
                      verb,
                      status,
                      resource: resource.split("/")[0],
                    })}
                  >
                    Open the audit log
                  </AppLink>
                </FilterBar>
              )}
              {load.series.length > 0 && <Charts load={load} />}
              <Remark>
                {audited
                  ? "From the audit logs, counting each request when it ends. Latency leaves out watches and other streams. A request to an aggregated API is in two servers' logs, and counts in each. Choose a name below to see its share."
                  : "From the APIRequestCounts of the last 24 hours, since no audit log was collected. They record no errors, latency or addresses, and name only each hour's busiest users."}
              </Remark>
            </Panel>
            <div className="grid items-start gap-3 lg:grid-cols-2">
              {DIMENSIONS.map(
                (name) =>
                  load.top[name].length > 0 && (
                    <Top
                      key={name}
                      title={TITLES[name]}
                      rows={load.top[name]}
                      onChoose={audited ? (value) => setView({ [name]: value }) : undefined}
                    />
                  ),
              )}
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function Charts({ load: { series, bucketSeconds } }: { load: ApiLoad }): ReactNode {
  const zone = useZone();
  const length = bucketSeconds * SECOND;
  const buckets = series.map((bucket) => ({ ...bucket, at: parseTime(bucket.time) ?? 0 }));
  const [from, to] = [buckets[0]?.at ?? 0, (buckets.at(-1)?.at ?? 0) + length];
  const width = `${(90 * length) / (to - from)}%`;
  const chart = (
    label: string,
    height: number,
    format: (value: number) => string,
    ...layers: [key: "requests" | "errors" | "p99Ms", fill: string][]
  ): ReactNode => (
    <>
      <h3 className="px-3 pt-2 text-xs text-muted">{label}</h3>
      <TimeChart
        {...{ label, from, to, height, format }}
        most={Math.max(...buckets.flatMap((bucket) => layers.map(([key]) => bucket[key] ?? 0)))}
      >
        {({ x, y }) =>
          layers.flatMap(([key, fill]) =>
            buckets.map(({ at, [key]: value }) =>
              value ? (
                <rect
                  key={`${key} ${at}`}
                  x={x(at)}
                  y={y(value)}
                  width={width}
                  height={`${100 - Number.parseFloat(y(value))}%`}
                  className={fill}
                >
                  <title>{`${formatInZone(at, zone)}: ${format(value)}`}</title>
                </rect>
              ) : null,
            ),
          )
        }
      </TimeChart>
    </>
  );
  const timed = buckets.some(({ p99Ms }) => p99Ms !== null);
  return (
    <>
      {chart(
        `Requests in each ${formatDuration(length)}${timed ? ", with those throttled or failed in red" : ""}`,
        120,
        formatCount,
        ["requests", "fill-info-fill"],
        ["errors", "fill-critical-fill"],
      )}
      {timed && chart("Latency, p99", 60, formatMs, ["p99Ms", "fill-neutral-fill"])}
    </>
  );
}

function Top({
  title,
  rows,
  onChoose,
}: {
  title: string;
  rows: ApiLoad["top"]["user"];
  onChoose?(name: string): void;
}): ReactNode {
  const audited: PlainColumn<(typeof rows)[number]>[] = [
    { header: "Errors", width: 70, align: "right", cell: ({ errors }) => formatCount(errors ?? 0) },
    { header: "p99", width: 80, align: "right", cell: ({ p99Ms }) => formatMs(p99Ms) },
  ];
  return (
    <Panel flush title={title}>
      <PlainTable
        label={title}
        rows={rows}
        limit={8}
        columns={[
          {
            header: "Name",
            cell: ({ name, requests }) => (
              <Share share={requests / (rows[0]?.requests ?? 1)}>
                {onChoose && name ? (
                  <button
                    type="button"
                    className="min-h-6 text-left text-accent hover:underline"
                    onClick={() => onChoose(name)}
                  >
                    {name}
                  </button>
                ) : (
                  name || "(none)"
                )}
              </Share>
            ),
          },
          { header: "Requests", width: 90, align: "right", cell: ({ requests }) => formatCount(requests) },
          ...(onChoose ? audited : []),
        ]}
      />
    </Panel>
  );
}
