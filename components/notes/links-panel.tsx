"use client";

import { type ReactNode, useState } from "react";
import type { ShortLink } from "@/lib/model/api";
import { countOf } from "@/lib/model/format";
import {
  AppLink,
  api,
  Button,
  CopyButton,
  FormDialog,
  Loaded,
  Panel,
  TextField,
  TimeText,
  useApi,
  useArchiveId,
} from "../ui";

export function LinksPanel(): ReactNode {
  const query = useApi("/archives/{id}/links", { id: useArchiveId() }, { staleTime: 0 });
  const [pending, setPending] = useState<{ action: "rename" | "remove"; link: ShortLink } | null>(null);
  const retitle = async ({ code }: ShortLink, title: string | null): Promise<void> => {
    await api("PATCH /links/{code}", { code }, { body: { title } });
    await query.refetch();
  };
  const close = (): void => setPending(null);
  return (
    <Panel title="Titled links" aside={query.data?.links.length ? countOf(query.data.links.length, "link") : undefined}>
      <Loaded query={query}>
        {({ links }) =>
          links.length === 0 ? (
            <p className="text-muted">None yet. Give a title under “Copy link” to keep a view here.</p>
          ) : (
            <ul className="flex flex-col gap-2">
              {links.map((link) => (
                <li key={link.code} className="flex items-start">
                  <div className="min-w-0 flex-1 wrap-anywhere">
                    <AppLink href={link.view}>{link.title}</AppLink>
                    <p className="text-xs text-muted">
                      {link.author}, <TimeText time={link.createdAt} precision="minute" />
                    </p>
                  </div>
                  {link.canEdit &&
                    (["rename", "remove"] as const).map((action) => (
                      <Button key={action} variant="ghost" size="small" onClick={() => setPending({ action, link })}>
                        {action === "rename" ? "Rename" : "Remove"}
                      </Button>
                    ))}
                  <CopyButton text={location.origin + link.path} label={`Copy the link to ${link.title}`} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {pending?.action === "rename" && (
        <FormDialog
          title="Rename the link"
          submitLabel="Save"
          onSubmit={(field) => retitle(pending.link, field("title") || pending.link.title)}
          onClose={close}
        >
          <TextField name="title" label="Title" required maxLength={200} defaultValue={pending.link.title ?? ""} />
        </FormDialog>
      )}
      {pending?.action === "remove" && (
        <FormDialog
          danger
          title={`Remove “${pending.link.title}”?`}
          submitLabel="Remove from the list"
          onSubmit={() => retitle(pending.link, null)}
          onClose={close}
        >
          <p>The link still works wherever it was pasted.</p>
        </FormDialog>
      )}
    </Panel>
  );
}
