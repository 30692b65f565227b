import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { allDone } from "../../model/all-done";
import { byText } from "../../model/collections";
import type { LogSource } from "../../model/logs";
import { type ClusterChoice, INDEX_FORMAT, type Manifest, type ZoneCorrection } from "../../model/manifest";
import { formatTimeOrNull, MINUTE, type Micros } from "../../model/time";
import { ArchiveIndex, SOURCES_FILE } from "../../store/archive-index";
import type { Database } from "../../store/database";
import { writeIngested, writeRecords } from "../../store/snapshot/files";
import type { ParsedUpload } from "../read/parsed";
import type { Part, PartTable } from "../read/parts";
import { identifyCluster } from "./cluster-identity";
import { findCollectionTime, newest } from "./collection-time";
import { findDuplicateLines } from "./duplicate-lines";
import { historicRoots } from "./historic-roots";
import { identifySources } from "./identify-sources";
import { writeEventsTable } from "./merge-events";
import { mergeResources, sortResources, withoutManifests } from "./merge-objects";
import { NodeNames } from "./node-names";
import { describeRoots, listLayouts } from "./roots";
import { settleSources } from "./settle-sources";
import { findUnreadFiles } from "./unread-files";
import { writeAuditTable } from "./write-audit";
import { writeFilesTable, writeResourcesTable } from "./write-tables";
import { fileClocks } from "./zones";

export interface Assembly {
  database: Database;
  outDir: string;
  scratchDir: string;
  cluster: ClusterChoice;
  clusters: ClusterChoice[];
  zones: readonly ZoneCorrection[];
  /** The time from which the ages in pasted output count back. */
  printedAt: Micros | null;
}

/** All that needs the whole upload: entries come in any order, so nothing before this may depend on another file. */
export async function assemble(parsed: ParsedUpload, assembly: Assembly): Promise<Manifest> {
  const { database, outDir, cluster, clusters } = assembly;
  const { roots, rootOf } = describeRoots(parsed);
  const historic = historicRoots(roots);
  const isHistoric = (path: string): boolean => historic.size > 0 && historic.has(rootOf(path));
  for (const list of [parsed.resources, parsed.dataFiles])
    for (const item of list) item.historic = isHistoric(item.origin.path);

  const files = parsed.files.sort((a, b) => byText(a.path, b.path));
  const dataFiles = parsed.dataFiles.sort((a, b) => byText(a.origin.path, b.origin.path));
  const resources = mergeResources(withoutManifests(parsed.resources, files).filter((resource) => !resource.historic));
  const history = sortResources(parsed.resources.filter((resource) => resource.historic));
  const events = await writeEventsTable(database, outDir, parsed.events, isHistoric);
  const countOf = (group: string, kind: string): number =>
    resources.filter((resource) => resource.kind === kind && resource.group === group).length;
  const nodes = new NodeNames([...resources, ...history]);
  const found = identifySources(files, [...resources, ...history], events.reporters, dataFiles, nodes);
  const sources = found.map(({ source }) => source);
  for (const source of sources) source.historic = isHistoric(source.path);
  const time = findCollectionTime(files, resources, parsed.events, dataFiles);
  const parts = (table: PartTable): Part[] => parsed.parts.filter((part) => part.table === table);

  const manifest: Manifest = {
    format: INDEX_FORMAT,
    cluster: identifyCluster(resources, dataFiles, cluster.id),
    collectionStartedAt: formatTimeOrNull(time.start),
    collectedAt: null,
    collectedAtBasis: null,
    counts: {
      nodes: countOf("", "Node"),
      pods: countOf("", "Pod"),
      operators: countOf("config.openshift.io", "ClusterOperator"),
      events: events.count,
      logLines: 0,
    },
    layouts: listLayouts(roots, historic),
    files: files.length,
    unpackedBytes: files.reduce((sum, file) => sum + file.bytes, 0),
    problems: parsed.problems.sort((a, b) => byText(a.path, b.path) || byText(a.reason, b.reason)),
    incomplete: parsed.problems.some((problem) => problem.outcome === "cut-short"),
    assumptions: [],
    secrets: parsed.secrets.sort((a, b) => byText(a.path, b.path) || byText(a.kind, b.kind)),
    clusterKey: cluster.key,
    clusters,
    logParts: parts("logs").length,
    documentParts: parts("documents").length,
    duplicateLines: 0,
  };
  const unread = findUnreadFiles(files, sources, manifest);
  manifest.unread = unread.groups;
  manifest.problems.push(...unread.problems);
  const index = new ArchiveIndex(database, outDir, manifest, sources);
  const clockOf = fileClocks(files, dataFiles, time.anchor, assembly.zones);
  const settleLogs = async (): Promise<void> => {
    manifest.assumptions = await settleSources(index, found, clockOf, parsed.parts, assembly);
    manifest.assumptions.push(...new Set(parsed.assumptions));
    manifest.duplicateLines = await findDuplicateLines(index);
    await writeAuditTable(index);
  };
  await allDone([
    settleLogs(),
    writeFilesTable(database, outDir, files),
    writeResourcesTable(index, resources, events.count > 0),
    writeRecords(outDir, "objects", [...resources, ...history]),
    writeRecords(outDir, "data-files", dataFiles),
  ]);

  const logs = sources.filter((source) => source.kind !== "text");
  const journalEnds = files.map(
    (file) => file.log?.journalEnd && file.log.journalEnd - clockOf(file).zone.offsetMinutes * MINUTE,
  );
  // A program's clock in an unknown zone may be hours ahead, which would make everything else look long past.
  const isGuess = ({ kind, zone }: LogSource): boolean => kind === "container" && zone?.basis === "assumed";
  const ends = (guessed: boolean): (number | null)[] =>
    logs.flatMap((source) => (isGuess(source) === guessed ? [source.last] : []));
  const collectedAt =
    time.recordedEnd ??
    newest([time.newestObject, assembly.printedAt, ...journalEnds, ...ends(false)]) ??
    newest(ends(true));
  manifest.counts.logLines = logs.reduce((sum, source) => sum + source.lines, 0);
  manifest.collectedAt = formatTimeOrNull(collectedAt);
  manifest.collectedAtBasis = time.recordedEnd !== null ? "recorded" : collectedAt === null ? null : "inferred";

  await writeFile(join(outDir, SOURCES_FILE), JSON.stringify(sources));
  await writeIngested(outDir, { collectedAt, nodes: nodes.stored() }, assembly.scratchDir);
  return manifest;
}
