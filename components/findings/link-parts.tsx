import type { ReactNode } from "react";
import { Badge, EvidenceLine, TimeText } from "@/components/ui";
import type { Evidence } from "@/lib/model/contract";
import type { ChainLink } from "@/lib/model/findings";
import { formatDuration, parseTime } from "@/lib/model/time";
import { ObjectLink } from "../timeline/object-link";

export function EvidenceLines({ lines }: { lines: readonly Evidence[] }): ReactNode {
  return lines.map((line) => <EvidenceLine key={`${line.path}:${line.line}:${line.text}`} evidence={line} />);
}

export function StepNumber({ number }: { number: number }): ReactNode {
  return (
    <span className="flex size-5 shrink-0 items-center justify-center rounded-full bg-accent text-xs font-semibold text-on-accent">
      {number}
    </span>
  );
}

/** Why a link is tied to its cause. */
export function Why({ link: { causedBy, why, confidence } }: { link: ChainLink }): ReactNode {
  return (
    <>
      <span className="font-medium text-accent">Linked to step {(causedBy ?? 0) + 1}: </span>
      {why} {confidence !== "high" && <Badge>{confidence} confidence</Badge>}
    </>
  );
}

/** When, what and where. */
export function LinkFacts({ link: { start, end, ongoing, object, node } }: { link: ChainLink }): ReactNode {
  const [from, to] = [parseTime(start), parseTime(end)];
  return (
    <p className="text-xs wrap-anywhere text-muted">
      {from === null ? (
        "Its source records no time"
      ) : (
        <>
          <TimeText time={from} precision="auto" />
          {ongoing ? ", still so at collection" : to !== null && to > from && ` for ${formatDuration(to - from)}`}
        </>
      )}
      {(object || node) && " · "}
      <ObjectLink object={object} node={node} />
    </p>
  );
}
