"use client";

import { type ReactNode, useEffect, useState } from "react";
import { useVerdicts } from "@/components/notes";
import { AppLink, Badge, Button, SeverityBadge, useApi, useArchiveId, useLinks, useView } from "@/components/ui";
import type { FoundFinding } from "@/lib/model/api/findings";
import type { DetailedFinding } from "@/lib/model/findings";
import type { DrawnChain } from "./chain";
import { TIMELINE_PARAMS } from "./view";

interface FindingBarProps {
  /** Undefined while they load. */
  findings: readonly DetailedFinding[] | undefined;
  chain: DrawnChain | null;
}

/** The verdict above the lanes: the finding whose chain is drawn, else the gravest active one, else none. */
export function FindingBar({ findings, chain }: FindingBarProps): ReactNode {
  const [{ finding: wanted }, setView] = useView(TIMELINE_PARAMS);
  const archiveId = useArchiveId();
  const { verdicts } = useVerdicts(archiveId);
  const finding = findings?.find(({ id, status, severity }) =>
    wanted ? id === wanted : status === "active" && severity !== "info" && verdicts.get(id)?.verdict !== "dismissed",
  );
  const earlier = wanted && findings && !finding ? { id: archiveId, findingId: wanted } : null;
  const { data: successor, error } = useApi("/archives/{id}/findings/{findingId}", earlier);
  const [followed, setFollowed] = useState<FoundFinding | null>(null);
  useEffect(() => {
    if (!successor?.formerly) return;
    setFollowed(successor);
    // Steps are numbered by their place in the chain, which is now another.
    setView({ finding: successor.id, step: null }, "replace");
  }, [successor, setView]);
  const formerly = followed?.id === wanted ? followed?.formerly : null;
  return (
    <section
      aria-label="Finding"
      className="flex min-h-8 shrink-0 items-center gap-x-2 max-sm:flex-wrap border-b bg-panel px-3 text-xs"
    >
      {formerly && formerly.title !== finding?.title && (
        <Badge tone="info" icon="info" title={`The link was made to “${formerly.title}”`}>
          The diagnosis has changed
        </Badge>
      )}
      {finding ? (
        <Named finding={finding} chain={chain} />
      ) : (
        findings && (!wanted || error) && <None lost={error?.message} />
      )}
    </section>
  );
}

function None({ lost }: { lost?: string }): ReactNode {
  const links = useLinks();
  return (
    <>
      <Badge icon="info">{lost ? "No such finding" : "No active finding"}</Badge>
      <span className="mr-auto min-w-0 truncate text-muted">
        {lost ?? "The lanes show past trouble too. Only a bar that reaches the line marked Collected still held then."}
      </span>
      <AppLink href={links.page("findings")} className="link shrink-0 py-1">
        All findings
      </AppLink>
    </>
  );
}

function Named({ finding, chain }: { finding: DetailedFinding; chain: DrawnChain | null }): ReactNode {
  const [, setView] = useView(TIMELINE_PARAMS);
  const links = useLinks();
  const { whole, failure } = chain ?? {};
  return (
    <>
      <SeverityBadge severity={finding.severity} />
      {finding.status === "resolved" && <Badge tone="ok">resolved</Badge>}
      <AppLink
        href={links.finding(finding.id)}
        title={finding.title}
        className="mr-auto min-w-0 truncate py-1 font-semibold hover:text-accent hover:underline"
      >
        {finding.title}
      </AppLink>
      {failure && (
        <Button size="small" onClick={() => setView(failure)}>
          The gap
        </Button>
      )}
      {whole && (
        <Button size="small" onClick={() => setView(whole)}>
          Whole chain
        </Button>
      )}
      {chain ? (
        <Button size="small" icon="close" onClick={() => setView({ finding: null, step: null })}>
          Hide the chain
        </Button>
      ) : (
        <Button
          size="small"
          variant="primary"
          onClick={() => setView({ finding: finding.id, item: null, from: null, to: null })}
        >
          Draw its chain
        </Button>
      )}
    </>
  );
}
