"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { OverviewPage as OverviewData } from "@/lib/model/overview";
import { SeenBefore } from "../memory/seen-before";
import { SincePrevious } from "../memory/since-previous";
import {
  AppLink,
  Badge,
  cx,
  Loaded,
  Panel,
  ScrollPage,
  SeverityBadge,
  useApi,
  useArchiveId,
  useLinks,
  useZone,
} from "../ui";
import { AssessmentCard } from "./assessment-card";
import { ClusterPanel, CoversList, SecretsPanel } from "./side-panels";
import { AlertsPanel, NodesPanel, OperatorsPanel, PodsPanel, PoolsPanel, UnexplainedPanel } from "./standing-panels";
import { Tallies } from "./tallies";

const OTHER_FINDINGS = 4;

export function useOverview(): UseQueryResult<OverviewData> {
  const tz = useZone();
  // Dismissing a finding changes the assessment.
  return useApi("/archives/{id}/overview", { id: useArchiveId(), tz }, { staleTime: 0, keepPrevious: true });
}

const STACK = "flex min-w-0 flex-col gap-3";
const COLUMN = "contents min-w-0 flex-col gap-3 xl:flex";

export function OverviewPage(): ReactNode {
  const links = useLinks();
  return (
    <Loaded query={useOverview()}>
      {(overview) => (
        <ScrollPage>
          <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[minmax(0,1fr)_23.5rem]">
            {/* In a narrow window the columns dissolve, and the tables take the whole width for their messages. */}
            <div className={COLUMN}>
              <div className={STACK}>
                <AssessmentCard overview={overview} />
                <SincePrevious />
                <SeenBefore />
                <OtherFindings overview={overview} />
              </div>
              <div className={cx(STACK, "empty:hidden max-xl:order-1 lg:col-span-2")}>
                <UnexplainedPanel overview={overview} />
                <OperatorsPanel overview={overview} />
                <NodesPanel overview={overview} />
                <PodsPanel overview={overview} />
                <PoolsPanel overview={overview} />
                <AlertsPanel overview={overview} />
              </div>
            </div>
            <div className={COLUMN}>
              <div className={STACK}>
                <Tallies overview={overview} />
                <ClusterPanel overview={overview} />
              </div>
              <div className={cx(STACK, "max-xl:order-2 lg:col-span-2")}>
                <Panel
                  title="What this archive covers"
                  aside={<AppLink href={links.page("coverage")}>Details</AppLink>}
                >
                  <CoversList covers={overview.covers} />
                </Panel>
                <SecretsPanel secrets={overview.secrets} />
              </div>
            </div>
          </div>
        </ScrollPage>
      )}
    </Loaded>
  );
}

function OtherFindings({ overview: { findings, assessment } }: { overview: OverviewData }): ReactNode {
  const links = useLinks();
  const others = findings.filter(({ id }) => id !== assessment.finding?.id);
  if (others.length === 0) return null;
  return (
    <Panel
      flush
      title={assessment.finding ? "Other findings" : "Findings"}
      aside={<AppLink href={links.page("findings")}>All findings</AppLink>}
    >
      <ul className="divide-y divide-line/70">
        {others.slice(0, OTHER_FINDINGS).map(({ id, title, severity, status }) => (
          <li key={id} className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-start px-3 py-1.5">
            <span className="flex">
              {status === "resolved" ? <Badge icon="check">resolved</Badge> : <SeverityBadge severity={severity} />}
            </span>
            <AppLink href={links.finding(id)} className="wrap-anywhere hover:text-accent hover:underline">
              {title}
            </AppLink>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
