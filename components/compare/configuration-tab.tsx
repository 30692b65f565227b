"use client";

import { type ReactNode, useState } from "react";
import {
  describeFields,
  NOT_COLLECTED,
  RESOURCE_CHANGES,
  type ResourceChange,
  type ResourcePair,
} from "@/lib/model/compare";
import { formatCount } from "@/lib/model/format";
import { Button, EmptyState, ErrorState, Loading, SearchField, Segmented, useApi, useView } from "../ui";
import { COMPARE_PARAMS, type TabProps } from "./compare-view";
import { ListItem } from "./list-item";
import { ResourceDiffView } from "./resource-diff";

const PAGE = 200;
const MOST = 5000;
const CHANGE_NAMES: Record<ResourceChange, string> = {
  configuration: "Configured differently",
  only: "On one side",
  release: "Release only",
  status: "Status only",
  "not-collected": "Not collected",
  same: "Alike",
};

export function ConfigurationTab({ ids }: TabProps): ReactNode {
  const [{ q, change, resource }, setView] = useView(COMPARE_PARAMS);
  const [limit, setLimit] = useState(PAGE);
  const query = useApi("/compare/resources", { ...ids, q, change, limit }, { keepPrevious: true });
  const { pairs = [], total = 0, counts } = query.data ?? {};
  const shown = resource ?? pairs[0]?.id ?? null;
  const options = RESOURCE_CHANGES.map((value) => ({
    value,
    label: counts ? `${CHANGE_NAMES[value]} (${formatCount(counts[value])})` : CHANGE_NAMES[value],
  }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <SearchField
          label="Filter by kind, namespace or name"
          value={q}
          onChange={(text) => setView({ q: text }, "gesture")}
          className="w-66"
        />
        <Segmented
          label="How they differ"
          value={change}
          options={options}
          onChange={(value) => setView({ change: value, resource: null })}
        />
      </div>
      <div className="grid min-h-0 flex-1 grid-cols-1 bg-panel max-md:grid-rows-[8rem_minmax(0,1fr)] md:grid-cols-[18rem_minmax(0,1fr)]">
        <div className="relative flex flex-col overflow-y-auto border-r max-md:border-b">
          {query.isPending && <Loading label="Comparing every pair…" />}
          {query.error && <ErrorState error={query.error} onRetry={query.refetch} />}
          <ul aria-label="Resources">
            {pairs.map((pair) => (
              <ListItem key={pair.id} current={pair.id === shown} onPick={() => setView({ resource: pair.id })}>
                <PairName pair={pair} />
              </ListItem>
            ))}
          </ul>
          {pairs.length < Math.min(total, MOST) && (
            <Button className="m-3" onClick={() => setLimit(Math.min(MOST, limit * 3))}>
              Show more of the {formatCount(total)}
            </Button>
          )}
        </div>
        {shown !== null ? (
          <ResourceDiffView key={shown} ids={ids} resource={shown} />
        ) : (
          query.data && (
            <EmptyState title="No resource here">
              {q ? "None matches the filter" : "There are none"} under “{CHANGE_NAMES[change]}”. The counts above show
              where the others are.
            </EmptyState>
          )
        )}
      </div>
    </>
  );
}

function PairName({ pair }: { pair: ResourcePair }): ReactNode {
  const { kind, name, namespace, group, names, change } = pair;
  const [present, lacking] = names.a === null ? ["B", "A"] : ["A", "B"];
  const remark =
    change === "only"
      ? `only in ${present}`
      : change === "not-collected"
        ? `${NOT_COLLECTED} in ${lacking}`
        : describeFields(pair);
  return (
    <span title={`${kind} ${name}\n${namespace ?? group}\n${remark}`}>
      <span className="block truncate">
        <span className="font-medium">{kind}</span> {name}
      </span>
      <span className="block truncate text-xs text-muted">{namespace ?? group}</span>
      <span className="block truncate font-mono text-xs text-muted">{remark}</span>
    </span>
  );
}
