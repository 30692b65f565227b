"use client";

import { type ReactNode, useState } from "react";
import type { Note } from "@/lib/model/api";
import { anchorTime, byIncidentTime } from "@/lib/model/note-times";
import { MINUTE } from "@/lib/model/time";
import { param } from "@/lib/model/view";
import {
  AppLink,
  Button,
  EmptyState,
  ErrorState,
  EvidenceLine,
  Loading,
  Panel,
  ScrollPage,
  Segmented,
  useApi,
  useArchiveId,
  useLinks,
  useView,
} from "../ui";
import { LinksPanel } from "./links-panel";
import { MomentNoteDialog } from "./moment-note-dialog";
import { AnchorText } from "./note-dialog";
import { NoteList } from "./note-list";
import { useNotes } from "./use-notes";
import { VerdictsPanel } from "./verdicts-panel";

const PARAMS = { order: param.choice(["incident", "written"], "incident") };
const ORDERS = [
  { value: "incident", label: "By incident time" },
  { value: "written", label: "As written" },
] as const;

export function NotesPage(): ReactNode {
  const id = useArchiveId();
  const [{ order }, setView] = useView(PARAMS);
  const [adding, setAdding] = useState(false);
  const { notes, isPending, error } = useNotes(id);
  const findings = useApi("/archives/{id}/findings", { id }).data?.findings;
  const titleOf = (findingId: string): string | undefined =>
    findings?.find((finding) => finding.id === findingId)?.title;
  return (
    <ScrollPage>
      <div className="grid items-start gap-3 lg:grid-cols-[minmax(0,1fr)_23.5rem]">
        <Panel
          title="Notes"
          aside={
            <>
              {notes.length > 1 && (
                <Segmented
                  label="Order"
                  value={order}
                  options={ORDERS}
                  onChange={(value) => setView({ order: value })}
                />
              )}
              <Button icon="plus" onClick={() => setAdding(true)}>
                Add note
              </Button>
            </>
          }
        >
          {notes.length > 0 ? (
            <NoteList
              notes={order === "written" ? notes : byIncidentTime(notes)}
              detail={(note) => <NoteTarget note={note} titleOf={titleOf} />}
            />
          ) : error ? (
            <ErrorState error={error} />
          ) : isPending ? (
            <Loading />
          ) : (
            <EmptyState icon="note" title="No notes yet">
              Attach one to a moment or range on the timeline, to a log line or to a finding. Colleagues see them here,
              and they go into the report.
            </EmptyState>
          )}
        </Panel>
        <div className="flex min-w-0 flex-col gap-3">
          <VerdictsPanel />
          <LinksPanel />
        </div>
      </div>
      {adding && <MomentNoteDialog onClose={() => setAdding(false)} />}
    </ScrollPage>
  );
}

function NoteTarget({
  note: { anchor, view, writtenOn },
  titleOf,
}: {
  note: Note;
  titleOf(findingId: string): string | undefined;
}): ReactNode {
  const links = useLinks();
  const time = anchorTime(anchor);
  const range =
    anchor.type === "range"
      ? { from: anchor.from, to: anchor.to }
      : time !== null && { from: time - MINUTE, to: time + MINUTE };
  return (
    <>
      {anchor.type === "line" && <EvidenceLine evidence={anchor} />}
      <p className="flex flex-wrap items-center gap-x-4 text-xs text-muted *:py-1">
        {anchor.type === "finding" ? (
          <AppLink href={links.finding(anchor.findingId)}>
            {titleOf(anchor.findingId) ?? writtenOn?.title ?? "A finding"}
          </AppLink>
        ) : (
          anchor.type !== "line" && <AnchorText anchor={anchor} />
        )}
        {range && anchor.type !== "finding" && (
          <AppLink href={links.fresh("timeline", range)}>Show on timeline</AppLink>
        )}
        {view && !view.split("?")[0]?.endsWith("/notes") && (
          <AppLink href={view}>Open the view it was written in</AppLink>
        )}
      </p>
    </>
  );
}
