"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import type { FolderEntry } from "@/lib/model/api/explore";
import { countOf, formatBytes, formatCount, shortenMiddle } from "@/lib/model/format";
import {
  AppLink,
  type Column,
  CopyButton,
  DataTable,
  EmptyState,
  Icon,
  Loaded,
  MiddleText,
  SearchField,
  useApi,
  useArchiveId,
  useLinks,
  usePagedApi,
  useView,
} from "../ui";
import { FileViewer } from "./file-viewer";
import { FILE_PARAMS } from "./params";

export function FilesView(): ReactNode {
  const [{ path }] = useView(FILE_PARAMS);
  const id = useArchiveId();
  const below = useApi("/archives/{id}/files", { id, path, limit: 1 });
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <Breadcrumbs path={path} />
      <Loaded query={below}>
        {({ total }) =>
          total > 0 || !path ? <FolderTable key={path} id={id} /> : <FileViewer key={path} path={path} />
        }
      </Loaded>
    </div>
  );
}

function Breadcrumbs({ path }: { path: string }): ReactNode {
  const links = useLinks();
  const names = path.split("/").filter(Boolean);
  const crumbs = names.map((name, depth) => ({ name, path: names.slice(0, depth + 1).join("/") }));
  return (
    <nav aria-label="Path" className="flex shrink-0 flex-wrap items-center gap-x-1 border-b bg-panel px-3 py-1">
      {[{ name: "All files", path: "" }, ...crumbs].map((crumb, depth) => (
        <span key={crumb.path} title={crumb.name} className="flex h-6 items-center gap-1">
          {depth > 0 && <span className="text-muted">/</span>}
          {depth === crumbs.length ? (
            <b aria-current="page" className="font-semibold">
              {shortenMiddle(crumb.name, 80)}
            </b>
          ) : (
            <AppLink href={links.file(crumb.path)} className="link leading-6">
              {shortenMiddle(crumb.name, 28)}
            </AppLink>
          )}
        </span>
      ))}
      {path && <CopyButton text={path} label="Copy the path" />}
    </nav>
  );
}

function FolderTable({ id }: { id: string }): ReactNode {
  const [{ path, find }, setView] = useView(FILE_PARAMS);
  const links = useLinks();
  const router = useRouter();
  const paged = usePagedApi("/archives/{id}/files", { id, path, q: find }, (page) => page.entries);
  const columns = useMemo(
    (): Column<FolderEntry>[] => [
      {
        id: "name",
        header: "Name",
        width: "minmax(300px, 1fr)",
        cell: (entry) => (
          <AppLink href={links.file(entry.path)} className="flex h-6 items-center gap-1.5 text-accent hover:underline">
            <Icon name={entry.content === "folder" ? "folder" : "file"} className="text-muted" />
            <MiddleText text={entry.name} tail={60} />
          </AppLink>
        ),
      },
      {
        id: "content",
        header: "Holds",
        width: 130,
        cell: ({ content, files }) => (content === "folder" ? countOf(files, "file") : content),
      },
      { id: "lines", header: "Lines", width: 120, align: "right", cell: ({ lines }) => formatCount(lines) },
      { id: "bytes", header: "Size", width: 110, align: "right", cell: ({ bytes }) => formatBytes(bytes) },
    ],
    [links],
  );
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 border-b bg-panel px-3 py-1.5">
        <SearchField
          label="Find files in and below this folder"
          value={find}
          onChange={(text) => setView({ find: text }, "gesture")}
        />
        <span role="status" className="text-muted">
          {paged.first && countOf(paged.first.total, "entry", "entries")}
        </span>
      </div>
      <DataTable
        label="Files"
        columns={columns}
        rows={paged.rows}
        rowKey={(entry) => entry.path}
        total={paged.first?.total}
        paging={paged}
        onSelect={(entry) => router.push(links.file(entry.path))}
        empty={<EmptyState icon="folder" title="No file's path holds these words" />}
      />
    </>
  );
}
