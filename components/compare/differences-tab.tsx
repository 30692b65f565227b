"use client";

import { type ReactNode, useEffect, useRef } from "react";
import {
  type Comparison,
  type DetailedDifference,
  DIFFERENCE_AREAS,
  describeDismissed,
  NO_DIFFERENCES,
  NOT_COLLECTED,
  SIDES,
  type Side,
  sideName,
} from "@/lib/model/compare";
import { countOf } from "@/lib/model/format";
import { Badge, Button, cx, EmptyState, Icon, Notice, SearchField, SeverityBadge, TONE_CLASS, useView } from "../ui";
import { COMPARE_PARAMS, type TabProps } from "./compare-view";
import { DifferenceEvidence } from "./difference-evidence";
import { SideTag } from "./side-tag";

const COLUMNS = cx(
  "grid grid-cols-2 gap-x-3 px-3 md:grid-cols-[7.5rem_minmax(0,1fr)_minmax(8rem,18%)_minmax(8rem,18%)]",
  // On a phone the two sides stand below their subject.
  "max-md:[&>:nth-child(-n+2)]:col-span-2",
);

function someOf(row: DetailedDifference, test: (row: DetailedDifference) => boolean): boolean {
  return test(row) || row.members.some((member) => someOf(member, test));
}

export function DifferencesTab({ ids, comparison }: TabProps & { comparison: Comparison }): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  const { differences, relation } = comparison;
  const lost =
    view.row?.startsWith("findings:") && !differences.some((row) => someOf(row, ({ id }) => id === view.row));
  const remarks = [
    ...(lost
      ? ["The finding that this link names has been dismissed or diagnosed anew. These are today's differences."]
      : []),
    ...describeDismissed(comparison),
  ];
  const words = view.q.toLowerCase();
  const rows = differences
    .filter(({ area }) => view.area.length === 0 || view.area.includes(area))
    .filter((row) =>
      someOf(row, ({ subject, summary, a, b }) => `${subject} ${summary} ${a} ${b}`.toLowerCase().includes(words)),
    );
  const gaps = differences.filter(({ area }) => area === "coverage").length;
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 border-b px-3 py-1.5">
        <p className="w-full">
          <span className="font-medium">{relation.summary}</span>{" "}
          {gaps > 0 && <span className="text-muted">The two did not collect the same things: see Coverage.</span>}
        </p>
        {DIFFERENCE_AREAS.map((area) => {
          const count = differences.filter((row) => row.area === area).length;
          const chosen = view.area.includes(area);
          const toggled = chosen ? view.area.filter((other) => other !== area) : [...view.area, area];
          return (
            (count > 0 || chosen) && (
              <Button
                key={area}
                aria-pressed={chosen}
                className="capitalize"
                onClick={() => setView({ area: toggled })}
              >
                {area} <span className="font-normal text-muted">{count}</span>
              </Button>
            )
          );
        })}
        {differences.length > 0 && (
          <SearchField
            label="Filter differences"
            value={view.q}
            onChange={(q) => setView({ q }, "gesture")}
            className="ml-auto w-56"
          />
        )}
      </div>
      {remarks.length > 0 && (
        <Notice tone="neutral" className="border-b">
          {remarks.join(" ")}
        </Notice>
      )}
      {differences.length === 0 ? (
        <EmptyState icon="ok" title="Nothing differs">
          {NO_DIFFERENCES} Logs and configuration are compared in their own tabs.
        </EmptyState>
      ) : rows.length === 0 ? (
        <EmptyState
          title="No difference matches"
          action={<Button onClick={() => setView({ q: "", area: [] })}>Clear the filters</Button>}
        />
      ) : (
        <div className="relative min-h-0 flex-1 overflow-y-auto bg-panel">
          <div
            className={cx(
              COLUMNS,
              "sticky top-0 z-10 min-h-7 items-center border-b bg-sunken text-xs font-medium text-muted",
            )}
          >
            <span className="max-md:hidden">Area</span>
            <span>{countOf(rows.length, "difference")}, most telling first</span>
            {SIDES.map((side) => (
              <SideTag key={side} side={side} />
            ))}
          </div>
          <ol aria-label="Differences">
            {rows.map((row) => (
              <DifferenceRow key={row.id} ids={ids} row={row} parent={null} />
            ))}
          </ol>
        </div>
      )}
    </>
  );
}

function DifferenceRow({ ids, row, parent }: TabProps & { row: DetailedDifference; parent: string | null }): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  const open = someOf(row, ({ id }) => id === view.row);
  const selected = row.id === view.row;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) item.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    <li ref={item} className="scroll-mt-7 border-b">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => getSelection()?.isCollapsed !== false && setView({ row: open ? parent : row.id })}
        className={cx(
          COLUMNS,
          "w-full items-start py-1.5 text-left -outline-offset-2 select-text hover:bg-hover",
          open && "bg-hover",
        )}
      >
        <span className={cx("flex items-center gap-1 capitalize", parent && "pl-4")}>
          <Icon name={open ? "down" : "right"} className="size-3 text-muted" />
          {row.severity === "info" ? (
            <Badge>{row.area}</Badge>
          ) : (
            <SeverityBadge severity={row.severity}>{row.area}</SeverityBadge>
          )}
        </span>
        <span className="wrap-anywhere">
          <span className="font-medium">{row.subject}</span>
          {row.partOf && (
            <span className="ml-2">
              <Badge tone="note" icon="link" title={row.partOf}>
                in a finding's chain
              </Badge>
            </span>
          )}
          <span className={cx("text-muted", open ? "block" : "line-clamp-1")}>{row.summary}</span>
        </span>
        {SIDES.map((side) => (
          <Value key={side} row={row} side={side} />
        ))}
      </button>
      {open && row.members.length === 0 && <DifferenceEvidence ids={ids} row={row} />}
      {open && row.members.length > 0 && (
        <ol aria-label={row.subject} className="-mb-px border-t bg-ground">
          {row.members.map((member) => (
            <DifferenceRow key={member.id} ids={ids} row={member} parent={row.id} />
          ))}
        </ol>
      )}
    </li>
  );
}

function Value({ row, side }: { row: DetailedDifference; side: Side }): ReactNode {
  const tone = row.worse === side && row.severity !== "info" ? row.severity : null;
  return (
    <span
      className={cx(
        "-ml-1.5 flex w-fit gap-1 rounded px-1.5 wrap-anywhere",
        tone && TONE_CLASS[tone],
        row.worse === side && "font-medium",
        row[side] === NOT_COLLECTED && "text-muted italic",
      )}
    >
      <span className="sr-only">{sideName(side)}: </span>
      {tone && <Icon name={tone} className="mt-1 size-3" />}
      {row[side]}
    </span>
  );
}
