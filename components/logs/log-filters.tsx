"use client";

import type { ReactNode } from "react";
import { toggled } from "@/lib/model/collections";
import { LOG_LEVELS } from "@/lib/model/contract";
import { shortenMiddle } from "@/lib/model/format";
import type { TimeRange } from "@/lib/model/timeline";
import { ACTIVE_FILTER_CLASS, Button, cx, FilterBar, Icon, useApi, useArchiveId, useView } from "../ui";
import { FILTER_PARAMS, type ListFilter } from "./params";
import { SourcePicker } from "./source-picker";

const CHIPS: readonly (readonly [ListFilter, string])[] = [
  ["sourceKind", "Kind"],
  ["pod", "Pod"],
  ["container", "Container"],
  ["unit", "Unit"],
  ["path", "File"],
  ["levels", "Level"],
  ["severity", "Severity"],
  ["user", "User"],
  ["verb", "Verb"],
  ["resource", "Resource"],
  ["status", "Status"],
  ["exclude", "Without"],
  ["pattern", "Pattern"],
  ["hide", "Hidden"],
];

/** The controls that the lines and the patterns share. */
export function LogFilters({ shownRange }: { shownRange?: TimeRange }): ReactNode {
  const [view, setView] = useView(FILTER_PARAMS);
  return (
    <>
      <FilterBar show={["text", "time", "node", "namespace"]} textLabel="Search the logs" shownRange={shownRange}>
        <SourcePicker />
        <select
          aria-label="Lowest level"
          value={view.level}
          onChange={({ target }) => setView({ level: FILTER_PARAMS.level.read([target.value]) })}
          className={cx("field", view.level !== "debug" && ACTIVE_FILTER_CLASS)}
        >
          {LOG_LEVELS.map((level) => (
            <option key={level} value={level}>
              {level === "debug" ? "All levels" : level === "fatal" ? level : `${level} and up`}
            </option>
          ))}
        </select>
        <input
          aria-label="Exclude lines that hold"
          placeholder="Exclude… ↵"
          spellCheck={false}
          className="field w-28"
          onKeyDown={({ key, currentTarget: input }) => {
            if (key !== "Enter" || !input.value) return;
            setView({ exclude: [...view.exclude, input.value] });
            input.value = "";
          }}
        />
        <Button
          aria-pressed={view.regex}
          title="Read the search and the exclusions as RE2 regular expressions"
          onClick={() => setView({ regex: !view.regex })}
        >
          Regex
        </Button>
      </FilterBar>
      <Chips />
    </>
  );
}

function Chips(): ReactNode {
  const [view, setView] = useView(FILTER_PARAMS);
  const ids = [...view.pattern, ...view.hide];
  const id = useArchiveId();
  const named = useApi("/archives/{id}/patterns", ids.length > 0 ? { id, pattern: ids, limit: ids.length } : null, {
    keepPrevious: true,
  });
  const chips = CHIPS.flatMap(([filter, label]) => view[filter].map((value) => ({ filter, label, value })));
  if (chips.length === 0) return null;
  const textOf = (filter: ListFilter, value: string): string =>
    ((filter === "pattern" || filter === "hide") &&
      named.data?.patterns.find(({ id }) => String(id) === value)?.template) ||
    value;
  return (
    <fieldset
      aria-label="More filters"
      className="flex max-h-16 min-w-0 shrink-0 flex-wrap gap-1 overflow-y-auto border-b bg-panel px-3 py-1"
    >
      {chips.map(({ filter, label, value }) => (
        <Button
          key={`${filter} ${value}`}
          size="small"
          title={textOf(filter, value)}
          aria-label={`Remove the filter ${label}: ${textOf(filter, value)}`}
          className={ACTIVE_FILTER_CLASS}
          onClick={() => setView({ [filter]: toggled(view[filter], value) })}
        >
          {label}: <span className="font-normal">{shortenMiddle(textOf(filter, value), 56)}</span>
          <Icon name="close" className="size-3" />
        </Button>
      ))}
      {chips.length > 1 && (
        <Button
          size="small"
          variant="ghost"
          onClick={() => setView(Object.fromEntries(CHIPS.map(([filter]) => [filter, []])))}
        >
          Remove all
        </Button>
      )}
    </fieldset>
  );
}
