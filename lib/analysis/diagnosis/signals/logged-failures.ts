import type { LogRecord, LogSource } from "../../../model/logs";
import type { Cluster } from "./cluster";
import { finality, lastWordsInLog, tailsOf, wordDetails } from "./last-words";
import { excerpt } from "./matcher";
import { exposureOf } from "./pod-failures";
import type { Sighting } from "./signal";

const MOST_TAILS = 150;

/** Containers that no Pod object describes, whose log ends in a fatal line. Ask through `cluster.once`. */
export async function loggedFailures(cluster: Cluster): Promise<Sighting[]> {
  const undescribed = cluster.snapshot.sources.filter(
    ({ kind, errors, historic, run, pod, excerpt: chosen }) =>
      kind === "container" &&
      errors > 0 &&
      !historic &&
      !chosen &&
      run !== "rotated" &&
      cluster.podsNamed(pod ?? "").length === 0,
  );
  if (undescribed.length === 0) return [];
  const latest = undescribed.toSorted((a, b) => (b.last ?? 0) - (a.last ?? 0)).slice(0, MOST_TAILS);
  const tails = await tailsOf(cluster.snapshot.logs, latest);
  const lastRuns = new Map<string, number>();
  for (const source of cluster.snapshot.sources) {
    lastRuns.set(containerKey(source), Math.max(lastRuns.get(containerKey(source)) ?? 0, source.last ?? 0));
  }
  return latest.flatMap((source) =>
    sight(source, tails.get(source.id) ?? [], (source.last ?? 0) >= (lastRuns.get(containerKey(source)) ?? 0)),
  );
}

function containerKey({ node, namespace, pod, container }: LogSource): string {
  return `${node}/${namespace}/${pod}/${container}`;
}

function sight(source: LogSource, tail: readonly LogRecord[], ongoing: boolean): Sighting[] {
  const words = lastWordsInLog(tail);
  const [last] = words;
  // A command prints a bare "Error:" line as it exits, but a running program logs errors all day.
  const exited = last !== undefined && /^error: /i.test(last.text) && tail.at(-1)?.message === last.text;
  if (!last || (finality(last) < 2 && !exited)) return [];
  const { node, namespace, pod, container } = source;
  const object = pod
    ? { kind: "Pod", namespace, name: pod }
    : { kind: "Container", namespace, name: container ?? source.path };
  const exposure = exposureOf(source.first, last.start);
  const times = { start: exposure?.start ?? null, end: last.start, ongoing };
  return [
    {
      ...times,
      object,
      node,
      exposure,
      failedAt: last.start,
      message: excerpt(last.text),
      details: { container: container ?? "", log: source.run ?? "current", ...wordDetails(words) },
      evidence: () => words.slice(0, 2).map((line) => line.evidence()),
      quotes: words.map((line) => ({ ...line, ...times, channel: "status", speaker: object })),
    },
  ];
}
