import type { ReactNode } from "react";
import { cx, MiddleText, Panel } from "@/components/ui";
import type { PeerComparison } from "@/lib/model/findings";
import { countOf } from "@/lib/model/format";
import { formatDuration, SECOND } from "@/lib/model/time";

const MOST_ROWS = 8;

/** The same measure on the other nodes, which shows what is normal in this cluster. */
export function Peers({ peers }: { peers: PeerComparison }): ReactNode {
  const rows = peers.rows.toSorted((a, b) => Number(b.inChain) - Number(a.inChain) || b.seconds - a.seconds);
  const longest = Math.max(...rows.slice(0, MOST_ROWS).map(({ seconds }) => seconds));
  const [nextLongest] = rows.slice(MOST_ROWS);
  return (
    <Panel title={peers.title} className="shrink-0 lg:w-80">
      <ul className="flex flex-col gap-1 text-xs">
        {rows.slice(0, MOST_ROWS).map(({ node, start, seconds, inChain }) => (
          <li
            key={node + start}
            title={`Started ${start}`}
            className={cx("grid grid-cols-[minmax(0,1fr)_4.5rem_auto] items-center gap-2", inChain && "font-semibold")}
          >
            <span className="flex min-w-0">
              <MiddleText text={node} />
              {inChain && <span className="sr-only">, the one in this chain</span>}
            </span>
            <span
              className={cx("h-2.5 min-w-0.5 rounded-xs", inChain ? "bg-critical-fill" : "bg-neutral-fill")}
              style={{ width: `${(100 * seconds) / (longest || 1)}%` }}
            />
            <span className="min-w-11 text-right whitespace-nowrap">{formatDuration(seconds * SECOND)}</span>
          </li>
        ))}
        {nextLongest && (
          <li className="text-muted">
            {countOf(rows.length - MOST_ROWS, "other")}: {formatDuration(nextLongest.seconds * SECOND)} or less
          </li>
        )}
      </ul>
    </Panel>
  );
}
