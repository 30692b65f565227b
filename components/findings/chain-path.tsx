import type { ReactNode } from "react";
import { cx, Icon } from "@/components/ui";
import type { ChainLink } from "@/lib/model/findings";
import { countOf } from "@/lib/model/format";

/** The longest way from the root cause to a symptom. */
function longestPath(chain: readonly ChainLink[]): ChainLink[] {
  const paths: ChainLink[][] = [];
  for (const link of chain) paths.push([...(paths[link.causedBy ?? -1] ?? []), link]);
  return paths.reduce((longest, path) => (path.length > longest.length ? path : longest), []);
}

/** A chain in one line. */
export function ChainPath({ chain }: { chain: readonly ChainLink[] }): ReactNode {
  const path = longestPath(chain);
  return (
    <ol aria-label="From cause to symptom" className="flex flex-wrap items-center gap-1 text-xs">
      {path.map((link, position) => (
        <li key={chain.indexOf(link)} className="flex items-center gap-1">
          {position > 0 && <Icon name="arrow" className="size-3 text-accent" />}
          <span className={cx("rounded border px-1.5 py-0.5", position === 0 && "border-accent font-semibold")}>
            {link.label}
          </span>
        </li>
      ))}
      {chain.length > path.length && (
        <li className="text-muted">and {countOf(chain.length - path.length, "other effect")}</li>
      )}
    </ol>
  );
}
