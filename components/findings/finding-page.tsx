"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { SeenBefore } from "@/components/memory/seen-before";
import { AddNoteButton, ChangedDiagnosis, GoneFinding, NoteList, useNotes, VerdictControl } from "@/components/notes";
import { TeamRuleLinks } from "@/components/rules/team-rule-links";
import { AppLink, Icon, Loaded, Panel, ScrollPage, useApi, useArchiveId, useLinks } from "@/components/ui";
import type { FoundFinding } from "@/lib/model/api/findings";
import { ChainDiagram } from "./chain-diagram";
import { ChainTimeline } from "./chain-timeline";
import { DependencyGraph } from "./dependency-graph";
import { FindingBadges } from "./finding-badges";
import { EvidenceLines } from "./link-parts";
import { NextSteps } from "./next-steps";
import { Peers } from "./peers";
import { ShowOnTimeline } from "./show-on-timeline";

export function FindingPage(): ReactNode {
  const findingId = decodeURIComponent(useParams<{ findingId: string }>().findingId);
  const query = useApi("/archives/{id}/findings/{findingId}", { id: useArchiveId(), findingId });
  if (query.error?.status === 404) return <GoneFinding findingId={findingId} reason={query.error.message} />;
  return <Loaded query={query}>{(finding) => <Finding finding={finding} />}</Loaded>;
}

function Finding({ finding }: { finding: FoundFinding }): ReactNode {
  const links = useLinks();
  const { id, chain, context, evidenceEnds, peers, dependencies, runnerUp } = finding;
  const notes = useNotes(useArchiveId()).notes.filter(
    ({ anchor }) => anchor.type === "finding" && anchor.findingId === id,
  );
  return (
    <ScrollPage>
      <header className="flex flex-col gap-2">
        <div className="flex flex-wrap items-center gap-1.5">
          <AppLink
            href={links.page("findings")}
            className="mr-2 flex h-6 items-center gap-1 text-accent hover:underline"
          >
            <Icon name="left" />
            All findings
          </AppLink>
          <FindingBadges finding={finding} />
          <span className="flex-1" />
          <VerdictControl findingId={id} />
          <AddNoteButton anchor={{ type: "finding", findingId: id, time: chain[0]?.start ?? null }} />
          <ShowOnTimeline primary finding={finding} />
        </div>
        <h2 className="text-lg leading-snug font-semibold wrap-anywhere">{finding.title}</h2>
        <p className="wrap-anywhere whitespace-pre-line">{finding.explanation.replace(evidenceEnds ?? "", "")}</p>
        <p className="wrap-anywhere text-muted">
          <span className="font-medium text-ink">Confidence: {finding.confidence}.</span> {finding.confidenceReason}
        </p>
        <TeamRuleLinks finding={finding} />
      </header>
      <ChangedDiagnosis finding={finding} formerly={finding.formerly} />
      <NoteList notes={notes} />
      {dependencies && dependencies.needs.length > 0 && <DependencyGraph dependencies={dependencies} />}
      <div className="flex flex-col gap-3 empty:hidden lg:flex-row">
        <ChainTimeline finding={finding} />
        {peers && peers.rows.length > 0 && <Peers peers={peers} />}
      </div>
      <div className="grid items-start gap-3 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Panel title="From cause to symptom">
          <ChainDiagram chain={chain} />
        </Panel>
        <div className="flex min-w-0 flex-col gap-3">
          {evidenceEnds && (
            <Panel title="Where the evidence ends">
              <p className="wrap-anywhere">{evidenceEnds}</p>
            </Panel>
          )}
          {runnerUp && (
            <Panel title="It could also be">
              <p className="font-medium wrap-anywhere">{runnerUp.cause}.</p>
              <p className="wrap-anywhere">{runnerUp.test}</p>
            </Panel>
          )}
          <NextSteps finding={finding} />
          <SeenBefore findingId={id} />
          {context.length > 0 && (
            <Panel title="Context" aside="Nearby; not claimed as cause or effect">
              <div className="flex flex-col gap-1.5">
                <EvidenceLines lines={context} />
              </div>
            </Panel>
          )}
        </div>
      </div>
    </ScrollPage>
  );
}
