import { groupBy, sumOf } from "../../model/collections";
import type { LogCoverage } from "../../model/compare";
import type { LogSource } from "../../model/logs";
import type { Snapshot } from "../../model/snapshot";
import { type Duration, HOUR, MINUTE } from "../../model/time";
import { mergeRanges } from "../../model/timeline";
import { containersOf } from "../facts";
import { isCollectorNamespace } from "../health";
import { roleByFolder } from "./cluster";
import type { ClusterNames, NameMasker } from "./names";
import type { Workloads } from "./workloads";

export const LOG_COMPONENTS_FILE = "log-components";

/** The logs that play one part in a cluster, under a name that is equal across clusters. */
export interface LogComponentSources extends LogCoverage {
  name: string;
  sources: number[];
}

export function logComponents(
  snapshot: Snapshot,
  names: ClusterNames,
  masker: NameMasker,
  workloads: Workloads,
): LogComponentSources[] {
  const roles = new Map(names.nodes);
  const nameOf = ({ kind, namespace, pod, container, node, unit, path }: LogSource): string => {
    if (pod !== null) return `${workloads.ofPod(namespace, pod, node).key}/${container ?? "all containers"}`;
    if (container !== null) return `container/${masker.name(container)}`;
    if (kind === "journal") return `journal/${roles.get(node ?? "") ?? roleByFolder(path)}/${unit ?? "all units"}`;
    return `${kind}/${unit ?? masker.name(path.slice(path.lastIndexOf("/") + 1)).replace(/\d+/g, "N")}`;
  };
  const running = runningContainers(snapshot);
  const logs = snapshot.sources.filter(
    ({ kind, historic, namespace }) => kind !== "text" && !historic && !isCollectorNamespace(namespace),
  );
  return [...groupBy(logs, nameOf)].map(([name, all]) => {
    const whole = all.filter(({ excerpt }) => !excerpt);
    const sources = whole.length > 0 ? whole : all;
    const streams = groupBy(sources, (source) => (source.pod ? streamOf(source) : (source.node ?? source.path)));
    const covered = sumOf(streams, ([stream, runs]) => coveredBy(runs, running.has(stream), snapshot));
    return { name, sources: sources.map(({ id }) => id), hours: covered / HOUR, excerpt: whole.length === 0 };
  });
}

function streamOf({ namespace, pod, container }: Pick<LogSource, "namespace" | "pod" | "container">): string {
  return `${namespace}/${pod}/${container}`;
}

function runningContainers(snapshot: Snapshot): Set<string> {
  return new Set(
    snapshot.ofKind("", "Pod").flatMap((pod) =>
      containersOf(pod)
        .filter(({ current }) => current?.running)
        .map(({ name }) => streamOf({ namespace: pod.namespace, pod: pod.name, container: name })),
    ),
  );
}

/** A container that still runs is covered until collection, however long ago it last spoke. */
function coveredBy(runs: readonly LogSource[], running: boolean, { collectedAt }: Snapshot): Duration {
  const ranges = runs.flatMap(({ first, last, run }) => {
    if (first === null || last === null) return [];
    const until = running && run === "current" ? (collectedAt ?? last) : last;
    // A run of a second would turn three lines into ten thousand an hour.
    return { from: first, to: Math.max(last, until, first + MINUTE) };
  });
  return sumOf(mergeRanges(ranges), ({ from, to }) => to - from);
}
