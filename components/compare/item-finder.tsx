"use client";

import { type ReactNode, useState } from "react";
import { type Side, sideName } from "@/lib/model/compare";
import { formatCount } from "@/lib/model/format";
import type { DetailedItem } from "@/lib/model/timeline";
import { EmptyState, Loaded, MiddleText, Popover, SearchField, SeverityBadge, TimeText, useApi } from "../ui";
import { ListItem } from "./list-item";

const ITEMS_SHOWN = 50;

interface ItemFinderProps {
  side: Side;
  archiveId: string;
  onPick(item: DetailedItem): void;
}

/** Picks any item by its words: for the keyboard, and for items that are out of sight. */
export function ItemFinder({ side, archiveId, onPick }: ItemFinderProps): ReactNode {
  return (
    <Popover label={`Pick in ${sideName(side)}…`}>
      {(close) => (
        <Matches
          side={side}
          archiveId={archiveId}
          onPick={(item) => {
            close();
            onPick(item);
          }}
        />
      )}
    </Popover>
  );
}

function Matches({ side, archiveId, onPick }: ItemFinderProps): ReactNode {
  const [q, setQ] = useState("");
  const query = useApi(
    "/archives/{id}/timeline",
    { id: archiveId, q, order: "desc", limit: ITEMS_SHOWN },
    { keepPrevious: true },
  );
  return (
    <div className="flex w-xl max-w-[90vw] flex-col gap-1 p-1">
      <SearchField label={`Find an item in ${sideName(side)}`} value={q} onChange={setQ} className="w-full" />
      <Loaded query={query}>
        {({ total, items }) =>
          total === 0 ? (
            <EmptyState title="No item matches" />
          ) : (
            <ul aria-label={`Items in ${sideName(side)}`} className="relative max-h-96 overflow-y-auto">
              {items.map((item) => (
                <ListItem key={item.id} current={false} onPick={() => onPick(item)}>
                  <span className="flex items-center gap-2">
                    <SeverityBadge severity={item.severity}>{item.label}</SeverityBadge>
                    <MiddleText text={item.object.name} />
                    <TimeText time={item.start} className="ml-auto shrink-0 text-xs text-muted" />
                  </span>
                  <span className="block truncate text-xs text-muted">{item.summary}</span>
                </ListItem>
              ))}
              {total > items.length && (
                <li className="px-3 py-1 text-muted">
                  These are the latest {items.length} of {formatCount(total)}: type more to narrow them.
                </li>
              )}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}
