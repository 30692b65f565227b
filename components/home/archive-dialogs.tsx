"use client";

import { type ReactNode, useState } from "react";
import type { ArchiveDetails, UploadedFile } from "@/lib/model/api";
import { countOf, formatBytes } from "@/lib/model/format";
import { useArchiveAction } from "../shell/use-archive";
import { Dialog, FormDialog, Notice, TextField } from "../ui";
import { PickButton } from "./drop-zone";
import type { OnFiles } from "./picked-files";

export interface ArchiveDialogProps {
  archive: ArchiveDetails;
  onClose(): void;
}

export function RenameDialog({ archive, onClose }: ArchiveDialogProps): ReactNode {
  const { mutateAsync } = useArchiveAction(archive.id);
  return (
    <FormDialog
      title="Name and case number"
      submitLabel="Save"
      onClose={onClose}
      onSubmit={(field) => mutateAsync({ name: field("name"), caseNumber: field("caseNumber") || null })}
    >
      <TextField name="name" label="Name" required defaultValue={archive.name} />
      <TextField name="caseNumber" label="Case number" defaultValue={archive.caseNumber ?? ""} />
    </FormDialog>
  );
}

export function DeleteDialog({ archive, onClose, onDeleted }: ArchiveDialogProps & { onDeleted?(): void }): ReactNode {
  const { mutateAsync } = useArchiveAction(archive.id);
  const [all, setAll] = useState(false);
  const shared = archive.uploads.filter(({ sharedWith }) => sharedWith.length > 0);
  const others = new Set(shared.flatMap(({ sharedWith }) => sharedWith)).size;
  const inPlace = archive.uploads.filter(({ bytes }) => bytes === null);
  const removed = archive.uploads.filter((upload) => !inPlace.includes(upload) && (all || !shared.includes(upload)));
  const names = (uploads: UploadedFile[]): string => uploads.map(({ name }) => name).join(", ");
  return (
    <FormDialog
      danger
      title={`Delete ${archive.name}?`}
      submitLabel={all ? `Delete ${others + 1} archives` : "Delete archive"}
      onClose={onClose}
      onSubmit={() => mutateAsync(all ? "delete-with-sharers" : "delete").then(onDeleted)}
    >
      <p className="wrap-anywhere">
        {removed.length > 0 ? `The original (${names(removed)}), its` : "Its"} index and its notes are removed for
        everyone, and links to it stop working. This cannot be undone.
        {inPlace.length > 0 && ` ${names(inPlace)} is read in place, and stays where it is.`}
      </p>
      {others > 0 && (
        <Notice tone="warning">
          {names(shared)} also holds {countOf(others, "other cluster")}, so it stays, unmasked, until the last of their
          archives is deleted.
          <label className="mt-1 flex min-h-6 items-center gap-2">
            <input type="checkbox" checked={all} onChange={({ target }) => setAll(target.checked)} />
            Delete {others > 1 ? "those archives" : "that archive"} and the original too
          </label>
        </Notice>
      )}
    </FormDialog>
  );
}

export function RemoveFileDialog({ archive, onClose }: ArchiveDialogProps): ReactNode {
  const { mutateAsync } = useArchiveAction(archive.id);
  return (
    <FormDialog
      danger
      title={`Remove a file from ${archive.name}`}
      submitLabel="Remove file"
      onClose={onClose}
      onSubmit={(field) => mutateAsync({ removeUpload: field("upload") })}
    >
      {archive.uploads.map(({ id, name, bytes, canRemove, sharedWith }) => (
        <label key={id} className="flex items-center gap-2 wrap-anywhere">
          <input type="radio" name="upload" value={id} required disabled={!canRemove} />
          {name}
          <span className="text-muted">
            {bytes !== null && formatBytes(bytes)}
            {sharedWith.length > 0 && "; its original stays with another cluster's archive"}
          </span>
        </label>
      ))}
      <p>Its original is deleted, and the archive is indexed again without it. Notes and links are kept.</p>
    </FormDialog>
  );
}

function splitNames(text: string): string[] {
  return text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}

export function AccessDialog({ archive, onClose }: ArchiveDialogProps): ReactNode {
  const { mutateAsync } = useArchiveAction(archive.id);
  const [visibility, setVisibility] = useState(archive.access.visibility);
  const choices = [
    ["team", "Everyone who can sign in"],
    ["restricted", "Only these users and groups, the uploader and admins"],
  ] as const;
  return (
    <FormDialog
      title="Who can open this archive"
      submitLabel="Save"
      onClose={onClose}
      onSubmit={(field) =>
        mutateAsync({ access: { visibility, users: splitNames(field("users")), groups: splitNames(field("groups")) } })
      }
    >
      {choices.map(([value, label]) => (
        <label key={value} className="flex items-center gap-2">
          <input type="radio" name="visibility" checked={visibility === value} onChange={() => setVisibility(value)} />
          {label}
        </label>
      ))}
      {visibility === "restricted" && (
        <>
          <TextField
            name="users"
            label="Users"
            hint="Logins, separated by commas."
            defaultValue={archive.access.users.join(", ")}
          />
          <TextField
            name="groups"
            label="Groups"
            hint="As your sign-in provider names them."
            defaultValue={archive.access.groups.join(", ")}
          />
        </>
      )}
    </FormDialog>
  );
}

export function AddFilesDialog({ archive, onClose, onFiles }: ArchiveDialogProps & { onFiles: OnFiles }): ReactNode {
  const add: OnFiles = (files) => {
    onFiles(files);
    onClose();
  };
  return (
    <Dialog title={`Add files to ${archive.name}`} onClose={onClose}>
      <p>The archive is indexed again with the new files. It keeps its links and notes.</p>
      <div className="flex justify-end gap-2">
        <PickButton folder icon="folder" onFiles={add}>
          Choose a folder to add
        </PickButton>
        <PickButton variant="primary" icon="file" onFiles={add}>
          Choose files to add
        </PickButton>
      </div>
    </Dialog>
  );
}
