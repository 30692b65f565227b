"use client";

import type { ReactNode } from "react";
import type { ResourceDetail } from "@/lib/model/api/explore";
import {
  AppLink,
  ButtonLink,
  CopyButton,
  EmptyState,
  Facts,
  FileLink,
  Loaded,
  MiddleText,
  Notice,
  Panel,
  ScrollPage,
  Segmented,
  TimeText,
  useApi,
  useArchiveId,
  useLinks,
  useView,
} from "../ui";
import { Age, Cell, resourceKey, useCollectedAt } from "./columns";
import { Sections, TiePanels, TouchesPanel } from "./describe-panels";
import { FindingsPanel } from "./findings-panel";
import { LanePanel } from "./lane-panel";
import { Children, Events, Logs } from "./list-panels";
import { NotCollected } from "./not-collected";
import { ObjectDiff } from "./object-diff";
import { OBJECT_PARAMS } from "./params";
import { RelativeLinks } from "./relative-links";
import { Ailments, Conditions, Containers } from "./status-panels";
import { YamlView } from "./yaml-view";

const PARTIAL_NOTICES = {
  described: "Partial: read from oc describe, which leaves out some fields. Add its YAML to see them all.",
  listed: "Partial: only a table's row or part of a description shows this object. Add its YAML to see the rest.",
};

export function ResourceView(): ReactNode {
  const [{ group, kind, ns, name }] = useView(OBJECT_PARAMS);
  const links = useLinks();
  const id = useArchiveId();
  const query = useApi("/archives/{id}/resource", kind && name ? { id, group, kind, namespace: ns, name } : null);
  if (!kind || !name)
    return (
      <EmptyState
        title="This link names no object"
        action={<ButtonLink href={links.fresh("resources")}>All resources</ButtonLink>}
      />
    );
  if (query.error?.status !== 404)
    return <Loaded query={query}>{(detail) => <Detail key={resourceKey(detail.resource)} detail={detail} />}</Loaded>;
  return <NotCollected object={{ kind, namespace: ns || null, name }} />;
}

/** Their message, or their ties to other objects, say more than their text. */
const SUMMED_UP = /^(?:Event|Service|Route|Ingress|PersistentVolume(?:Claim)?)\.(?!config)/;

/** A ConfigMap or a Proxy is all in its text. */
function hasSummary({ resource, ailments, conditions, containers, children, events }: ResourceDetail): boolean {
  return (
    SUMMED_UP.test(`${resource.kind}.${resource.group}`) ||
    ailments.length + conditions.length + containers.length + children.total + events.total > 0
  );
}

function Detail({ detail }: { detail: ResourceDetail }): ReactNode {
  const [view, setView] = useView(OBJECT_PARAMS);
  const tab = view.tab || (hasSummary(detail) ? "summary" : "yaml");
  const tabs = [
    { value: "summary", label: "Summary" },
    { value: "yaml", label: detail.partial ? "Text" : "YAML" },
    { value: "compare", label: "Beside another" },
  ] as const;
  const links = useLinks();
  const { group, kind, namespace, name, path, line } = detail.resource;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center gap-2 border-b bg-panel px-4 py-1.5 whitespace-nowrap max-lg:flex-wrap">
        <AppLink href={links.fresh("resources", { kind, group })}>{kind}</AppLink>
        {namespace && (
          <>
            <span className="text-muted">in</span>
            <AppLink href={links.fresh("resources", { kind, group, namespace })}>{namespace}</AppLink>
          </>
        )}
        <h2 className="flex min-w-0 pl-1 text-base font-semibold">
          <MiddleText text={name} />
        </h2>
        <CopyButton text={name} label="Copy the name" />
        <div className="flex min-w-72 flex-1 basis-0 justify-end pl-4">
          <div className="max-w-96 min-w-0">
            <FileLink path={path} line={detail.yamlLine ?? line} />
          </div>
        </div>
        {kind === "MachineConfig" && (
          <ButtonLink href={links.fresh("checks/machine-config", { config: name })}>Decoded files</ButtonLink>
        )}
        <Segmented label="Part" value={tab} options={tabs} onChange={(chosen) => setView({ tab: chosen })} />
      </div>
      {detail.partial && (
        <Notice tone="neutral" className="border-b">
          {PARTIAL_NOTICES[detail.partial]}
        </Notice>
      )}
      {detail.notice && (
        <Notice tone="warning" className="border-b">
          {detail.notice}
        </Notice>
      )}
      {tab === "yaml" ? (
        <YamlView detail={detail} />
      ) : tab === "compare" ? (
        <ObjectDiff detail={detail} />
      ) : (
        <Summary detail={detail} />
      )}
    </div>
  );
}

function Summary({ detail }: { detail: ResourceDetail }): ReactNode {
  const { owners, related, node } = detail;
  const relatives = [
    ["Owners", owners],
    ["Node", node ? [node] : []],
    ["Related objects", related],
  ] as const;
  return (
    <ScrollPage>
      <FindingsPanel object={detail.resource} />
      <LanePanel object={detail.resource} />
      <div className="grid items-start gap-3 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="flex min-w-0 flex-col gap-3">
          <Ailments detail={detail} />
          <Containers detail={detail} />
          <Conditions detail={detail} />
          <Children detail={detail} />
          <Events detail={detail} />
          <TiePanels detail={detail} />
          <Sections detail={detail} />
          <TouchesPanel detail={detail} />
          {detail.resource.kind === "Event" && (
            <Panel title="Message">
              <p className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
                {detail.resource.columns.Message}
              </p>
            </Panel>
          )}
        </div>
        <div className="flex min-w-0 flex-col gap-3">
          <About detail={detail} />
          <Logs detail={detail} />
          {relatives.map(
            ([title, list]) =>
              list.length > 0 && (
                <Panel key={title} title={title} flush>
                  <div className="px-3 py-1">
                    <RelativeLinks relatives={list} />
                  </div>
                </Panel>
              ),
          )}
          <Labels detail={detail} />
        </div>
      </div>
    </ScrollPage>
  );
}

function About({ detail: { resource } }: { detail: ResourceDetail }): ReactNode {
  const collectedAt = useCollectedAt();
  const headings = Object.keys(resource.columns).filter(
    (heading) => resource.columns[heading] && !["MESSAGE", "NODE"].includes(heading.toUpperCase()),
  );
  return (
    <Panel title="At collection">
      <Facts
        facts={[
          ...headings.map(
            (heading) => [heading.toLowerCase(), <Cell key={heading} heading={heading} row={resource} />] as const,
          ),
          ["created", <TimeText key="created" time={resource.created} />],
          ["age", <Age key="age" since={resource.created} collectedAt={collectedAt} />],
          ["API group", resource.group || "core"],
        ]}
      />
    </Panel>
  );
}

function Labels({ detail: { resource } }: { detail: ResourceDetail }): ReactNode {
  const links = useLinks();
  const labels = Object.entries(resource.labels).map(([key, value]) => `${key}=${value}`);
  if (labels.length === 0) return null;
  return (
    <Panel title="Labels">
      <div className="flex flex-wrap gap-1">
        {labels.map((label) => (
          <AppLink
            key={label}
            href={links.fresh("resources", { kind: resource.kind, group: resource.group, labels: label })}
            className="rounded bg-sunken px-1.5 py-1 font-mono text-xs wrap-anywhere hover:bg-hover"
          >
            {label}
          </AppLink>
        ))}
      </div>
    </Panel>
  );
}
