"use client";

import type { ReactNode } from "react";
import type { Evidence } from "@/lib/model/contract";
import { AppLink } from "./button";
import { CopyButton } from "./copy-button";
import { Icon } from "./icon";
import { MiddleText } from "./text";
import { useLinks } from "./use-view";

/** A must-gather's folder for one image, whose name would crowd out the namespace and the pod. */
const IMAGE_FOLDER = /\/[^/]*-sha256-[0-9a-f]{64}\//;
const LONGEST_TAIL = 44;
const LAST_SEGMENTS = /\/.*/;

export function PathText({ path }: { path: string }): ReactNode {
  const tail = LAST_SEGMENTS.exec(path.slice(-LONGEST_TAIL))?.[0].length ?? LONGEST_TAIL;
  return <MiddleText text={path} drawn={path.replace(IMAGE_FOLDER, "/…/")} tail={tail} />;
}

export interface FileLinkProps {
  path: string;
  line?: number | null;
  /** What is cited of that line. */
  text?: string;
  /** Only for an archive other than the page's own. */
  archiveId?: string;
}

export function FileLink({ path, line, text, archiveId }: FileLinkProps): ReactNode {
  const links = useLinks(archiveId);
  const place = line ? `${path}:${line}` : path;
  return (
    <AppLink
      href={line && text ? links.evidence({ path, line, text }) : links.file(path, line)}
      className="flex min-h-6 min-w-0 items-center gap-1 text-xs text-accent hover:underline"
    >
      <Icon name="file" className="size-3" />
      <PathText path={place} />
    </AppLink>
  );
}

/** A source line, and the link that opens its file there. */
export function EvidenceLine({ evidence, archiveId }: { evidence: Evidence; archiveId?: string }): ReactNode {
  const { path, line, text } = evidence;
  return (
    <figure className="min-w-0 rounded-md border bg-sunken px-2 pb-1.5">
      <figcaption className="flex items-center justify-between gap-2">
        <FileLink path={path} line={line} text={text} archiveId={archiveId} />
        <CopyButton text={`${path}:${line}\n${text}`} label="Copy this evidence" />
      </figcaption>
      <code className="block font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text.trim()}</code>
    </figure>
  );
}
