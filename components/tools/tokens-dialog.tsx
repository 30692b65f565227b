"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { LONGEST_TOKEN_DAYS, type PersonalToken } from "@/lib/model/api/tokens";
import { api, Button, Dialog, ErrorNotice, Loaded, type PlainColumn, PlainTable, TextField, useApi } from "../ui";
import { Snippet } from "./snippet";

export function TokensDialog({ admin, onClose }: { admin: boolean; onClose(): void }): ReactNode {
  const [all, setAll] = useState(false);
  const list = useApi("/tokens", { all }, { staleTime: 0 });
  const onSettled = (): unknown => list.refetch();
  const create = useMutation({
    mutationFn: (form: FormData) =>
      api("POST /tokens", {}, { body: { name: form.get("name"), days: Number(form.get("days")) } }),
    onSettled,
    gcTime: 0,
  });
  const revoke = useMutation({
    mutationFn: (tokenId: string) => api("DELETE /tokens/{tokenId}", { tokenId }),
    onSettled,
  });
  const columns: PlainColumn<PersonalToken>[] = [
    { header: "Name", cell: ({ name, owner }) => (all ? `${name} (${owner})` : name) },
    { header: "Last used", width: 120, cell: ({ lastUsedAt }) => lastUsedAt?.slice(0, 10) ?? "Never" },
    { header: "Expires", width: 120, cell: ({ expiresAt }) => expiresAt.slice(0, 10) },
    {
      header: "Action",
      unlabelled: true,
      width: 90,
      align: "right",
      cell: ({ id, name }) => (
        <Button size="small" aria-label={`Revoke ${name}`} onClick={() => revoke.mutate(id)}>
          Revoke
        </Button>
      ),
    },
  ];
  return (
    <Dialog wide title="Personal tokens" onClose={onClose}>
      <p className="text-muted">
        A token lets oc, a script or an assistant act as you, until it expires or is revoked.
      </p>
      <form className="grid grid-cols-[1fr_6rem_auto] items-end gap-2" action={(form) => create.mutate(form)}>
        <TextField label="Name" name="name" required maxLength={80} placeholder="oc on my laptop" />
        <TextField label="Days" name="days" type="number" required min={1} max={LONGEST_TOKEN_DAYS} defaultValue={30} />
        <Button type="submit" variant="primary" disabled={create.isPending}>
          Create token
        </Button>
      </form>
      <ErrorNotice error={create.error ?? revoke.error} />
      {create.data && revoke.variables !== create.data.id && (
        <div role="status" className="flex flex-col gap-1">
          <p className="font-medium">Copy it now. It is not shown again.</p>
          <Snippet label="token" text={create.data.secret} />
        </div>
      )}
      <Loaded query={list}>
        {({ tokens }) =>
          tokens.length > 0 ? (
            <PlainTable label="Tokens" columns={columns} rows={tokens} rowKey={({ id }) => id} />
          ) : (
            <p className="text-muted">There are no tokens.</p>
          )
        }
      </Loaded>
      {admin && (
        <label className="flex items-center gap-2">
          <input type="checkbox" checked={all} onChange={({ target }) => setAll(target.checked)} />
          Show everyone's
        </label>
      )}
    </Dialog>
  );
}
