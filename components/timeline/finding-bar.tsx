"use client";

import type { ReactNode } from "react";
import { AppLink, Badge, Button, SeverityBadge, useLinks, useView } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";
import { countOf } from "@/lib/model/format";
import type { DrawnChain } from "./chain";
import { TIMELINE_PARAMS } from "./view";

interface FindingBarProps {
  /** Undefined while they load. */
  findings: readonly DetailedFinding[] | undefined;
  chain: DrawnChain | null;
}

/** The verdict above the lanes: the finding whose chain is drawn, else the one that broke the cluster, else none. */
export function FindingBar({ findings, chain }: FindingBarProps): ReactNode {
  const [{ finding: wanted }] = useView(TIMELINE_PARAMS);
  const finding = findings?.find(({ id, severity }) => (wanted ? id === wanted : severity === "critical"));
  return (
    <section aria-label="Finding" className="flex h-8 shrink-0 items-center gap-2 border-b bg-panel px-3 text-xs">
      {finding ? <Named finding={finding} chain={chain} /> : findings && <None findings={findings} lost={!!wanted} />}
    </section>
  );
}

function None({ findings, lost }: { findings: readonly DetailedFinding[]; lost: boolean }): ReactNode {
  const links = useLinks();
  const active = findings.filter(({ status, severity }) => status === "active" && severity !== "info");
  return (
    <>
      <Badge icon="info">{lost ? "No such finding" : "No critical finding"}</Badge>
      <span className="mr-auto min-w-0 truncate text-muted">
        {lost
          ? "The finding that this link names is not in this archive."
          : "Trouble that ends before the line marked Collected was over by then."}
      </span>
      <AppLink href={links.page("findings")} className="link shrink-0 py-1">
        {active.length > 0 ? countOf(active.length, "active finding") : "All findings"}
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
