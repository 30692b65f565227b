"use client";

import type { ReactNode } from "react";
import { AppLink, Button, Notice, SeverityBadge, useLinks, useView } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";
import type { DrawnChain } from "./chain";
import { TIMELINE_PARAMS } from "./view";

interface FindingBarProps {
  /** Undefined while they load. */
  findings: readonly DetailedFinding[] | undefined;
  chain: DrawnChain | null;
}

/** Names the finding whose chain is drawn; with none, offers the chain of what broke the cluster. */
export function FindingBar({ findings, chain }: FindingBarProps): ReactNode {
  const [view, setView] = useView(TIMELINE_PARAMS);
  const links = useLinks();
  const finding = findings?.find(({ id, severity }) => (view.finding ? id === view.finding : severity === "critical"));
  if (!finding) {
    return (
      findings &&
      view.finding && (
        <Notice tone="neutral" className="border-b">
          The finding that this link names is not in this archive.{" "}
          <AppLink href={links.page("findings")}>See its findings</AppLink>.
        </Notice>
      )
    );
  }
  const { whole, failure } = chain ?? {};
  return (
    <section
      aria-label="Finding"
      className="flex h-8 shrink-0 items-center gap-2 border-b bg-panel pr-1.5 pl-3 text-xs"
    >
      <SeverityBadge severity={finding.severity} />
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
        <Button size="small" variant="primary" onClick={() => setView({ finding: finding.id, from: null, to: null })}>
          Draw its chain
        </Button>
      )}
    </section>
  );
}
