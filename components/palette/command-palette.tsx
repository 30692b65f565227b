"use client";

import { Command } from "cmdk";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import type { Lookup } from "@/lib/model/api/explore";
import { CHECK_AREAS } from "@/lib/model/check-areas";
import type { ArchiveLinks, ArchivePage } from "@/lib/model/view";
import { Button, Dialog, ErrorNotice, Kbd, MiddleText, PathText, useApi, useLinks } from "../ui";

interface Choice {
  label: string;
  detail?: string;
  href: string;
}

const PAGES: readonly (readonly [ArchivePage, string])[] = [
  ["", "Overview"],
  ["timeline", "Timeline"],
  ["findings", "Findings"],
  ["checks", "Checks"],
  ["logs", "Logs"],
  ["patterns", "Patterns"],
  ["resources", "Resources"],
  ["files", "Files"],
  ["search", "Search"],
  ["notes", "Notes"],
  ["coverage", "Coverage"],
  ["sql", "SQL"],
];

/** A button, and Ctrl+K anywhere, to jump to any object, file, finding or page. */
export function CommandPalette({ archiveId }: { archiveId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey)
        return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);
  return (
    <>
      <Button
        icon="search"
        aria-keyshortcuts="Control+K"
        title="Jump to an object, a file or a finding"
        onClick={() => setOpen(true)}
      >
        <span className="sr-only">Jump to</span>
        <span className="max-sm:hidden">
          <Kbd>Ctrl K</Kbd>
        </span>
      </Button>
      {open && (
        <Dialog title="Jump to" wide onClose={() => setOpen(false)}>
          <Choices archiveId={archiveId} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function groupChoices(search: string, found: Lookup | undefined, links: ArchiveLinks): [string, Choice[]][] {
  const { holders = [], resources = [], files = [], findings = [] } = found ?? {};
  const areas = Object.entries(search ? CHECK_AREAS : {}).map(([area, label]) => [`checks/${area}`, label] as const);
  const pages = [...PAGES, ...areas].filter(([, label]) => label.toLowerCase().startsWith(search.toLowerCase()));
  const groups: [string, Choice[]][] = [
    ["Pages", pages.map(([page, label]) => ({ label, href: links.page(page) }))],
    [
      "At this address",
      holders.map((holder) => ({
        label: holder.name,
        detail: [holder.kind, holder.namespace, holder.past && "earlier"].filter(Boolean).join(" · "),
        href: links.resource(holder),
      })),
    ],
    [
      "Objects",
      resources
        .filter((object) => !holders.some((holder) => links.resource(holder) === links.resource(object)))
        .map((object) => ({
          label: object.name,
          detail: [object.kind, object.namespace ?? object.group].filter(Boolean).join(" · "),
          href: links.resource(object),
        })),
    ],
    ["Findings", findings.map(({ id, title }) => ({ label: title, href: links.finding(id) }))],
    ["Files", (search ? files : []).map(({ path }) => ({ label: path, href: links.file(path) }))],
    [
      "Text",
      search
        ? [
            { label: `Search everything for “${search}”`, href: links.fresh("search", { q: search }) },
            { label: `Search all logs for “${search}”`, href: links.fresh("logs", { q: search }) },
          ]
        : [],
    ],
  ];
  return groups.filter(([, choices]) => choices.length > 0);
}

function Choices({ archiveId, onDone }: { archiveId: string; onDone(): void }): ReactNode {
  const router = useRouter();
  const links = useLinks(archiveId);
  const [text, setText] = useState("");
  const [pointed, setPointed] = useState<{ among: Lookup | undefined; href: string } | null>(null);
  const [enterWaits, setEnterWaits] = useState(false);
  const search = text.trim();
  const { data, error, isFetching } = useApi(
    "/archives/{id}/search",
    { id: archiveId, q: search, limit: 7 },
    { keepPrevious: true },
  );
  const groups = groupChoices(search, data, links);
  const current = pointed && pointed.among === data ? pointed.href : groups[0]?.[1][0]?.href;

  function go(href: string): void {
    onDone();
    router.push(href);
  }

  // A quick typist presses Enter while the list still answers fewer letters.
  useEffect(() => {
    if (enterWaits && !isFetching && current) go(current);
  });

  return (
    <Command
      label="Name of an object, file or finding"
      shouldFilter={false}
      loop
      vimBindings={false}
      value={current ?? ""}
      onValueChange={(href) => setPointed({ among: data, href })}
    >
      <Command.Input
        value={text}
        onValueChange={setText}
        placeholder="An object, address, file, finding or any text: “pod etcd master-0”"
        className="field h-9 w-full text-base"
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !isFetching) return;
          event.preventDefault();
          setEnterWaits(true);
        }}
      />
      <ErrorNotice error={error} />
      <Command.List label="Matches" className="mt-2 h-[min(26rem,55vh)] overflow-y-auto">
        {groups.map(([heading, choices]) => (
          <Command.Group
            key={heading}
            heading={<span className="block px-2 pt-2 pb-1 text-xs text-muted">{heading}</span>}
          >
            {choices.map(({ label, detail, href }) => (
              <Command.Item
                key={href}
                value={href}
                onSelect={() => go(href)}
                className="flex h-7 cursor-pointer items-center justify-between gap-4 rounded px-2 data-[selected=true]:bg-accent-soft"
              >
                {heading === "Files" ? <PathText path={label} /> : <MiddleText text={label} tail={12} />}{" "}
                {detail && <span className="shrink-0 text-xs text-muted">{detail}</span>}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}
