"use client";

import type { ReactNode } from "react";
import type { FileLine } from "@/lib/model/api/explore";
import { quoteLine } from "@/lib/model/evidence";
import { formatCount } from "@/lib/model/format";
import { LineNotes } from "../logs/noted-lines";
import { lineKey } from "../logs/params";
import { AddNoteButton } from "../notes";
import { AppLink, CopyButton, returnFocus, useApi, useArchiveId, useLinks } from "../ui";

/** The selected line of a file that is no log, with its notes. */
export function DocumentLine({ path, line: { line, text } }: { path: string; line: FileLine }): ReactNode {
  const links = useLinks();
  const object = useApi("/archives/{id}/file/object", { id: useArchiveId(), path, line }).data?.object;
  const key = lineKey({ path, line });
  return (
    <section
      ref={returnFocus}
      aria-label="Selected line"
      className="flex max-h-[38%] shrink-0 flex-col gap-1.5 overflow-y-auto border-t border-line-strong bg-sunken px-3 py-1.5"
    >
      <div className="flex items-center gap-1.5">
        <span className="pr-1 text-muted">Line {formatCount(line)}</span>
        <AddNoteButton size="small" anchor={{ type: "line", time: null, path, line, text: quoteLine(text) }} />
        <CopyButton size="small" text={`${key}\n${text}`}>
          Copy
        </CopyButton>
        {object && (
          <span className="truncate pl-1 text-muted">
            in {object.kind} <AppLink href={links.resource(object)}>{object.name}</AppLink>
          </span>
        )}
      </div>
      <p className="font-mono text-xs leading-5 wrap-anywhere">{text}</p>
      <LineNotes line={{ path, line }} />
    </section>
  );
}
