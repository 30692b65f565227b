"use client";

import { type ReactNode, useState } from "react";
import type { FacetCount, LogSummary } from "@/lib/model/api/explore";
import { toggled } from "@/lib/model/collections";
import { formatCount, shortNode } from "@/lib/model/format";
import { cx, MiddleText, useView } from "../ui";
import { FILTER_PARAMS, type ListFilter } from "./params";
import { shortUser } from "./source-label";

const SHOWN = 5;
const NODES_SHOWN = 8;

/** Counts of the matching lines. Each value is also a filter. */
export function Counts({ summary: { counts, audit, total } }: { summary: LogSummary }): ReactNode {
  const groups: [string, ListFilter, FacetCount[]][] = [
    ["node", "node", counts.node],
    ...(["user", "verb", "resource", "status"] as const).map((name): [string, ListFilter, FacetCount[]] => [
      name,
      name,
      audit?.[name] ?? [],
    ]),
    ["level", "levels", counts.level.filter(({ count }) => count > 0)],
    ["namespace", "namespace", counts.namespace],
    ["container", "container", counts.container],
    ["unit", "unit", counts.unit],
    ["pod", "pod", counts.pod],
  ];
  return groups.map(
    ([title, filter, values]) => values.length > 0 && <CountGroup key={title} {...{ title, filter, values, total }} />,
  );
}

function CountGroup({
  title,
  filter,
  values,
  total,
}: {
  title: string;
  filter: ListFilter;
  values: FacetCount[];
  total: number;
}): ReactNode {
  const [view, setView] = useView(FILTER_PARAMS);
  const [all, setAll] = useState(false);
  const shown = all ? values : values.slice(0, filter === "node" ? NODES_SHOWN : SHOWN);
  const rest = values.slice(shown.length);
  const restWithout = rest.filter(({ count, searched }) => count === 0 && searched > 0).length;
  return (
    <section aria-label={`Counts by ${title}`} className="border-b px-1.5 py-1.5 text-xs">
      <h2 className="px-1.5 pb-0.5 font-semibold">By {title}</h2>
      <ul>
        {shown.map(({ value, count, searched }) => (
          <li key={value ?? ""}>
            <button
              type="button"
              disabled={value === null}
              aria-pressed={value !== null && view[filter].includes(value)}
              onClick={() => value !== null && setView({ [filter]: toggled(view[filter], value) })}
              className="relative flex h-6 w-full items-center justify-between gap-2 rounded px-1.5 enabled:hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent"
            >
              {value === null ? (
                <span className="text-muted">unknown</span>
              ) : filter === "user" ? (
                <MiddleText text={value} drawn={shortUser(value)} tail={0} />
              ) : (
                <MiddleText text={filter === "node" ? shortNode(value) : value} />
              )}{" "}
              <span
                title={
                  searched === 0
                    ? "No log of this node is among the searched sources"
                    : `${formatCount(count)} matching, in sources of ${formatCount(searched)} lines`
                }
                className={cx("shrink-0", count === 0 && "text-muted")}
              >
                {searched === 0 ? "not searched" : formatCount(count)}
              </span>
              {count > 0 && (
                <span
                  style={{ width: `calc((100% - 12px) * ${count / total})` }}
                  className="absolute bottom-0 left-1.5 h-0.5 min-w-px bg-info-fill"
                />
              )}
            </button>
          </li>
        ))}
      </ul>
      {(all || rest.length > 0) && (
        <button type="button" onClick={() => setAll(!all)} className="h-6 px-1.5 text-accent hover:underline">
          {all
            ? "Show fewer"
            : `${formatCount(rest.length)} more${restWithout > 0 ? `, ${formatCount(restWithout)} with none` : ""}`}
        </button>
      )}
    </section>
  );
}
