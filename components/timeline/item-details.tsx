"use client";

import type { ReactNode } from "react";
import { AddNoteButton } from "@/components/notes";
import {
  AppLink,
  Button,
  ButtonLink,
  cx,
  EvidenceLine,
  Icon,
  Loaded,
  type LoadedProps,
  MiddleText,
  SeverityBadge,
  TimeText,
  useLinks,
} from "@/components/ui";
import { countOf } from "@/lib/model/format";
import { MINUTE, type Micros } from "@/lib/model/time";
import { type DetailedItem, LOGS_TRACK, type RelatedItems, type TimeRange } from "@/lib/model/timeline";
import type { Query } from "@/lib/model/view";
import { anchorOf, itemRange, lengthText } from "./items";

export interface ItemDetailsProps {
  item: LoadedProps<DetailedItem>["query"];
  related: LoadedProps<RelatedItems>["query"];
  collectedAt: Micros | null;
  onSelect(item: DetailedItem): void;
  onZoom(): void;
  onClose(): void;
}

/** Lanes that stand for no Kubernetes object. */
const NOT_RESOURCES = new Set(["Alert", "Container", "LogFile"]);

export function ItemDetails({ item, onClose, ...rest }: ItemDetailsProps): ReactNode {
  const { data } = item;
  return (
    <aside
      aria-label="Item details"
      className="flex w-[44%] min-w-0 shrink-0 flex-col border-l border-line-strong bg-panel"
    >
      <div className="flex h-8 shrink-0 items-center gap-2 border-b pr-1 pl-3">
        {data && <SeverityBadge severity={data.severity} />}
        <h2 className="min-w-0 flex-1 truncate font-semibold">{data?.label ?? "Item"}</h2>
        {data && <Actions item={data} {...rest} />}
        <Button variant="ghost" size="small" icon="close" aria-label="Close details" onClick={onClose} />
      </div>
      <div key={data?.id} className="relative flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-3 py-2">
        <Loaded query={item}>{(loaded) => <Body item={loaded} {...rest} />}</Loaded>
      </div>
    </aside>
  );
}

type PartProps = Omit<ItemDetailsProps, "item" | "onClose"> & { item: DetailedItem };

/** The lines of the item's pod or node: those counted, for log density; otherwise all, from the item's start. */
function logsQuery(item: DetailedItem, range: TimeRange): Query {
  const { kind, namespace, name } = item.object;
  const where =
    kind === "Pod"
      ? { namespace, pod: name }
      : kind === "LogFile"
        ? { path: name }
        : item.node
          ? { node: item.node }
          : { namespace };
  if (item.track === LOGS_TRACK)
    return { ...where, ...range, level: "warning", sourceKind: kind === "Node" ? ["journal", "static-pod"] : null };
  return { ...where, from: range.from - 5 * MINUTE, to: range.to + 5 * MINUTE, at: item.start };
}

function Actions({ item, collectedAt, onZoom }: PartProps): ReactNode {
  const links = useLinks();
  const range = itemRange(item, collectedAt);
  return (
    <>
      <Button size="small" onClick={onZoom}>
        Zoom to it
      </Button>
      <ButtonLink size="small" href={links.fresh("logs", logsQuery(item, range))}>
        Logs
      </ButtonLink>
      <AddNoteButton size="small" anchor={anchorOf(item.ongoing ? { ...range, to: range.from } : range)} />
    </>
  );
}

function Body({ item, related, collectedAt, onSelect }: PartProps): ReactNode {
  const links = useLinks();
  const { object, node, count } = item;
  const length = lengthText(item, collectedAt);
  const name = `${object.kind} ${object.namespace ? `${object.namespace}/` : ""}${object.name}`;
  return (
    <>
      <p className="text-xs wrap-anywhere text-muted">
        {NOT_RESOURCES.has(object.kind) ? name : <AppLink href={links.resource(object)}>{name}</AppLink>}
        {node && object.kind !== "Node" && ` on ${node}`}
        <br />
        <TimeText time={item.start} precision="auto" className="text-ink" />
        {item.end !== null && item.end !== item.start && (
          <>
            {" to "}
            <TimeText time={item.end} precision="auto" className="text-ink" />
          </>
        )}
        {length && ` · ${length}`}
        {item.ongoing && " · still so at collection"}
        {count > 1 && ` · ${countOf(count, item.track === LOGS_TRACK ? "line" : "time")}`}
      </p>
      <p className="wrap-anywhere whitespace-pre-wrap">{item.summary}</p>
      {item.evidence.map((evidence) => (
        <EvidenceLine key={`${evidence.path}:${evidence.line}`} evidence={evidence} />
      ))}
      <Loaded query={related}>
        {({ node: onNode, owner }) => (
          <>
            {onNode && <Nearby title={`Around then on ${onNode.name}`} {...onNode} onSelect={onSelect} />}
            <Nearby
              title={`Around then for ${owner.object.kind} ${owner.object.name}`}
              {...owner}
              onSelect={onSelect}
            />
            <p className="text-xs text-muted">
              Nearness in time shows no cause. Each node has its own clock, so small differences between nodes prove no
              order.
            </p>
          </>
        )}
      </Loaded>
    </>
  );
}

interface NearbyProps {
  title: string;
  total: number;
  items: readonly DetailedItem[];
  onSelect(item: DetailedItem): void;
}

function Nearby({ title, total, items, onSelect }: NearbyProps): ReactNode {
  return (
    <section aria-label={title} className="text-xs">
      <h3 className="font-semibold wrap-anywhere">
        {title}
        <span className="font-normal text-muted">
          {total === 0
            ? ": nothing recorded"
            : total > items.length && `: the worst and nearest ${items.length} of ${total}`}
        </span>
      </h3>
      <ul>
        {items.map((other) => (
          <li key={other.id}>
            <button
              type="button"
              title={other.summary.slice(0, 600)}
              onClick={() => onSelect(other)}
              className="flex h-6 w-full items-center gap-2 rounded px-1 text-left hover:bg-hover"
            >
              <TimeText time={other.start} clockOnly />
              <Icon
                name={other.severity}
                className={cx(
                  "size-3",
                  other.severity === "critical"
                    ? "text-critical"
                    : other.severity === "warning"
                      ? "text-warning"
                      : "text-muted",
                )}
              />
              <span className="max-w-[45%] shrink-0 truncate font-medium">{other.label}</span>
              <MiddleText text={other.object.name} className="text-muted" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
