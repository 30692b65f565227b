"use client";

import type { ReactNode } from "react";
import type { ObjectRef } from "@/lib/model/contract";
import { ButtonLink, Panel, ScrollPage, useApi, useArchiveId, useLinks } from "../ui";
import { FindingsPanel } from "./findings-panel";
import { LanePanel } from "./lane-panel";

/** What is known of an object that only logs, events or other objects name. */
export function NotCollected({ object }: { object: ObjectRef }): ReactNode {
  const { kind, namespace, name } = object;
  const links = useLinks();
  const id = useArchiveId();
  const own = kind === "Node" ? { node: name } : kind === "Pod" ? { pod: name } : null;
  const logs = useApi("/archives/{id}/logs/sources", own ? { id, ...own, limit: 1 } : null).data;
  return (
    <ScrollPage>
      <Panel title="This object was not collected">
        <p className="wrap-anywhere">
          The archive has no YAML of {kind} <strong>{name}</strong>
          {namespace && ` in ${namespace}`}. It may have been deleted, or left out.
        </p>
        <div className="flex gap-2 pt-2">
          {own && logs?.sources[0] && <ButtonLink href={links.fresh("logs", own)}>Its own logs</ButtonLink>}
          <ButtonLink href={links.fresh("logs", { q: name })}>Log lines that name it</ButtonLink>
          <ButtonLink href={links.fresh("timeline", { q: name })}>On the timeline</ButtonLink>
        </div>
      </Panel>
      <FindingsPanel object={object} />
      <LanePanel object={object} />
    </ScrollPage>
  );
}
