"use client";

import type { ReactNode } from "react";
import { countOf } from "@/lib/model/format";
import { offsetLabel } from "@/lib/model/zone";
import { isBusy, useArchive, useArchiveAction } from "../shell/use-archive";
import { Button, ErrorNotice, FileLink, Panel, PlainTable, useArchiveId } from "../ui";
import type { Source } from "./span-bar";

const UNEVEN_OFFSETS = [-570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825];
const OFFSETS = [...Array.from({ length: 27 }, (_, hour) => (hour - 12) * 60), ...UNEVEN_OFFSETS].sort((a, b) => a - b);
const BASES = { assumed: "Assumed", archive: "Known from the archive", user: "Corrected by a user" };

function OffsetForm({
  label,
  current,
  disabled,
  onApply,
}: {
  label: string;
  current: number;
  disabled: boolean;
  onApply(minutes: number): void;
}): ReactNode {
  return (
    <form
      className="flex gap-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        onApply(Number(new FormData(event.currentTarget).get("offset")));
      }}
    >
      <select key={current} name="offset" aria-label={label} defaultValue={current} className="field">
        {[...new Set([...OFFSETS, current])].map((minutes) => (
          <option key={minutes} value={minutes}>
            {offsetLabel(minutes)}
          </option>
        ))}
      </select>
      <Button type="submit" disabled={disabled}>
        Apply
      </Button>
    </form>
  );
}

/** Files whose lines state no zone: what was assumed, and the means to correct it. */
export function ZonesPanel({ sources }: { sources: readonly Source[] }): ReactNode {
  const id = useArchiveId();
  const { data: archive } = useArchive(id);
  const change = useArchiveAction(id);
  const files = [
    ...new Map(sources.flatMap(({ path, zone }) => (zone ? [[path, { path, ...zone }] as const] : []))).values(),
  ];
  files.sort((a, b) => Number(a.basis === "archive") - Number(b.basis === "archive"));
  const doubtful = files.filter(({ basis }) => basis !== "archive");
  const [first] = files;
  if (!first || !archive) return null;
  const busy = change.isPending || isBusy(archive);
  return (
    <Panel
      flush
      title="Time zones"
      aside={
        archive.zones.length > 0 && (
          <Button size="small" disabled={busy} onClick={() => change.mutate({ zones: [] })}>
            Undo all corrections
          </Button>
        )
      }
    >
      <div className="flex items-center gap-3 border-b px-3 py-2">
        <p className="flex-1">
          The lines of {countOf(files.length, "file")} state no zone. A wrong one shifts them against everything else.
          Correcting it indexes the archive again; links and notes are kept.
        </p>
        {doubtful.length > 1 && (
          <>
            <span className="text-muted">All {doubtful.length} that the archive does not settle:</span>
            <OffsetForm
              label="Zone of all files that the archive does not settle"
              current={first.offsetMinutes}
              disabled={busy}
              onApply={(offsetMinutes) =>
                change.mutate({
                  zones:
                    doubtful.length === files.length
                      ? [{ path: "", offsetMinutes }]
                      : doubtful.map(({ path }) => ({ path, offsetMinutes })),
                })
              }
            />
          </>
        )}
      </div>
      <ErrorNotice error={change.error} />
      <PlainTable
        label="Files without a zone"
        rows={files}
        rowKey={({ path }) => path}
        limit={Math.min(8, Math.max(3, doubtful.length))}
        columns={[
          { header: "File", cell: ({ path }) => <FileLink path={path} /> },
          { header: "Basis", width: 240, cell: ({ basis }) => BASES[basis] },
          {
            header: "Read as",
            width: 200,
            cell: ({ path, offsetMinutes }) => (
              <OffsetForm
                label={`Zone of ${path}`}
                current={offsetMinutes}
                disabled={busy}
                onApply={(minutes) =>
                  change.mutate({
                    zones: [...archive.zones.filter((zone) => zone.path !== path), { path, offsetMinutes: minutes }],
                  })
                }
              />
            ),
          },
        ]}
      />
    </Panel>
  );
}
