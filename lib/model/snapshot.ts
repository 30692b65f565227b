import type { LogAccess, LogSource } from "./logs";
import type { Manifest } from "./manifest";
import type { ClusterEvent, DataFile, Resource } from "./resources";
import type { Micros } from "./time";

/** One cluster as its index shows it: the whole input of analysis. Lists come in an order that no entry order changes. */
export interface Snapshot {
  manifest: Manifest;
  /** When collection ended; failing any record of that, the newest time in the archive. */
  collectedAt: Micros | null;
  /** The final state: each object once, in its newest copy. Events are apart. */
  resources: readonly Resource[];
  /** The final state's objects of one type. */
  ofKind(group: string, kind: string): readonly Resource[];
  /** The same objects with every field, fetched in one query and parsed when first read. */
  whole(resources: readonly Resource[]): Promise<Resource[]>;
  /** Objects as older snapshots inside the upload show them. They add history, never final state. */
  history: readonly Resource[];
  /**
   * Each event once, by first time; those of older snapshots are marked `historic`. Where there are too many to hold,
   * those of the commonest reasons are folded: see `standsFor`.
   */
  events: readonly ClusterEvent[];
  /** Every event as it is, however many there are, in batches. */
  everyEvent(): AsyncIterable<readonly ClusterEvent[]>;
  dataFiles: readonly DataFile[];
  /** Every node's name, whether a Node object, a pod or only a log names it. */
  nodeNames: readonly string[];
  /** The name in `nodeNames` for a short host name, a full one or an address. */
  resolveNode(host: string): string | null;
  sources: readonly LogSource[];
  logs: LogAccess;
}
