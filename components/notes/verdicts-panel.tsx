"use client";

import type { ReactNode } from "react";
import { AppLink, Badge, Panel, TimeText, useApi, useArchiveId, useLinks } from "../ui";
import { RemoveMark } from "./changed-diagnosis";
import { useVerdicts } from "./use-notes";

export function VerdictsPanel(): ReactNode {
  const id = useArchiveId();
  const links = useLinks();
  const findings = useApi("/archives/{id}/findings", { id }).data?.findings;
  const { verdicts, lapsed } = useVerdicts(id);
  const marks = [...verdicts.values(), ...lapsed.map((mark) => ({ ...mark, verdict: "dismissal lapsed" }))];
  return (
    <Panel title="Confirmed and dismissed findings">
      {marks.length === 0 && <p className="text-muted">None yet. Confirm or dismiss a finding on its page.</p>}
      <ul className="flex flex-col gap-3">
        {marks.map(({ findingId, verdict, author, updatedAt, reviewedAs }) => {
          const title = findings?.find((finding) => finding.id === findingId)?.title;
          const gone = findings !== undefined && title === undefined;
          return (
            <li key={`${verdict} ${reviewedAs?.id ?? findingId}`} className="flex flex-col items-start gap-1">
              <AppLink href={links.finding(findingId)} className="wrap-anywhere hover:text-accent hover:underline">
                {title ?? reviewedAs?.title ?? "A finding"}
              </AppLink>
              <p className="text-xs wrap-anywhere text-muted">
                <Badge tone={verdict === "confirmed" ? "ok" : "neutral"}>{verdict}</Badge> by {author},{" "}
                <TimeText time={updatedAt} precision="minute" />
                {gone
                  ? ". The diagnosis has changed, and no finding took its place."
                  : reviewedAs && `. The diagnosis has changed since; it read “${reviewedAs.title}”.`}
              </p>
              {gone && <RemoveMark findingId={findingId} />}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
