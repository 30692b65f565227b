"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { Panel, Segmented, useApi, useArchiveId, useLinks } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";
import type { TimeRange } from "@/lib/model/timeline";
import { ArchiveCanvas } from "../timeline/archive-canvas";
import { heightFor } from "../timeline/canvas/timeline-canvas";
import { drawChain } from "../timeline/chain";
import { showStep } from "./chain-diagram";

const MOST_ROWS = 16;
const STRETCHES = [
  { value: "failure", label: "The gap" },
  { value: "whole", label: "Whole chain" },
] as const;

/** Only the lanes of one finding's chain. A click goes to a link's evidence, or to an item on the main timeline. */
export function ChainTimeline({ finding }: { finding: DetailedFinding }): ReactNode {
  const [archiveId, links, router] = [useArchiveId(), useLinks(), useRouter()];
  const { data: summary } = useApi("/archives/{id}/timeline/summary", { id: archiveId });
  const collectedAt = summary?.collectedAt ?? null;
  const chain = useMemo(() => drawChain(finding, collectedAt), [finding, collectedAt]);
  const [stretch, setStretch] = useState<"failure" | "whole">("failure");
  const [moved, setMoved] = useState<TimeRange | null>(null);
  const range = moved ?? chain[stretch] ?? chain.whole;
  if (!range) return null;

  function show(next: typeof stretch): void {
    setStretch(next);
    setMoved(null);
  }

  const aside = (
    <>
      {chain.steps.some(({ failedAt }) => failedAt !== null) && (
        <span className="text-xs">× marks the moment of failure</span>
      )}
      {chain.failure && <Segmented label="Stretch of time" value={stretch} options={STRETCHES} onChange={show} />}
    </>
  );
  return (
    <Panel flush title="When" className="flex-1 overflow-hidden" aside={aside}>
      <ArchiveCanvas
        label="Timeline of the chain"
        archiveId={archiveId}
        rows={chain.rows}
        onSelectStep={showStep}
        range={range}
        bounds={summary?.bounds ?? range}
        collectedAt={collectedAt}
        labelWidth={270}
        height={heightFor(Math.min(MOST_ROWS, chain.rows.length), true)}
        onRangeChange={setMoved}
        onFit={() => setMoved(null)}
        onSelect={(mark) =>
          mark && router.push(links.fresh("timeline", { ...range, finding: finding.id, item: mark.id }))
        }
      />
    </Panel>
  );
}
