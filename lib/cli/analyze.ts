import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Archive } from "../model/contract";
import type { DetailedFinding } from "../model/findings";
import { randomId } from "../server/ids";
import { type IndexedPaths, indexPaths } from "./index-paths";
import { printFindings } from "./print-findings";
import { printable } from "./terminal";

const PROBLEMS_SHOWN = 10;

export async function runAnalyze(paths: string[], options: { json?: boolean; cluster?: string }): Promise<void> {
  const indexed = await indexPaths(paths, options);
  const findings: DetailedFinding[] = JSON.parse(await readFile(join(indexed.dir, "findings.json"), "utf8"));
  const output = options.json
    ? JSON.stringify({ archive: archiveOf(indexed), findings }, null, 2)
    : `${printable(describe(indexed))}\n\n${printable(printFindings(findings))}`;
  process.stdout.write(`${output}\n`);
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
  const lines = [
    name,
    `  Cluster:    ${identity.filter(Boolean).join(", ") || "unknown"}`,
    `  Collected:  ${collectedAt ?? "unknown"}`,
    `  Holds:      ${Object.entries(amounts)
      .map(([noun, count]) => counted(count, noun))
      .join(", ")}`,
    ...(secretKinds.length > 0 ? [`  Masked:     ${secretKinds.join(", ")} (the customer should rotate them)`] : []),
    ...assumptions.map((assumption) => `  Assumed:    ${assumption}`),
    ...(incomplete ? ["  Incomplete: part of what was collected is absent."] : []),
    ...problems.slice(0, PROBLEMS_SHOWN).map(({ path, reason }) => `  Problem:    ${path}: ${reason}`),
  ];
  if (problems.length > PROBLEMS_SHOWN) lines.push(`  --json lists all ${problems.length} problems.`);
  return lines.join("\n");
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
