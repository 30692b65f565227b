"use client";

import type { ReactNode } from "react";
import type { AccessEntry } from "@/lib/model/api";
import { type Column, DataTable, Dialog, EmptyState, MiddleText, TimeText, usePagedApi } from "../ui";

const COLUMNS: Column<AccessEntry>[] = [
  { id: "time", header: "Time", width: "time", cell: ({ time }) => <TimeText time={time} /> },
  { id: "user", header: "User", width: "minmax(110px, 1fr)", cell: ({ user }) => <span title={user}>{user}</span> },
  { id: "action", header: "Action", width: 90, cell: ({ action }) => action },
  {
    id: "archive",
    header: "Archive",
    width: "minmax(140px, 1fr)",
    cell: ({ archiveName }) => <MiddleText text={archiveName} tail={12} />,
  },
  { id: "detail", header: "Detail", cell: ({ detail }) => <MiddleText text={detail ?? ""} tail={16} /> },
];
const OWN_COLUMNS = COLUMNS.filter(({ id }) => id !== "archive");

/** Who uploaded, opened, exported or deleted one archive, or without an id any. */
export function AccessLogDialog({ archiveId, onClose }: { archiveId?: string; onClose(): void }): ReactNode {
  const path = archiveId ? "/archives/{id}/access-log" : "/access-log";
  const paged = usePagedApi(path, { id: archiveId ?? "" }, (page) => page.entries, { staleTime: 0 });
  return (
    <Dialog wide title="Access log" onClose={onClose}>
      <DataTable
        label="Access log"
        className="h-[55vh] overflow-hidden rounded-md border"
        columns={archiveId ? OWN_COLUMNS : COLUMNS}
        rows={paged.rows}
        rowKey={({ time, user, action }) => `${time} ${user} ${action}`}
        paging={paged}
        empty={<EmptyState title="Nothing is recorded yet" />}
      />
    </Dialog>
  );
}
