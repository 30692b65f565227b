"use client";

import type { ReactNode } from "react";
import { EvidenceLine, Loaded, type LoadedProps, SeverityBadge, TimeText } from "@/components/ui";
import { countOf } from "@/lib/model/format";
import type { Micros } from "@/lib/model/time";
import { type DetailedItem, LOGS_TRACK, type NearbyItems, type TimeRange } from "@/lib/model/timeline";
import type { Query } from "@/lib/model/view";
import { anchorOf, itemRange, lengthText } from "../items";
import { LongText } from "../long-text";
import { ObjectLink } from "../object-link";
import { Drawer, type DrawerActions } from "./drawer";
import { logsAround, logsOf } from "./logs-query";

interface ItemDetailsProps extends DrawerActions {
  item: LoadedProps<DetailedItem>["query"];
  nearby: LoadedProps<NearbyItems>["query"];
  onShowAll(): void;
  collectedAt: Micros | null;
}

export function ItemDetails({ item, nearby, onShowAll, collectedAt, ...actions }: ItemDetailsProps): ReactNode {
  const { data } = item;
  const range = data && itemRange(data, collectedAt);
  const timed = range && {
    logs: logsQuery(data, range),
    anchor: anchorOf(data.ongoing ? { ...range, to: range.from } : range),
    nearby,
    onShowAll,
  };
  return (
    <Drawer
      key={data?.id}
      label="Item details"
      badge={data && <SeverityBadge severity={data.severity} />}
      title={data?.label ?? "Item"}
      timed={timed}
      {...actions}
    >
      <Loaded query={item}>{(loaded) => <Body item={loaded} collectedAt={collectedAt} />}</Loaded>
    </Drawer>
  );
}

/** For log density, just the lines that it counted. */
function logsQuery(item: DetailedItem, range: TimeRange): Query {
  if (item.track !== LOGS_TRACK) return logsAround(item, range);
  const sourceKind = item.object.kind === "Node" ? ["journal", "static-pod"] : null;
  return { ...logsOf(item), ...range, level: "warning", sourceKind };
}

function Body({ item, collectedAt }: { item: DetailedItem; collectedAt: Micros | null }): ReactNode {
  const { start, end, count } = item;
  const length = lengthText(item, collectedAt);
  return (
    <>
      <p className="text-xs wrap-anywhere text-muted">
        <ObjectLink object={item.object} node={item.node} />
        <br />
        <TimeText time={start} precision="auto" className="text-ink" />
        {end !== null && end !== start && (
          <>
            {" to "}
            <TimeText time={end} precision="auto" className="text-ink" />
          </>
        )}
        {length && ` · ${length}`}
        {item.ongoing && " · still so at collection"}
        {count > 1 && ` · ${countOf(count, item.track === LOGS_TRACK ? "line" : "time")}`}
      </p>
      <LongText text={item.summary} />
      {item.evidence.map((evidence) => (
        <EvidenceLine key={`${evidence.path}:${evidence.line}`} evidence={evidence} />
      ))}
    </>
  );
}
