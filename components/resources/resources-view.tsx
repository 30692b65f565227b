"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import type { ResourceKind } from "@/lib/model/api/explore";
import { formatCount } from "@/lib/model/format";
import {
  apiUrl,
  Button,
  DataTable,
  DownloadLink,
  EmptyState,
  FilterBar,
  type FilterName,
  Loaded,
  SearchField,
  Spinner,
  useApi,
  useArchiveId,
  useLinks,
  usePagedApi,
  useView,
} from "../ui";
import { resourceColumns, resourceKey, rowHeightFor, useCollectedAt } from "./columns";
import { groupKinds } from "./kind-groups";
import { KindList } from "./kind-list";
import { TABLE_PARAMS } from "./params";

const FIRST_SHOWN = ["ClusterOperator", "ClusterVersion", "Node", "Pod"];
const ON_A_NODE = ["Pod", "Event", "Node"];

export function ResourcesView(): ReactNode {
  const id = useArchiveId();
  const [view] = useView(TABLE_PARAMS);
  const [wanted] = view.kind;
  return (
    <Loaded query={useApi("/archives/{id}/resources/kinds", { id })}>
      {({ kinds }) => {
        if (kinds.length === 0)
          return (
            <EmptyState title="This archive holds no Kubernetes objects">
              Its logs and files are under Logs and Files.
            </EmptyState>
          );
        const named = kinds.filter(({ kind }) => kind.toLowerCase() === wanted?.toLowerCase());
        const type = wanted
          ? (named.find(({ group }) => group === view.group) ?? named[0])
          : (FIRST_SHOWN.flatMap((first) => kinds.filter(({ kind }) => kind === first))[0] ??
            groupKinds(kinds).flatMap(([, types]) => types)[0]);
        return (
          <div className="flex min-h-0 flex-1">
            <KindList kinds={kinds} current={type} />
            {type ? (
              <KindTable key={`${type.group} ${type.kind}`} id={id} type={type} />
            ) : (
              <EmptyState title={`No ${wanted} was collected`}>Pick another kind.</EmptyState>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function KindTable({ id, type }: { id: string; type: ResourceKind }): ReactNode {
  const [view, setView] = useView(TABLE_PARAMS);
  const links = useLinks();
  const router = useRouter();
  const collectedAt = useCollectedAt();
  const { kind, group, namespaced } = type;
  const onNode = group === "" && ON_A_NODE.includes(kind);
  const { q, labels, unhealthy, from, to, namespace, sort, descending } = view;
  // An age rises as its time falls.
  const order = sort ? { sort, descending: String(descending !== (sort === "created" || sort === "SINCE")) } : {};
  const query = {
    kind,
    group: group || "core",
    q,
    labels,
    unhealthy,
    namespace,
    node: onNode ? view.node : null,
    ...(kind === "Event" && { from, to }),
    ...order,
  };
  const paged = usePagedApi("/archives/{id}/resources", { id, ...query }, (page) => page.resources);
  const { first } = paged;
  const columns = useMemo(
    () =>
      resourceColumns({
        headings: first?.headings ?? [],
        sample: first?.resources ?? [],
        links,
        collectedAt,
        show: { kind: false, namespace: namespaced },
      }),
    [first, links, collectedAt, namespaced],
  );
  const filters = (["text", kind === "Event" && "time", onNode && "node", namespaced && "namespace"] as const).filter(
    (name) => name !== false,
  ) satisfies FilterName[];
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <FilterBar show={filters}>
        {kind !== "Event" && (
          <SearchField
            label="Labels: app=etcd, tier in (a,b)"
            value={labels}
            onChange={(text) => setView({ labels: text }, "gesture")}
            className="w-56"
          />
        )}
        <Button
          aria-pressed={unhealthy}
          title={kind === "Event" ? undefined : "Only what is failed, degraded or not ready"}
          onClick={() => setView({ unhealthy: !unhealthy })}
        >
          {kind === "Event" ? "Warnings" : "Unhealthy"}
        </Button>
        <span role="status" className="flex items-center gap-2 px-1 whitespace-nowrap text-muted">
          {paged.isFetching && <Spinner />}
          {first &&
            (first.total < type.count
              ? `${formatCount(first.total)} of ${formatCount(type.count)}`
              : `All ${formatCount(first.total)}`)}
        </span>
        <DownloadLink href={apiUrl("/archives/{id}/resources.csv", { id, ...query })}>CSV</DownloadLink>
      </FilterBar>
      <DataTable
        // The rows' height is known with the first answer.
        key={first ? "answered" : "waiting"}
        label={kind}
        columns={columns}
        rows={paged.rows}
        rowKey={resourceKey}
        rowHeight={rowHeightFor(first?.headings ?? [])}
        total={first?.total}
        paging={paged}
        sort={sort ? { id: sort, desc: descending } : null}
        onSort={({ id, desc }) => setView({ sort: id, descending: desc })}
        onSelect={(row) => router.push(links.resource(row))}
        empty={
          <EmptyState icon="search" title={`No ${kind} matches these filters`}>
            {q && `The text “${q}” filters every view until you clear it.`}
          </EmptyState>
        }
      />
    </div>
  );
}
