import type { ReactNode } from "react";
import { AppLink, Button, cx, Icon, MiddleText, TimeText, useLinks } from "@/components/ui";
import type { Severity } from "@/lib/model/contract";
import { formatCount } from "@/lib/model/format";
import { type DetailedItem, EVENTS_TRACK, NEARBY_ITEMS, type NearbyItems } from "@/lib/model/timeline";

interface NearbyListProps {
  nearby: NearbyItems;
  of: "node" | "owner" | "cluster";
  onSelect(item: DetailedItem): void;
  onShowAll(): void;
}

const INKS: Record<Severity, string> = { critical: "text-critical", warning: "text-warning", info: "text-muted" };

/** What began or ended near the selection, on its node, among its owner's objects, or elsewhere. */
export function NearbyList({ nearby, of, onSelect, onShowAll }: NearbyListProps): ReactNode {
  const links = useLinks();
  const found = nearby[of];
  if (!found) return null;
  const { total, items } = found;
  const title =
    "name" in found
      ? `On ${found.name}`
      : "object" in found
        ? `For ${found.object.kind} ${found.object.name}`
        : "Trouble and change elsewhere";
  const all = links.fresh("timeline", {
    from: nearby.from,
    to: nearby.to,
    sort: "start",
    node: "name" in found ? found.name : null,
  });
  return (
    <section aria-label={title} className="flex flex-col gap-1 text-xs">
      {nearby.underWay.length > 0 && (
        <section aria-label="Under way then" className="border-b pb-1">
          <h3 className="font-semibold">
            Under way then<span className="font-normal text-muted">: trouble of the API or of this node</span>
          </h3>
          <Items items={nearby.underWay} onSelect={onSelect} />
        </section>
      )}
      <h3 className="font-semibold wrap-anywhere">
        {title}
        <span className="font-normal text-muted">
          {total === 0
            ? ": nothing else is recorded within five minutes"
            : total > items.length && `: the worst and nearest ${items.length} of ${formatCount(total)}`}
        </span>
        {total > items.length && items.length < NEARBY_ITEMS.most && (
          <Button size="small" className="ml-2 font-normal" onClick={onShowAll}>
            {total > NEARBY_ITEMS.most ? "Show more" : "Show all"}
          </Button>
        )}
      </h3>
      <Items items={items} from={nearby.from} onSelect={onSelect} />
      {total > items.length && (
        <AppLink href={all}>List everything {of === "node" && "on this node"} in these minutes</AppLink>
      )}
      <p className="text-muted">
        Nearness in time shows no cause. Each node has its own clock, so small differences between nodes prove no order.
      </p>
    </section>
  );
}

interface ItemsProps extends Pick<NearbyListProps, "onSelect"> {
  items: DetailedItem[];
  /** An item that began before this is listed at its end. */
  from?: string;
}

function Items({ items, from, onSelect }: ItemsProps): ReactNode {
  return (
    <ul>
      {items.map((other) => {
        const ended = from !== undefined && other.end !== null && Date.parse(other.start) < Date.parse(from);
        return (
          <li key={other.id}>
            <button
              type="button"
              title={other.summary.slice(0, 600)}
              onClick={() => onSelect(other)}
              className="flex h-6 w-full items-center gap-2 rounded px-1 text-left hover:bg-hover"
            >
              <TimeText time={ended ? other.end : other.start} clockOnly />
              <Icon name={other.severity} className={cx("size-3", INKS[other.severity])} />
              <span className="max-w-[45%] shrink-0 truncate font-medium">
                {other.label}
                {other.track === EVENTS_TRACK && <span className="font-normal text-muted"> event</span>}
                {ended && (
                  <span className="font-normal text-muted">
                    {" "}
                    {other.track === EVENTS_TRACK ? "last seen" : "ended"}
                  </span>
                )}
              </span>
              <MiddleText text={other.object.name} className="text-muted" />
            </button>
          </li>
        );
      })}
    </ul>
  );
}
