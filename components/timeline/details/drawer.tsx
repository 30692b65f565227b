"use client";

import type { ReactNode } from "react";
import { AddNoteButton } from "@/components/notes";
import { Button, ButtonLink, Loaded, type LoadedProps, returnFocus, useLinks, useView } from "@/components/ui";
import type { Note } from "@/lib/model/api";
import { formatCount } from "@/lib/model/format";
import type { DetailedItem, NearbyItems } from "@/lib/model/timeline";
import type { Query } from "@/lib/model/view";
import { TIMELINE_PARAMS, type TimelineView } from "../view";
import { NearbyList } from "./nearby-list";

/** What the drawer does, whatever is selected. */
export interface DrawerActions {
  onSelect(item: DetailedItem): void;
  onZoom(): void;
  onClose(): void;
}

interface DrawerProps extends DrawerActions {
  label: string;
  badge: ReactNode;
  title: string;
  /** For a selection that has a time: its log lines, where a note on it goes, and what else happened. */
  timed?: { logs: Query; anchor: Note["anchor"]; nearby: LoadedProps<NearbyItems>["query"]; onShowAll(): void };
  children: ReactNode;
}

/** The details beside the table. */
export function Drawer({ label, badge, title, timed, children, onSelect, onZoom, onClose }: DrawerProps): ReactNode {
  const links = useLinks();
  const [view, setView] = useView(TIMELINE_PARAMS);
  const nearby = timed?.nearby.data;
  const shown = view.tab !== "evidence" && nearby?.[view.tab] === null ? "evidence" : view.tab;
  const tab = (name: TimelineView["tab"], text: string, total?: number): ReactNode => (
    <button
      type="button"
      aria-pressed={shown === name}
      onClick={() => setView({ tab: name }, "replace")}
      className="truncate first:shrink-0 border-b-2 border-transparent px-1.5 text-muted hover:text-ink aria-pressed:border-accent aria-pressed:text-ink"
    >
      {text}
      {total !== undefined && ` (${formatCount(total)})`}
    </button>
  );
  return (
    <aside
      ref={returnFocus}
      aria-label={label}
      className="flex max-md:w-full w-[46%] min-w-0 shrink-0 flex-col border-l border-line-strong bg-panel"
    >
      <div className="flex h-8 shrink-0 items-center gap-2 border-b pr-1 pl-3">
        {badge}
        <h2 className="min-w-0 flex-1 truncate font-semibold" title={title}>
          {title}
        </h2>
        {timed && (
          <>
            <Button size="small" onClick={onZoom}>
              Zoom to it
            </Button>
            <ButtonLink size="small" href={links.fresh("logs", timed.logs)}>
              Logs
            </ButtonLink>
            <AddNoteButton size="small" anchor={timed.anchor} />
          </>
        )}
        <Button variant="ghost" size="small" icon="close" aria-label="Close details" onClick={onClose} />
      </div>
      {timed && (
        <div className="flex h-7 shrink-0 border-b px-1 text-xs">
          {tab("evidence", "Evidence")}
          {nearby?.node !== null && tab("node", "Around then on this node", nearby?.node.total)}
          {nearby?.owner !== null && tab("owner", "For its owner", nearby?.owner.total)}
          {tab("cluster", "Elsewhere", nearby?.cluster.total)}
        </div>
      )}
      <div
        key={shown}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto px-3 py-2"
      >
        {shown === "evidence" || !timed ? (
          children
        ) : (
          <Loaded query={timed.nearby}>
            {(all) => <NearbyList nearby={all} of={shown} onSelect={onSelect} onShowAll={timed.onShowAll} />}
          </Loaded>
        )}
      </div>
    </aside>
  );
}
