import { groupBy } from "../../model/collections";
import { NodeDirectory } from "../../model/node-directory";
import type { Snapshot } from "../../model/snapshot";
import type { ArchiveIndex } from "../archive-index";
import { listEvents, streamEvents } from "../events/read";
import { IndexedLogs } from "../logs/indexed-logs";
import { WholeResources } from "../resources/whole";
import { INGESTED, type Ingested, readRecords } from "./files";

/** Analysis's view of an index. Its searches leave tables in the index's database, so give it one of its own. */
export async function openSnapshot(index: ArchiveIndex): Promise<Snapshot> {
  const { collectedAt, nodes } = await index.json<Ingested>(INGESTED);
  const [objects, dataFiles, { events, complete }] = await Promise.all([
    readRecords(index.dir, "objects"),
    readRecords(index.dir, "data-files"),
    listEvents(index),
  ]);
  const resources = objects.filter(({ historic }) => !historic);
  const byType = groupBy(resources, ({ group, kind }) => `${group}/${kind}`);
  const directory = new NodeDirectory(nodes);
  const whole = new WholeResources(index);
  return {
    manifest: index.manifest,
    collectedAt,
    resources,
    ofKind: (group, kind) => byType.get(`${group}/${kind}`) ?? [],
    whole: (chosen) => whole.fetch(chosen),
    history: objects.filter(({ historic }) => historic),
    events,
    async *everyEvent() {
      yield* complete ? [events] : streamEvents(index);
    },
    dataFiles,
    nodeNames: directory.all(),
    resolveNode: (host) => directory.resolve(host),
    sources: index.sources.filter((source) => source.lines > 0 || source.first !== null),
    logs: new IndexedLogs(index),
  };
}
