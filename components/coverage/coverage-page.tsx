"use client";

import { type ReactNode, useMemo } from "react";
import type { Coverage } from "@/lib/model/api";
import { countOf, formatBytes, formatCount } from "@/lib/model/format";
import type { Manifest } from "@/lib/model/manifest";
import type { Overview } from "@/lib/model/overview";
import { parseTime } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import type { IngestProblem } from "@/lib/model/upload";
import { useOverview } from "../overview/overview-page";
import { CoversList, LAYOUT_NAMES } from "../overview/side-panels";
import {
  AppLink,
  Badge,
  Facts,
  FileLink,
  Loaded,
  MiddleText,
  Panel,
  PlainTable,
  ScrollPage,
  TimeText,
  useApi,
  useArchiveId,
  useLinks,
} from "../ui";
import { SourcesPanel } from "./sources-panel";
import { extentOf, type Source, SpanBar } from "./span-bar";
import { UnreadPanel } from "./unread-panel";
import { ZonesPanel } from "./zones-panel";

const OUTCOMES: Record<IngestProblem["outcome"], string> = {
  "cut-short": "Cut short",
  skipped: "Skipped",
  salvaged: "Salvaged",
  searchable: "Not understood",
};

export function CoveragePage(): ReactNode {
  const coverage = useApi("/archives/{id}/coverage", { id: useArchiveId() });
  const overview = useOverview();
  return (
    <Loaded query={coverage}>
      {(data) => <Loaded query={overview}>{(standing) => <Report coverage={data} overview={standing} />}</Loaded>}
    </Loaded>
  );
}

function Report({ coverage: { manifest, sources }, overview }: { coverage: Coverage; overview: Overview }): ReactNode {
  const logged = useMemo(() => extentOf(sources), [sources]);
  // The bars run up to collection, so that logs that stop early are seen to.
  const whole = useMemo(
    () => logged && { ...logged, to: Math.max(logged.to, parseTime(manifest.collectedAt) ?? 0) },
    [logged, manifest],
  );
  return (
    <ScrollPage>
      <div className="grid gap-3 lg:grid-cols-[minmax(0,1fr)_28rem]">
        <ReadPanel manifest={manifest} whole={logged} />
        <Panel title="What this archive covers">
          <CoversList covers={overview.covers} />
        </Panel>
      </div>
      <ProblemsPanel problems={manifest.problems} />
      <UnreadPanel groups={manifest.unread ?? []} />
      <ZonesPanel sources={sources} />
      <JournalsPanel nodes={overview.nodes.map(({ name }) => name)} sources={sources} whole={whole} />
      {sources.length > 0 && <SourcesPanel sources={sources} whole={whole} />}
    </ScrollPage>
  );
}

function Span({ from, to }: { from: string | number | null; to: string | number | null }): ReactNode {
  return (
    <>
      <TimeText time={from} /> to <TimeText time={to} />
    </>
  );
}

function ReadPanel({ manifest, whole }: { manifest: Manifest; whole: TimeRange | null }): ReactNode {
  const { collectionStartedAt, collectedAt, collectedAtBasis, counts, duplicateLines, assumptions } = manifest;
  const repeats = duplicateLines > 0 ? `, not counting ${formatCount(duplicateLines)} that were collected twice` : "";
  const collected =
    collectedAtBasis === "inferred" ? (
      <>
        Not recorded. The newest time found is <TimeText time={collectedAt} />
      </>
    ) : collectionStartedAt ? (
      <Span from={collectionStartedAt} to={collectedAt} />
    ) : (
      <TimeText time={collectedAt} />
    );
  const layouts = manifest.layouts.map(({ kind, root, files, historic }) => (
    <p key={`${kind} ${root}`} className="flex gap-2">
      <span className="shrink-0">
        {LAYOUT_NAMES[kind]}, {countOf(files, "file")}
      </span>
      {historic && <Badge title="It adds history, never the final state">older snapshot</Badge>}
      <MiddleText text={root} tail={16} className="text-muted" />
    </p>
  ));
  return (
    <Panel title="What was read">
      <Facts
        facts={[
          ["Upload", `${countOf(manifest.files, "file")}, ${formatBytes(manifest.unpackedBytes)} unpacked`],
          ["Recognised as", layouts.length > 0 ? layouts : null],
          ["Collected", collected],
          ["Log lines", formatCount(counts.logLines) + repeats],
          ["Logs span", whole ? <Span key="span" {...whole} /> : "no line has a time"],
          ["Assumed", assumptions.length > 0 ? assumptions.map((text) => <p key={text}>{text}</p>) : "nothing"],
        ]}
      />
    </Panel>
  );
}

function ProblemsPanel({ problems }: { problems: readonly IngestProblem[] }): ReactNode {
  const groups = Object.entries(OUTCOMES)
    .map(([outcome, name]) => ({ name, members: problems.filter((problem) => problem.outcome === outcome) }))
    .filter(({ members }) => members.length > 0);
  return (
    <Panel
      flush
      title="Skipped, salvaged or cut short"
      aside={groups.map(({ name, members }) => `${formatCount(members.length)} ${name.toLowerCase()}`).join(", ")}
    >
      {problems.length === 0 ? (
        <p className="px-3 py-2 text-muted">Nothing: every file was read in full.</p>
      ) : (
        <PlainTable
          label="Problems"
          rows={groups.flatMap(({ members }) => members)}
          limit={8}
          columns={[
            {
              header: "Outcome",
              width: 130,
              cell: ({ outcome }) => (
                <Badge tone={outcome === "cut-short" ? "warning" : "neutral"}>{OUTCOMES[outcome]}</Badge>
              ),
            },
            {
              header: "File",
              width: "42%",
              cell: ({ path, outcome }) =>
                outcome === "salvaged" || outcome === "searchable" ? (
                  <FileLink path={path} />
                ) : (
                  <MiddleText text={path} tail={40} className="text-xs" />
                ),
            },
            { header: "Why", cell: ({ reason }) => reason },
          ]}
        />
      )}
    </Panel>
  );
}

function JournalsPanel({
  nodes,
  sources,
  whole,
}: {
  nodes: readonly string[];
  sources: readonly Source[];
  whole: TimeRange | null;
}): ReactNode {
  const links = useLinks();
  const journals = sources.filter(({ kind, lines, historic }) => kind === "journal" && lines > 0 && !historic);
  const rows = nodes.map((node) => {
    const own = journals.filter((source) => source.node === node);
    return { node, own, extent: extentOf(own) };
  });
  if (rows.length === 0) return null;
  return (
    <Panel
      flush
      title="Journals by node"
      aside={`${rows.filter(({ own }) => own.length > 0).length} of ${countOf(rows.length, "node")}`}
    >
      <PlainTable
        label="Journals by node"
        rows={rows.toSorted((a, b) => b.own.length - a.own.length)}
        rowKey={({ node }) => node}
        limit={12}
        columns={[
          {
            header: "Node",
            width: "24%",
            cell: ({ node }) => (
              <AppLink href={links.fresh("logs", { node })} className="flex text-accent hover:underline">
                <MiddleText text={node} />
              </AppLink>
            ),
          },
          {
            header: "Units",
            cell: ({ own }) =>
              own.length === 0 ? (
                <span className="text-muted">no journal collected</span>
              ) : (
                [...new Set(own.map(({ unit, excerpt }) => `${unit ?? "whole journal"}${excerpt ? " (excerpt)" : ""}`))]
                  .sort()
                  .join(", ")
              ),
          },
          { header: "From and to", width: 350, cell: ({ extent }) => extent && <Span {...extent} /> },
          { header: "Time covered", width: 160, cell: ({ own }) => <SpanBar sources={own} whole={whole} /> },
        ]}
      />
    </Panel>
  );
}
