import type { ReactNode } from "react";
import { Badge, SeverityBadge } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";
import { countOf } from "@/lib/model/format";

export function FindingBadges({ finding }: { finding: DetailedFinding }): ReactNode {
  const { severity, status, confidence, occurrences } = finding;
  return (
    <>
      <SeverityBadge severity={severity} />
      {status === "resolved" ? (
        <Badge tone="ok" icon="check" title="Over before the archive was collected">
          resolved
        </Badge>
      ) : (
        <Badge icon="clock" title="Still so when the archive was collected">
          active
        </Badge>
      )}
      <Badge>{confidence} confidence</Badge>
      {occurrences > 1 && <Badge>{countOf(occurrences, "episode")}</Badge>}
    </>
  );
}
