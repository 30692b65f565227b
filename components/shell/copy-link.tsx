"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, apiKey, Button, copyText, Dialog, ErrorNotice, Spinner, TextField, useArchiveId } from "../ui";

async function copyShortLink(title: string | null): Promise<{ url: string; title: string | null; copied: boolean }> {
  const view = location.pathname + location.search;
  const link = await api("POST /links", {}, { body: { view, title } });
  const url = location.origin + link.path;
  return { url, title: link.title, copied: await copyText(url) };
}

/** One click copies a permanent link to this view; the dialog then offers to title it. */
export function CopyLink(): ReactNode {
  const [open, setOpen] = useState(false);
  const client = useQueryClient();
  const titled = apiKey("/archives/{id}/links", { id: useArchiveId() });
  const link = useMutation({
    mutationFn: copyShortLink,
    onSuccess: () => void client.invalidateQueries({ queryKey: titled }),
  });
  return (
    <>
      <Button
        icon="link"
        onClick={() => {
          setOpen(true);
          link.mutate(null);
        }}
      >
        <span className="max-sm:sr-only">Copy link</span>
      </Button>
      {open && (
        <Dialog title="Link to this view" onClose={() => setOpen(false)}>
          <input
            readOnly
            aria-label="Short link"
            value={link.data?.url ?? ""}
            onFocus={(event) => event.target.select()}
            className="field font-mono"
          />
          <p role="status" className="flex min-h-5 items-center gap-2 text-muted">
            {link.isPending && <Spinner />}
            {link.data?.copied === true && "Copied. It opens this exact view for anyone with access."}
            {link.data?.copied === false && "The browser refused to copy it: select it above."}
            {link.data?.title && " Its title is saved."}
          </p>
          <ErrorNotice error={link.error} />
          <form
            className="grid grid-cols-[1fr_auto] items-start gap-2 border-t pt-3"
            onSubmit={(event) => {
              event.preventDefault();
              link.mutate(String(new FormData(event.currentTarget).get("title")).trim() || null);
            }}
          >
            <TextField
              name="title"
              label="Title (optional)"
              maxLength={200}
              hint="Titled links are listed with the notes."
            />
            <Button type="submit" className="mt-6" disabled={link.isPending}>
              Save and copy
            </Button>
          </form>
        </Dialog>
      )}
    </>
  );
}
