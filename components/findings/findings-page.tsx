"use client";

import type { ReactNode } from "react";
import { useVerdicts } from "@/components/notes";
import {
  AppLink,
  Badge,
  cx,
  EmptyState,
  Icon,
  Loaded,
  ScrollPage,
  TimeText,
  useArchiveId,
  useLinks,
  useView,
} from "@/components/ui";
import type { Verdict } from "@/lib/model/api";
import { toggled } from "@/lib/model/collections";
import type { DetailedFinding } from "@/lib/model/findings";
import { param } from "@/lib/model/view";
import { ChainPath } from "./chain-path";
import { FindingBadges } from "./finding-badges";
import { ShowOnTimeline } from "./show-on-timeline";
import { useFindings } from "./use-findings";

const FOLDS = { resolved: "Resolved before collection", informational: "Informational", dismissed: "Dismissed" };
type Fold = keyof typeof FOLDS;
/** `flip` names the folds that the reader has opened or closed. */
const PARAMS = { flip: param.list(Object.keys(FOLDS)) };

function foldOf({ status, severity }: DetailedFinding, verdict: Verdict | undefined): Fold | null {
  if (verdict?.verdict === "dismissed") return "dismissed";
  return severity === "info" ? "informational" : status === "resolved" ? "resolved" : null;
}

/** Active findings first; the rest folded. */
export function FindingsPage(): ReactNode {
  const archiveId = useArchiveId();
  const [{ flip }, setView] = useView(PARAMS);
  const links = useLinks();
  const { verdicts } = useVerdicts(archiveId);
  return (
    <Loaded query={useFindings(archiveId)}>
      {({ findings }) => {
        const within = (fold: string | null): DetailedFinding[] =>
          findings.filter((finding) => foldOf(finding, verdicts.get(finding.id)) === fold);
        const list = (label: string, own: DetailedFinding[]): ReactNode => (
          <ul aria-label={label} className="flex flex-col gap-2">
            {own.map((finding) => (
              <FindingCard key={finding.id} finding={finding} verdict={verdicts.get(finding.id)} />
            ))}
          </ul>
        );
        const active = within(null);
        return (
          <ScrollPage>
            <h2 className="font-semibold">Active at collection ({active.length})</h2>
            {active.length > 0 ? (
              list("Active findings", active)
            ) : (
              <div className="rounded-lg border bg-panel">
                <EmptyState icon="ok" title="No active findings">
                  That speaks only for <AppLink href={links.page("coverage")}>what this archive covers</AppLink>.
                </EmptyState>
              </div>
            )}
            {Object.entries(FOLDS).map(([fold, title]) => {
              const own = within(fold);
              // With nothing active, the past is all there is to read.
              const open = flip.includes(fold) !== (fold === "resolved" && active.length === 0);
              return (
                own.length > 0 && (
                  <section key={fold} aria-label={title} className="flex flex-col gap-2">
                    <h2 className="font-semibold">
                      <button
                        type="button"
                        aria-expanded={open}
                        onClick={() => setView({ flip: toggled(flip, fold) })}
                        className="flex h-7 items-center gap-1.5 hover:text-accent"
                      >
                        <Icon name={open ? "down" : "right"} />
                        {title} ({own.length})
                      </button>
                    </h2>
                    {open && list(title, own)}
                  </section>
                )
              );
            })}
          </ScrollPage>
        );
      }}
    </Loaded>
  );
}

function FindingCard({ finding, verdict }: { finding: DetailedFinding; verdict: Verdict | undefined }): ReactNode {
  const links = useLinks();
  const [root] = finding.chain;
  const urgent = finding.severity === "critical" && verdict?.verdict !== "dismissed";
  return (
    <li
      className={cx(
        "flex items-start gap-4 rounded-lg border bg-panel p-3",
        urgent && "border-l-4 border-l-critical-fill",
      )}
    >
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <h3 className="text-base font-semibold wrap-anywhere">
          <AppLink href={links.finding(finding.id)} className="hover:text-accent hover:underline">
            {finding.title}
          </AppLink>
        </h3>
        {finding.chain.length > 1 && <ChainPath chain={finding.chain} />}
        <p className="line-clamp-2 wrap-anywhere text-muted">{finding.explanation}</p>
        <div className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
          <FindingBadges finding={finding} />
          {verdict && (
            <Badge tone={verdict.verdict === "confirmed" ? "ok" : "neutral"}>
              {verdict.verdict} by {verdict.author}
              {verdict.reviewedAs && ", on an earlier diagnosis"}
            </Badge>
          )}
          {root?.start && (
            <span>
              began <TimeText time={root.start} />
            </span>
          )}
        </div>
      </div>
      <ShowOnTimeline finding={finding} />
    </li>
  );
}
