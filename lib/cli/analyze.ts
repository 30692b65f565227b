import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { assess } from "../analysis/overview/assessment";
import type { Archive } from "../model/contract";
import type { DetailedFinding } from "../model/findings";
import { countOf, visibleLine } from "../model/format";
import { describeHosting, hostingIn } from "../model/hosting";
import { type Assessment, HEALTH_NAMES, type Overview } from "../model/overview";
import { randomId } from "../server/ids";
import { type IndexedPaths, indexPaths } from "./index-paths";
import { printFindings, wrapped } from "./print-findings";
import { printable } from "./terminal";

const PROBLEMS_SHOWN = 10;

export async function runAnalyze(paths: string[], options: { json?: boolean; cluster?: string }): Promise<void> {
  const indexed = await indexPaths(paths, options);
  process.stdout.write(`${await describeAnalysis(indexed, options.json === true)}\n`);
}

export async function describeAnalysis(indexed: IndexedPaths, asJson: boolean): Promise<string> {
  const read = async <Value>(name: string): Promise<Value> =>
    JSON.parse(await readFile(join(indexed.dir, `${name}.json`), "utf8"));
  const findings = await read<DetailedFinding[]>("findings");
  const assessment = assess(await read<Overview>("overview"), findings);
  if (!asJson)
    return printable(
      [describe(indexed), printVerdict(assessment), printFindings(findings)].filter(Boolean).join("\n\n"),
    );
  const { health: verdict, headline, caveat } = assessment;
  return JSON.stringify(
    {
      archive: { ...archiveOf(indexed), health: { verdict, headline }, caveat, unread: indexed.manifest.unread },
      findings,
    },
    null,
    2,
  );
}

/** The overview's own verdict. A finding's explanation is left to the finding, which follows. */
function printVerdict({ health, headline, detail, finding, caveat }: Assessment): string {
  const paragraphs = [`${HEALTH_NAMES[health]}: ${headline}`, finding ? "" : detail, caveat ?? ""];
  return paragraphs.flatMap(wrapped).join("\n");
}

function archiveOf({ name, manifest }: IndexedPaths): Archive & { incomplete: boolean } {
  const { collectedAt, cluster, counts, problems, incomplete, clusters, clusterKey } = manifest;
  // Nothing is stored, so the other clusters have no ids: they go by the keys that --cluster takes.
  const siblings = clusters.map(({ key }) => key).filter((key) => key !== clusterKey);
  return {
    id: randomId(),
    name,
    state: "ready",
    error: null,
    collectedAt,
    cluster,
    counts,
    problems,
    siblings,
    incomplete,
  };
}

function describe({ name, manifest }: IndexedPaths): string {
  const { cluster, counts, collectedAt, problems, incomplete, assumptions, secrets } = manifest;
  const identity = [cluster.version && `version ${cluster.version}`, cluster.platform, cluster.networkType, cluster.id];
  const amounts = {
    node: counts.nodes,
    pod: counts.pods,
    operator: counts.operators,
    event: counts.events,
    "log line": counts.logLines,
  };
  const secretKinds = [...new Set(secrets.map(({ kind }) => kind))];
  const hosting = hostingIn(manifest);
  const unread = (manifest.unread ?? []).reduce((sum, { files }) => sum + files, 0);
  const lines = [
    name,
    `  Cluster:    ${identity.filter(Boolean).join(", ") || "unknown"}`,
    `  Collected:  ${collectedAt ?? "unknown"}`,
    `  Holds:      ${Object.entries(amounts)
      .map(([noun, count]) => countOf(count, noun))
      .join(", ")}`,
    ...(hosting ? [`  Hosted:     ${describeHosting(hosting)}`] : []),
    ...(unread > 0
      ? [`  Unread:     ${unread} of ${countOf(manifest.files, "file")} gave no objects or logs (--json says why)`]
      : []),
    ...(secretKinds.length > 0 ? [`  Masked:     ${secretKinds.join(", ")} (the customer should rotate them)`] : []),
    ...assumptions.map((assumption) => `  Assumed:    ${assumption}`),
    ...(incomplete ? ["  Incomplete: part of what was collected is absent."] : []),
    ...problems.slice(0, PROBLEMS_SHOWN).map(({ path, reason }) => `  Problem:    ${path}: ${reason}`),
  ];
  if (problems.length > PROBLEMS_SHOWN) lines.push(`  --json lists all ${problems.length} problems.`);
  return lines.map(visibleLine).join("\n");
}
