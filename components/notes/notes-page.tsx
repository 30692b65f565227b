"use client";

import { type ReactNode, useState } from "react";
import type { Note } from "@/lib/model/api";
import { countOf } from "@/lib/model/format";
import { anchorTime, byIncidentTime } from "@/lib/model/note-times";
import { MINUTE } from "@/lib/model/time";
import { param } from "@/lib/model/view";
import {
  AppLink,
  Badge,
  Button,
  CopyButton,
  EmptyState,
  ErrorState,
  EvidenceLine,
  Loaded,
  Loading,
  Panel,
  ScrollPage,
  Segmented,
  TimeText,
  useApi,
  useArchiveId,
  useLinks,
  useView,
} from "../ui";
import { MomentNoteDialog } from "./moment-note-dialog";
import { AnchorText } from "./note-dialog";
import { NoteList } from "./note-list";
import { useNotes, useVerdicts } from "./use-notes";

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
  const titleOf = (findingId: string): string =>
    findings
      ? (findings.find((finding) => finding.id === findingId)?.title ?? "A finding that this index no longer has")
      : "A finding";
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
          <VerdictsPanel titleOf={titleOf} />
          <LinksPanel />
        </div>
      </div>
      {adding && <MomentNoteDialog onClose={() => setAdding(false)} />}
    </ScrollPage>
  );
}

function NoteTarget({
  note: { anchor, view },
  titleOf,
}: {
  note: Note;
  titleOf(findingId: string): string;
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
          <AppLink href={links.finding(anchor.findingId)}>{titleOf(anchor.findingId)}</AppLink>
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

function VerdictsPanel({ titleOf }: { titleOf(findingId: string): string }): ReactNode {
  const links = useLinks();
  const verdicts = [...useVerdicts(useArchiveId()).verdicts.values()];
  return (
    <Panel title="Confirmed and dismissed findings">
      {verdicts.length === 0 && <p className="text-muted">None yet. Confirm or dismiss a finding on its page.</p>}
      <ul className="flex flex-col gap-3">
        {verdicts.map(({ findingId, verdict, author, updatedAt }) => (
          <li key={findingId} className="flex flex-col gap-1">
            <AppLink href={links.finding(findingId)} className="wrap-anywhere hover:text-accent hover:underline">
              {titleOf(findingId)}
            </AppLink>
            <p className="text-xs text-muted">
              <Badge tone={verdict === "confirmed" ? "ok" : "neutral"}>{verdict}</Badge> by {author},{" "}
              <TimeText time={updatedAt} precision="minute" />
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function LinksPanel(): ReactNode {
  const query = useApi("/archives/{id}/links", { id: useArchiveId() }, { staleTime: 0 });
  return (
    <Panel title="Titled links" aside={query.data?.links.length ? countOf(query.data.links.length, "link") : undefined}>
      <Loaded query={query}>
        {({ links }) =>
          links.length === 0 ? (
            <p className="text-muted">None yet. Give a title under “Copy link” to keep a view here.</p>
          ) : (
            <ul className="flex flex-col gap-2">
              {links.map(({ code, path, view, title, author, createdAt }) => (
                <li key={code} className="flex items-start justify-between gap-2">
                  <div className="min-w-0 wrap-anywhere">
                    <AppLink href={view}>{title}</AppLink>
                    <p className="text-xs text-muted">
                      {author}, <TimeText time={createdAt} precision="minute" />
                    </p>
                  </div>
                  <CopyButton text={location.origin + path} label={`Copy the link to ${title}`} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
