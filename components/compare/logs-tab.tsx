"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import {
  describeUse,
  type LogComponent,
  type LogCoverage,
  NOT_COLLECTED,
  otherSide,
  SIDES,
  type Side,
  sideName,
  type TemplateDifference,
} from "@/lib/model/compare";
import { countOf, formatCount } from "@/lib/model/format";
import { formatDuration, HOUR } from "@/lib/model/time";
import {
  AppLink,
  Button,
  cx,
  EmptyState,
  EvidenceLine,
  Icon,
  Loaded,
  SearchField,
  Segmented,
  SeverityBadge,
  useApi,
  useLinks,
  useView,
} from "../ui";
import { COMPARE_PARAMS, type TabProps } from "./compare-view";
import { ListItem } from "./list-item";
import { SideTag } from "./side-tag";

const PAGE = 100;
const MOST = 5000;
const COLUMNS = cx(
  "grid grid-cols-2 gap-x-3 px-3 lg:grid-cols-[6rem_minmax(0,1fr)_10rem_10rem]",
  // On a phone the two sides stand below their subject.
  "max-lg:[&>:nth-child(-n+2)]:col-span-2",
);
const LEVELS = [
  { value: "debug", label: "All levels" },
  { value: "warning", label: "Warnings and up" },
  { value: "error", label: "Errors" },
] as const;
const WHOSE = [
  { value: "both", label: "Either side" },
  { value: "a", label: "Only or mostly in A" },
  { value: "b", label: "Only or mostly in B" },
] as const;

export function LogsTab({ ids }: TabProps): ReactNode {
  const [{ q, component, side, level, row: opened }, setView] = useView(COMPARE_PARAMS);
  // Only the row of the link that led here: opening another must not load the list again.
  const [row] = useState(opened);
  const [limit, setLimit] = useState(PAGE);
  const query = useApi("/compare/logs", { ...ids, q, component, side, level, limit, row }, { keepPrevious: true });
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <SearchField
          label="Filter components"
          value={q}
          onChange={(text) => setView({ q: text, component: null }, "gesture")}
          className="w-74"
        />
        <Segmented
          label="Side"
          value={side ?? "both"}
          options={WHOSE}
          onChange={(value) => setView({ side: value === "both" ? null : value })}
        />
        <Segmented label="Level" value={level} options={LEVELS} onChange={(value) => setView({ level: value })} />
      </div>
      <Loaded query={query}>
        {({ components, templates, total }) => {
          const chosen = components.find(({ name }) => name === component);
          return (
            <div
              className="grid min-h-0 flex-1 grid-cols-1 bg-panel max-md:grid-rows-[6rem_minmax(0,1fr)] md:grid-cols-[20rem_minmax(0,1fr)]"
              aria-busy={query.isPlaceholderData}
            >
              <ul aria-label="Components" className="relative overflow-y-auto border-r max-md:border-b">
                <ListItem current={component === null} onPick={() => setView({ component: null })}>
                  <span className="font-medium">All {countOf(components.length, "component")}</span>
                </ListItem>
                {components.map((entry) => (
                  <ListItem
                    key={entry.name}
                    current={entry === chosen}
                    onPick={() => setView({ component: entry.name })}
                  >
                    <ComponentName component={entry} />
                  </ListItem>
                ))}
              </ul>
              <div className="relative flex flex-col overflow-y-auto">
                <div
                  className={cx(
                    COLUMNS,
                    "sticky top-0 z-10 min-h-7 shrink-0 items-center border-b bg-sunken text-xs font-medium text-muted",
                  )}
                >
                  <span className="max-lg:hidden">Level</span>
                  <span>{countOf(total, "template")} that one side alone has, or has far more often</span>
                  {SIDES.map((at) => (
                    <span key={at} className="flex items-center gap-1.5">
                      <SideTag side={at} /> {chosen && describeCoverage(chosen.coverage[at])}
                    </span>
                  ))}
                </div>
                {total === 0 && <NoTemplates components={chosen ? [chosen] : components} />}
                <ol aria-label="Templates">
                  {templates.map((template) => (
                    <TemplateRow key={template.id} ids={ids} template={template} />
                  ))}
                </ol>
                {templates.length < Math.min(total, MOST) && (
                  <Button className="m-3 self-center" onClick={() => setLimit(Math.min(MOST, templates.length * 3))}>
                    Show more of the {formatCount(total)}
                  </Button>
                )}
              </div>
            </div>
          );
        }}
      </Loaded>
    </>
  );
}

function describeCoverage(coverage: LogCoverage | null): string {
  if (!coverage) return NOT_COLLECTED;
  if (coverage.excerpt) return "an excerpt";
  return coverage.hours ? `${formatDuration(coverage.hours * HOUR)} covered` : "no times";
}

function ComponentName({ component: { name, coverage, templates } }: { component: LogComponent }): ReactNode {
  const [place, ...parts] = name.split("/");
  const lacking = SIDES.find((side) => !coverage[side]);
  const counts = SIDES.filter((side) => templates[side] > 0).map(
    (side) => `${formatCount(templates[side])} in ${sideName(side)}`,
  );
  return (
    <span title={name}>
      <span className="block truncate">{[...new Set(parts)].join(" / ")}</span>
      <span className="flex justify-between gap-2 text-xs text-muted">
        <span className="truncate">{place}</span>
        <span className="shrink-0">
          {lacking ? `${NOT_COLLECTED} in ${sideName(lacking)}` : counts.join(", ") || "alike"}
        </span>
      </span>
    </span>
  );
}

function NoTemplates({ components }: { components: LogComponent[] }): ReactNode {
  return components.some(({ coverage }) => coverage.a && coverage.b) ? (
    <EmptyState icon="ok" title="No message stands out">
      With these filters, neither side has a template that the other lacks or has far less often.
    </EmptyState>
  ) : (
    <EmptyState icon="unknown" title="Nothing to compare">
      Logs are compared where both archives collected the same component.
    </EmptyState>
  );
}

function TemplateRow({ ids, template }: TabProps & { template: TemplateDifference }): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  const { id } = template;
  const open = view.row === id;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (open) item.current?.scrollIntoView({ block: "nearest" });
  }, [open]);
  return (
    <li ref={item} className="scroll-mt-7 border-b">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setView({ row: open ? null : id })}
        className={cx(
          COLUMNS,
          "w-full items-start py-1.5 text-left -outline-offset-2 select-text hover:bg-hover",
          open && "bg-hover",
        )}
      >
        <span className="flex items-center gap-1">
          <Icon name={open ? "down" : "right"} className="size-3 text-muted" />
          <SeverityBadge severity={template.level} />
        </span>
        <span className="wrap-anywhere">
          <code className="block font-mono text-xs leading-5">{template.template}</code>
          {view.component === null && <span className="text-xs text-muted">{template.component}</span>}
        </span>
        {SIDES.map((side) => (
          <span key={side} className={side === template.side ? "font-medium" : "text-muted"}>
            <span className="sr-only">{sideName(side)}: </span>
            {describeUse(template.uses[side])}
          </span>
        ))}
      </button>
      {open && (
        <div className="flex flex-col gap-2 border-t bg-ground p-3">
          {[template.side, otherSide(template.side)].map((side) => (
            <Sample key={side} archiveId={ids[side]} side={side} template={template} />
          ))}
        </div>
      )}
    </li>
  );
}

function Sample({
  archiveId,
  side,
  template,
}: {
  archiveId: string;
  side: Side;
  template: TemplateDifference;
}): ReactNode {
  const links = useLinks(archiveId);
  const { sample, patterns } = template.uses[side];
  return (
    sample && (
      <div className="grid grid-cols-[auto_minmax(0,1fr)_auto] items-start gap-2">
        <SideTag side={side} />
        <EvidenceLine evidence={sample} archiveId={archiveId} />
        <AppLink href={links.fresh("logs", { pattern: patterns })}>All such lines</AppLink>
      </div>
    )
  );
}
