"use client";

import type { ReactNode } from "react";
import { countOf } from "@/lib/model/format";
import { describeCluster, HEALTH_NAMES, type OverviewPage } from "@/lib/model/overview";
import { useVerdicts } from "../notes";
import { Badge, ButtonLink, CopyButton, cx, Icon, Notice, TimeText, TONE_CLASS, useArchiveId, useLinks } from "../ui";
import { ChainSteps } from "./chain-steps";
import { HEALTH_LOOKS } from "./health-looks";

/** What cluster this is, whether it is broken, and the likeliest cause. */
export function AssessmentCard({ overview }: { overview: OverviewPage }): ReactNode {
  const links = useLinks();
  const { verdicts } = useVerdicts(useArchiveId());
  const { health, headline, detail, finding, caveat, caseText } = overview.assessment;
  const { tone, icon } = HEALTH_LOOKS[health];
  const amiss = overview.checks?.filter(({ status }) => status === "failed" || status === "warning").length ?? 0;
  const verdict = finding && verdicts.get(finding.id);
  return (
    <section aria-label="Verdict" className="overflow-hidden rounded-lg border bg-panel">
      <div className={cx("flex flex-wrap items-center gap-x-3 px-4 py-2", TONE_CLASS[tone])}>
        <p className="flex items-center gap-1.5 text-base font-semibold">
          <Icon name={icon} className="size-4" />
          {HEALTH_NAMES[health]}
        </p>
        <p className="min-w-40 flex-1 font-medium wrap-anywhere text-ink">{describeCluster(overview)}</p>
        {overview.collectedAt && (
          <p className="text-ink">
            {overview.collectedAtBasis === "inferred" ? "Last record" : "Collected"}{" "}
            <TimeText time={overview.collectedAt} precision="minute" />
          </p>
        )}
      </div>
      <div className="flex flex-col gap-2.5 p-4 pt-3">
        <h2 className="text-lg leading-snug font-semibold wrap-anywhere">{headline}</h2>
        {finding ? (
          <>
            <p className="wrap-anywhere text-muted">
              <span className="font-medium text-ink">Confidence: {finding.confidence}.</span> {finding.confidenceReason}
            </p>
            <ChainSteps steps={finding.steps} />
          </>
        ) : (
          <p className="wrap-anywhere">{detail}</p>
        )}
        <div className="flex flex-wrap items-center gap-2">
          {finding && (
            <ButtonLink variant="primary" href={links.finding(finding.id)}>
              See the chain and next steps
            </ButtonLink>
          )}
          <ButtonLink href={links.fresh("timeline", { finding: finding?.id })}>
            {finding ? "Show on timeline" : "Open the timeline"}
          </ButtonLink>
          {amiss > 0 && (
            <ButtonLink icon="warning" href={links.fresh("checks")}>
              {countOf(amiss, "check")} did not pass
            </ButtonLink>
          )}
          <CopyButton text={caseText}>Copy for the case</CopyButton>
          {verdict?.verdict === "confirmed" && (
            <Badge tone="ok" icon="check">
              Confirmed by {verdict.author}
              {verdict.reviewedAs && ", on an earlier diagnosis"}
            </Badge>
          )}
        </div>
        {finding && <p className="border-t pt-2.5 wrap-anywhere whitespace-pre-line">{detail}</p>}
        {caveat && <Notice tone="neutral">{caveat}</Notice>}
      </div>
    </section>
  );
}
