"use client";

import type { ReactNode } from "react";
import { parseTime } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import type { SharedView } from "@/lib/model/view";
import { useApi } from "./api";
import { Button } from "./button";
import { MultiSelect } from "./multi-select";
import { RangeFilter } from "./range-filter";
import { SearchField } from "./search-field";
import { useArchiveId, useView } from "./use-view";

export type FilterName = "time" | "node" | "namespace" | "kind" | "severity" | "text";

export interface FilterBarProps {
  /** The shared filters that this view obeys. */
  show: readonly FilterName[];
  /** The choices for "kind". */
  kinds?: readonly string[];
  textLabel?: string;
  /** What the view shows when no range is set. */
  unsetRange?: string;
  shownRange?: TimeRange;
  /** The view's own controls. */
  children?: ReactNode;
}

const LISTS = [
  ["node", "Node"],
  ["namespace", "Namespace"],
  ["kind", "Kind"],
  ["severity", "Severity"],
] as const;

const CLEARED: Record<FilterName, Partial<SharedView>> = {
  time: { from: null, to: null },
  node: { node: [] },
  namespace: { namespace: [] },
  kind: { kind: [] },
  severity: { severity: [] },
  text: { q: "" },
};

function isSet(name: FilterName, view: SharedView): boolean {
  if (name === "time") return view.from !== null || view.to !== null;
  return view[name === "text" ? "q" : name].length > 0;
}

export function FilterBar({
  show,
  kinds,
  textLabel = "Filter by text",
  unsetRange = "All time",
  shownRange,
  children,
}: FilterBarProps): ReactNode {
  const [view, setView] = useView();
  const { data: facets } = useApi("/archives/{id}/facets", { id: useArchiveId() });
  const options = {
    node: facets?.nodes,
    namespace: facets?.namespaces,
    kind: kinds ?? facets?.kinds,
    severity: ["critical", "warning", "info"],
  };
  return (
    <search
      aria-label="Filters"
      className="flex shrink-0 max-sm:overflow-x-auto sm:flex-wrap items-center gap-1.5 border-b bg-panel px-3 py-1.5"
    >
      {show.includes("text") && (
        <SearchField label={textLabel} value={view.q} onChange={(q) => setView({ q }, "gesture")} />
      )}
      {show.includes("time") && (
        <RangeFilter collectedAt={parseTime(facets?.collectedAt)} unset={unsetRange} shown={shownRange} />
      )}
      {LISTS.filter(([name]) => show.includes(name)).map(([name, label]) => (
        <MultiSelect
          key={name}
          label={label}
          options={options[name] ?? []}
          values={view[name]}
          onChange={(values) => setView({ [name]: values })}
        />
      ))}
      {show.some((name) => isSet(name, view)) && (
        <Button
          variant="ghost"
          icon="close"
          aria-label="Clear filters"
          onClick={() => setView(Object.assign({}, ...show.map((name) => CLEARED[name])))}
        />
      )}
      {children}
    </search>
  );
}
