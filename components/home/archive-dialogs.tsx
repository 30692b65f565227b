"use client";

import { type ReactNode, useState } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { useArchiveAction } from "../shell/use-archive";
import { Dialog, FormDialog, TextField } from "../ui";
import { type OnFiles, PickButton } from "./drop-zone";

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
  return (
    <FormDialog
      danger
      title={`Delete ${archive.name}?`}
      submitLabel="Delete archive"
      onClose={onClose}
      onSubmit={() => mutateAsync("delete").then(onDeleted)}
    >
      <p>
        The upload, its index and its notes are removed for everyone, and links to it stop working. This cannot be
        undone.
      </p>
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
