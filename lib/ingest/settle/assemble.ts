import { allDone } from "../../model/all-done";
import { compareText } from "../../model/ids";
import { type ClusterChoice, INDEX_FORMAT, type Manifest, type ZoneCorrection } from "../../model/manifest";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull, MINUTE } from "../../model/time";
import { ArchiveIndex } from "../../store/archive-index";
import type { Database } from "../../store/database";
import { IndexedLogs } from "../../store/logs/indexed-logs";
import { wholeResources } from "../../store/resources/whole";
import type { FragmentLists, Parsed } from "../read/parsed";
import { fileOfPart, type Part, type PartTable } from "../read/parts";
import { identifyCluster } from "./cluster-identity";
import { findCollectionTime, newest } from "./collection-time";
import { findDuplicateLines } from "./duplicate-lines";
import { historicRoots } from "./historic-roots";
import { identifySources } from "./identify-sources";
import { mergeEvents, mergeResources, sortEvents, sortResources, withoutManifests } from "./merge-objects";
import { NodeNames } from "./node-names";
import { describeRoots, listLayouts } from "./roots";
import { settleSources } from "./settle-sources";
import { writeFilesTable, writeResourcesTable } from "./write-tables";
import { fileClocks } from "./zones";

export interface Assembly {
  database: Database;
  outDir: string;
  scratchDir: string;
  cluster: ClusterChoice;
  clusters: ClusterChoice[];
  zones: readonly ZoneCorrection[];
  logFragments: FragmentLists;
}

export interface Ingested {
  index: ArchiveIndex;
  snapshot: Snapshot;
}

/** All that needs the whole upload: entries come in any order, so nothing before this may depend on another file. */
export async function assemble(parsed: Parsed, assembly: Assembly): Promise<Ingested> {
  const { database, outDir, cluster, clusters } = assembly;
  const { roots, rootOf } = describeRoots(parsed);
  const historic = historicRoots(roots);
  const isHistoric = (path: string): boolean => historic.size > 0 && historic.has(rootOf(path));
  for (const list of [parsed.resources, parsed.events, parsed.dataFiles])
    for (const item of list) item.historic = isHistoric(item.origin.path);

  const files = parsed.files.sort((a, b) => compareText(a.path, b.path));
  const dataFiles = parsed.dataFiles.sort((a, b) => compareText(a.origin.path, b.origin.path));
  const resources = mergeResources(withoutManifests(parsed.resources, files).filter((resource) => !resource.historic));
  const history = sortResources(parsed.resources.filter((resource) => resource.historic));
  // As they lie in memory, in which order a pass over them is several times faster.
  const unordered = mergeEvents(parsed.events);
  const events = sortEvents(unordered);
  const ofKind = byType(resources);
  const nodes = new NodeNames([...resources, ...history]);
  const found = identifySources(files, [...resources, ...history], events, dataFiles, nodes);
  const sources = found.map(({ source }) => source);
  for (const source of sources) source.historic = isHistoric(source.path);
  const time = findCollectionTime(files, resources, unordered, dataFiles);
  const parts = (table: PartTable): Part[] => parsed.parts.filter((part) => part.table === table);

  const manifest: Manifest = {
    format: INDEX_FORMAT,
    cluster: identifyCluster(resources, dataFiles, cluster.id),
    collectionStartedAt: formatTimeOrNull(time.start),
    collectedAt: null,
    collectedAtBasis: null,
    counts: {
      nodes: ofKind("", "Node").length,
      pods: ofKind("", "Pod").length,
      operators: ofKind("config.openshift.io", "ClusterOperator").length,
      events: unordered.reduce((count, event) => count + Number(!event.historic), 0),
      logLines: 0,
    },
    layouts: listLayouts(roots, historic),
    files: files.length,
    unpackedBytes: files.reduce((sum, file) => sum + file.bytes, 0),
    problems: parsed.problems.sort((a, b) => compareText(a.path, b.path) || compareText(a.reason, b.reason)),
    incomplete: parsed.problems.some((problem) => problem.outcome === "cut-short"),
    assumptions: [],
    secrets: parsed.secrets.sort((a, b) => compareText(a.path, b.path) || compareText(a.kind, b.kind)),
    clusterKey: cluster.key,
    clusters,
    logParts: parts("logs").length,
    documentParts: parts("documents").length,
    duplicateLines: 0,
  };
  const index = new ArchiveIndex(database, outDir, manifest, sources);
  const clockOf = fileClocks(files, dataFiles, time.anchor, assembly.zones);
  const settleLogs = async (): Promise<void> => {
    manifest.assumptions = await settleSources(index, found, clockOf, parsed.parts, assembly);
    manifest.duplicateLines = await findDuplicateLines(index);
  };
  await allDone([
    settleLogs(),
    writeFilesTable(database, outDir, files),
    writeResourcesTable(database, outDir, resources, unordered),
  ]);

  const logs = sources.filter((source) => source.kind !== "text");
  const journalEnds = files.map(
    (file) => file.log?.journalEnd && file.log.journalEnd - clockOf(file).zone.offsetMinutes * MINUTE,
  );
  const collectedAt =
    time.recordedEnd ?? newest([time.newestObject, ...journalEnds, ...logs.map((source) => source.last)]);
  manifest.counts.logLines = logs.reduce((sum, source) => sum + source.lines, 0);
  manifest.collectedAt = formatTimeOrNull(collectedAt);
  manifest.collectedAtBasis = time.recordedEnd !== null ? "recorded" : collectedAt === null ? null : "inferred";

  const matches = assembly.logFragments.map((fragments, list) => ({
    fragments,
    files: parts("matches").flatMap((part) => (part.list === list ? fileOfPart(assembly, part) : [])),
  }));
  const snapshot: Snapshot = {
    manifest,
    collectedAt,
    resources,
    ofKind,
    whole: (chosen) => wholeResources(index, chosen),
    history,
    events,
    dataFiles,
    nodeNames: nodes.all(),
    resolveNode: (host) => nodes.resolve(host),
    sources: sources.filter((source) => source.lines > 0 || source.first !== null),
    logs: new IndexedLogs(index, matches),
  };
  return { index, snapshot };
}

function byType(resources: readonly Resource[]): Snapshot["ofKind"] {
  const types = new Map<string, Resource[]>();
  for (const resource of resources) {
    const key = `${resource.group}/${resource.kind}`;
    const members = types.get(key);
    if (members) members.push(resource);
    else types.set(key, [resource]);
  }
  return (group, kind) => types.get(`${group}/${kind}`) ?? [];
}
