"use client";

import type { ReactNode } from "react";
import { useVerdicts } from "@/components/notes";
import { AppLink, Badge, Button, SeverityBadge, useArchiveId, useLinks, useView } from "@/components/ui";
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
  const [{ finding: wanted }] = useView(TIMELINE_PARAMS);
  const { verdicts } = useVerdicts(useArchiveId());
  const finding = findings?.find(({ id, status, severity }) =>
    wanted ? id === wanted : status === "active" && severity !== "info" && verdicts.get(id)?.verdict !== "dismissed",
  );
  return (
    <section aria-label="Finding" className="flex h-8 shrink-0 items-center gap-2 border-b bg-panel px-3 text-xs">
      {finding ? <Named finding={finding} chain={chain} /> : findings && <None lost={!!wanted} />}
    </section>
  );
}

function None({ lost }: { lost: boolean }): ReactNode {
  const links = useLinks();
  return (
    <>
      <Badge icon="info">{lost ? "No such finding" : "No active finding"}</Badge>
      <span className="mr-auto min-w-0 truncate text-muted">
        {lost
          ? "The finding that this link names is not in this archive."
          : "The lanes show past trouble too. Only a bar that reaches the line marked Collected still held then."}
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
