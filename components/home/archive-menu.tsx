"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type ArchiveDetails, isReadable } from "@/lib/model/api";
import { shortenMiddle } from "@/lib/model/format";
import { AccessLogDialog } from "../shell/access-log";
import { useSession } from "../shell/app-header";
import { isBusy, useArchiveAction } from "../shell/use-archive";
import { ConnectDialog } from "../tools/connect-dialog";
import { ExtractDialog } from "../tools/extract-dialog";
import { apiUrl, Dialog, ErrorNotice, MENU_ITEM_CLASS, MenuItem, Popover, TimeText, useLinks } from "../ui";
import { AccessDialog, AddFilesDialog, DeleteDialog, RemoveFileDialog, RenameDialog } from "./archive-dialogs";
import type { OnFiles } from "./picked-files";

type DialogName = "rename" | "connect" | "extract" | "add" | "remove" | "access" | "log" | "delete";

export interface ArchiveMenuProps {
  archive: ArchiveDetails;
  onAddFiles: OnFiles;
  onDeleted?(): void;
}

export function ArchiveMenu({ archive, onAddFiles, onDeleted }: ArchiveMenuProps): ReactNode {
  const session = useSession();
  const [router, links] = [useRouter(), useLinks(archive.id)];
  const action = useArchiveAction(archive.id);
  const [dialog, setDialog] = useState<DialogName | null>(null);
  const { canManage } = archive;
  const busy = isBusy(archive);
  const originals = canManage ? archive.uploads.filter((upload) => upload.complete && upload.bytes !== null) : [];
  const items: [shown: boolean, label: string, run: () => void][] = [
    [true, "Rename or set case number…", () => setDialog("rename")],
    [isReadable(archive), "Query with SQL", () => router.push(links.fresh("sql"))],
    [isReadable(archive), "Use with oc…", () => setDialog("connect")],
    [isReadable(archive), "Export extract…", () => setDialog("extract")],
    [!busy, "Add files…", () => setDialog("add")],
    [
      archive.uploads.length > 1 && archive.uploads.some(({ canRemove }) => canRemove),
      "Remove a file…",
      () => setDialog("remove"),
    ],
    [archive.canRetry, "Retry indexing", () => action.mutate("retry")],
    [canManage && busy, "Cancel", () => action.mutate("cancel")],
    [canManage && session?.signIn === "oidc", "Restrict access…", () => setDialog("access")],
    [canManage, "Access log…", () => setDialog("log")],
    [canManage && archive.expiresAt !== null, "Keep longer", () => action.mutate({ renew: true })],
  ];
  const props = { archive, onClose: () => setDialog(null) };
  return (
    <>
      <Popover variant="ghost" icon="more" aria-label={`Actions for ${archive.name}`}>
        {(close) => {
          const choose = (run: () => void) => (): void => {
            close();
            run();
          };
          return (
            <>
              <p className="mb-1 max-w-80 border-b px-2 pt-1 pb-2 text-xs wrap-anywhere text-muted">
                Uploaded by {archive.uploadedBy}, <TimeText time={archive.createdAt} precision="minute" />
                {archive.access.visibility === "restricted" && (
                  <span className="block">
                    Restricted to{" "}
                    {[...archive.access.users, ...archive.access.groups, "the uploader and admins"].join(", ")}
                  </span>
                )}
                {archive.expiresAt && (
                  <span className="block">
                    Expires <TimeText time={archive.expiresAt} precision="minute" />
                  </span>
                )}
              </p>
              {items.map(
                ([shown, label, run]) =>
                  shown && (
                    <MenuItem key={label} onClick={choose(run)}>
                      {label}
                    </MenuItem>
                  ),
              )}
              {originals.map(({ id, name }) => (
                <a
                  key={id}
                  download
                  href={apiUrl("/archives/{id}/original", { id: archive.id, upload: id })}
                  onClick={close}
                  className={MENU_ITEM_CLASS}
                >
                  Download {originals.length > 1 ? shortenMiddle(name, 32) : "original"}
                  <span className="text-muted">unmasked</span>
                </a>
              ))}
              {canManage && (
                <MenuItem className="text-critical" onClick={choose(() => setDialog("delete"))}>
                  Delete…
                </MenuItem>
              )}
            </>
          );
        }}
      </Popover>
      {dialog === "rename" && <RenameDialog {...props} />}
      {dialog === "connect" && <ConnectDialog {...props} />}
      {dialog === "extract" && <ExtractDialog {...props} />}
      {dialog === "add" && <AddFilesDialog {...props} onFiles={onAddFiles} />}
      {dialog === "remove" && <RemoveFileDialog {...props} />}
      {dialog === "access" && <AccessDialog {...props} />}
      {dialog === "log" && <AccessLogDialog archiveId={archive.id} onClose={props.onClose} />}
      {dialog === "delete" && <DeleteDialog {...props} onDeleted={onDeleted} />}
      {action.error && (
        <Dialog title="That did not work" onClose={action.reset}>
          <ErrorNotice error={action.error} />
        </Dialog>
      )}
    </>
  );
}
