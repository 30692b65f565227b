import type { ReactNode } from "react";
import { type Side, sideName } from "@/lib/model/compare";

/** The letter by which every row, sentence and report names a side. */
export function SideTag({ side }: { side: Side }): ReactNode {
  return (
    <span className="inline-flex size-5 shrink-0 items-center justify-center rounded bg-ink align-middle font-sans text-xs font-semibold text-panel">
      {sideName(side)}
    </span>
  );
}
