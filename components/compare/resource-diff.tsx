"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { type DiffRow, otherSide, type ResourceDiff, SIDES, type Side, sideName } from "@/lib/model/compare";
import { countOf } from "@/lib/model/format";
import { AppLink, cx, FileLink, Loaded, MiddleText, Notice, Segmented, useApi, useLinks, useView } from "../ui";
import { COMPARE_PARAMS, type TabProps } from "./compare-view";
import { foldUnchanged, splitAtChange } from "./diff-layout";
import { SideTag } from "./side-tag";

const LINE_HEIGHT = 18;
const FORMS = [
  { value: "normalised", label: "Normalised" },
  { value: "raw", label: "Raw" },
] as const;

export function ResourceDiffView({ ids, resource }: TabProps & { resource: string }): ReactNode {
  const [{ raw }, setView] = useView(COMPARE_PARAMS);
  const query = useApi("/compare/resource", { ...ids, resource, raw });
  const changed = query.data?.rows.filter((row) => row.changed).length;
  return (
    <section aria-label="Side by side" className="flex min-h-0 min-w-0 flex-col">
      <div className="flex items-center gap-3 border-b px-3 py-1.5">
        <Segmented
          label="Form"
          value={raw ? "raw" : "normalised"}
          options={FORMS}
          onChange={(form) => setView({ raw: form === "raw", resource })}
        />
        <p className="min-w-0 flex-1 text-xs text-muted">
          {raw
            ? "As collected, with secrets masked."
            : "Without UIDs, resource versions, times, certificates and each cluster's own names."}
        </p>
        {changed !== undefined && (
          <p className="font-medium">{changed === 0 ? "Alike" : countOf(changed, "line differs", "lines differ")}</p>
        )}
      </div>
      <Loaded query={query}>
        {(diff) => (
          <>
            <div className="grid grid-cols-2 border-b bg-sunken">
              {SIDES.map((side) => (
                <Heading key={side} archiveId={ids[side]} side={side} diff={diff} />
              ))}
            </div>
            {diff.notes.map((note) => (
              <Notice key={note} tone="neutral" className="border-b">
                {note}
              </Notice>
            ))}
            <DiffLines key={String(raw)} rows={diff.rows} />
          </>
        )}
      </Loaded>
    </section>
  );
}

function Heading({ archiveId, side, diff }: { archiveId: string; side: Side; diff: ResourceDiff }): ReactNode {
  const links = useLinks(archiveId);
  const held = diff.sides[side];
  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] content-start items-center gap-x-2 px-3 pt-1">
      <SideTag side={side} />
      {held ? (
        <>
          <AppLink
            href={links.resource({ ...held.object, group: diff.group })}
            className="flex min-h-6 items-center text-accent hover:underline"
          >
            <MiddleText text={`${held.object.kind} ${held.object.name}`} />
          </AppLink>
          <div className="col-start-2">
            <FileLink archiveId={archiveId} path={held.path} line={held.line} />
          </div>
        </>
      ) : (
        <span className="text-muted italic">Not in this archive</span>
      )}
    </div>
  );
}

export function DiffLines({ rows }: { rows: DiffRow[] }): ReactNode {
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const entries = useMemo(() => foldUnchanged(rows, opened), [rows, opened]);
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => `${entries[index]?.position} ${entries[index]?.folded}`,
    estimateSize: () => LINE_HEIGHT,
    overscan: 60,
  });
  return (
    <section
      ref={scroller}
      aria-label="Lines"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto font-mono text-xs leading-[18px] -outline-offset-2"
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ key, index, start }) => {
          const { position, folded } = entries[index] ?? { position: 0, folded: 0 };
          return (
            <div
              key={key}
              data-index={index}
              ref={virtualizer.measureElement}
              className="absolute grid w-full grid-cols-2"
              style={{ top: start }}
            >
              {folded > 0 ? (
                <button
                  type="button"
                  onClick={() => setOpened(new Set(opened).add(position))}
                  className="col-span-2 h-6 bg-sunken font-sans text-muted -outline-offset-2 hover:text-ink"
                >
                  Show {countOf(folded, "line")} that are alike
                </button>
              ) : (
                SIDES.map((side) => <Cell key={side} row={rows[position] as DiffRow} side={side} />)
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}

function Cell({ row, side }: { row: DiffRow; side: Side }): ReactNode {
  const [own, facing] = [row[side], row[otherSide(side)]];
  if (!own) return <div className="bg-sunken first:border-r" />;
  const [before, changed, after] = row.changed && facing ? splitAtChange(own.text, facing.text) : [own.text, "", ""];
  // Neither side is the right one, so neither is red or green.
  return (
    <div className={cx("flex first:border-r", row.changed && "bg-warning-soft")}>
      <span className="w-12 shrink-0 text-right text-muted select-none">{own.line}</span>
      <span className="w-5 shrink-0 text-center font-semibold select-none">
        {row.changed && (
          <span role="img" aria-label={`${facing ? "Differs" : "Only"} in ${sideName(side)}`}>
            {facing ? "≠" : "+"}
          </span>
        )}
      </span>
      <code className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap">
        {before}
        {changed && <mark className="bg-mark text-ink">{changed}</mark>}
        {after}
      </code>
    </div>
  );
}
