"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { EarlierFinding } from "@/lib/model/api";
import { Button, ButtonLink, EmptyState, ErrorNotice, Notice, useArchiveId, useLinks } from "../ui";
import { NoteList } from "./note-list";
import { useNotes, useVerdicts } from "./use-notes";

/** For a mark that no longer counts. `findingId` is the id that its author saw. */
export function RemoveMark({ findingId }: { findingId: string }): ReactNode {
  const { set } = useVerdicts(useArchiveId());
  const remove = useMutation({ mutationFn: () => set(findingId, null) });
  return (
    <>
      <Button size="small" disabled={remove.isPending} onClick={() => remove.mutate()}>
        Remove the mark
      </Button>
      <ErrorNotice error={remove.error} />
    </>
  );
}

interface ChangedDiagnosisProps {
  finding: EarlierFinding;
  /** What the address named, if that was an earlier finding. */
  formerly: EarlierFinding | null;
}

/** Says so when a verdict or the link was made on an earlier diagnosis. */
export function ChangedDiagnosis({ finding, formerly }: ChangedDiagnosisProps): ReactNode {
  const { verdicts, lapsed, set } = useVerdicts(useArchiveId());
  const verdict = verdicts.get(finding.id);
  const renew = useMutation({ mutationFn: () => set(finding.id, verdict?.verdict ?? null) });
  const outgrown = lapsed.filter(({ findingId }) => findingId === finding.id);
  const told = [verdict, ...outgrown].some((mark) => mark?.reviewedAs?.id === formerly?.id);
  return (
    <section aria-label="Changed diagnosis" className="flex flex-col gap-1.5 empty:hidden">
      {verdict?.reviewedAs && (
        <Notice tone="info">
          The diagnosis has changed since it was reviewed. {verdict.author} {verdict.verdict} “
          {verdict.reviewedAs.title}”.{" "}
          <Button size="small" disabled={renew.isPending} onClick={() => renew.mutate()}>
            {verdict.verdict === "confirmed" ? "Confirm" : "Dismiss"} it as it is now
          </Button>
          <ErrorNotice error={renew.error} />
        </Notice>
      )}
      {outgrown.map(({ author, reviewedAs }) => (
        <Notice key={reviewedAs.id} tone="warning">
          The diagnosis has changed since it was reviewed. {author} dismissed “{reviewedAs.title}”, but this finding
          holds more than that, so it is not hidden. {!verdict && <RemoveMark findingId={reviewedAs.id} />}
        </Notice>
      ))}
      {formerly && formerly.title !== finding.title && !told && (
        <Notice tone="info">
          The diagnosis has changed since this link was made. This finding took the place of “{formerly.title}”.
        </Notice>
      )}
    </section>
  );
}

/** In place of a finding that nothing has succeeded: what people had said of it. `reason` has its old title. */
export function GoneFinding({ findingId, reason }: { findingId: string; reason: string }): ReactNode {
  const id = useArchiveId();
  const links = useLinks();
  const verdict = useVerdicts(id).verdicts.get(findingId);
  const notes = useNotes(id).notes.filter(({ anchor }) => anchor.type === "finding" && anchor.findingId === findingId);
  return (
    <div className="mx-auto flex w-2xl max-w-full flex-col gap-3 overflow-y-auto p-4">
      <EmptyState
        icon="unknown"
        title="This archive has no such finding"
        action={<ButtonLink href={links.page("findings")}>See its findings</ButtonLink>}
      >
        {reason}
      </EmptyState>
      {verdict && (
        <Notice tone="neutral">
          {verdict.author} had {verdict.verdict} it. <RemoveMark findingId={findingId} />
        </Notice>
      )}
      <NoteList notes={notes} />
    </div>
  );
}
