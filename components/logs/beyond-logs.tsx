"use client";

import type { ReactNode } from "react";
import type { LogSummary } from "@/lib/model/api/explore";
import { countOf } from "@/lib/model/format";
import { describeEarlyEnd } from "@/lib/model/logs";
import { parseTime } from "@/lib/model/time";
import { useCollectedAt } from "../resources/columns";
import { AppLink, useApi, useArchiveId, useLinks, useView } from "../ui";
import { LOG_PARAMS } from "./params";

/** What a search of logs cannot see: the time after they end, and words in events, conditions and exit messages. */
export function BeyondLogs({ summary }: { summary: LogSummary }): ReactNode {
  const [{ q, regex, from, to, node, namespace }] = useView(LOG_PARAMS);
  const links = useLinks();
  const id = useArchiveId();
  const filter = { q, from, to, node, namespace };
  const items = useApi("/archives/{id}/timeline", q && !regex ? { id, ...filter, limit: 1 } : null).data?.total ?? 0;
  const end = to === null ? parseTime(summary.histogram?.to) : null;
  const collectedAt = useCollectedAt();
  const early = end !== null && describeEarlyEnd(end, collectedAt);
  if (!early && !q) return null;
  return (
    <p className="shrink-0 border-b px-3 text-xs leading-6 text-muted">
      {early && `These logs end ${early}. `}
      {items > 0 && (
        <>
          Events, conditions and termination messages are not searched here:{" "}
          <AppLink href={links.fresh("timeline", filter)}>{countOf(items, "match", "matches")} on the timeline</AppLink>
          {". "}
        </>
      )}
      {q && <AppLink href={links.fresh("search", { q, regex })}>Search objects and other files too</AppLink>}
    </p>
  );
}
