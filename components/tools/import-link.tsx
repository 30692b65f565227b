"use client";

import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, apiKey, Button, FormDialog, TextField } from "../ui";

export function ImportLink({ hosts, restricted }: { hosts: readonly string[]; restricted: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const cache = useQueryClient();
  async function start(url: string): Promise<void> {
    await api("POST /imports", {}, { body: { url, visibility: restricted ? "restricted" : "team" } });
    await cache.invalidateQueries({ queryKey: apiKey("/archives", {}) });
  }
  return (
    <>
      <Button variant="ghost" icon="link" onClick={() => setOpen(true)}>
        Import from a link…
      </Button>
      {open && (
        <FormDialog
          title="Import from a link"
          submitLabel="Import"
          onSubmit={(field) => start(field("url"))}
          onClose={() => setOpen(false)}
        >
          <TextField
            label="Link to the archive"
            name="url"
            type="url"
            required
            hint={`The server downloads from ${hosts.join(", ")}. It goes on if you close this.`}
          />
        </FormDialog>
      )}
    </>
  );
}
