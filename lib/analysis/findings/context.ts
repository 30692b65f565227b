import type { Evidence } from "../../model/contract";
import { logEvidence } from "../../model/evidence";
import type { LogRecord } from "../../model/logs";
import { MINUTE, SECOND } from "../../model/time";
import type { Cluster } from "../signals/cluster";
import type { Signal } from "../signals/signal";

const SIGNAL_LOOK_BACK = 15 * MINUTE;
const MESSAGE_LOOK_BACK = 10 * MINUTE;
const CANDIDATES = 2000;
const MOST_MESSAGES = 12;
const MOST_PER_SOURCE = 4;

/** Reboots and restarts of the root's node shortly before it: worth knowing, and no fault. */
export function signalsBefore(root: Signal, onItsNode: readonly Signal[]): Signal[] {
  const { start } = root;
  if (start === null) return [];
  const near = (signal: Signal): boolean =>
    signal !== root &&
    signal.start !== null &&
    signal.start <= start + MINUTE &&
    (signal.end ?? signal.start) >= start - SIGNAL_LOOK_BACK;
  return onItsNode.filter(near).slice(-3);
}

/** The messages that the root's node wrote for the first time just before it, the most alarming chosen, in time order. */
export async function messagesBefore(root: Signal, cluster: Cluster): Promise<Evidence[]> {
  const { node, object, start, exposure, details } = root;
  if (node === null || start === null) return [];
  const isOwn = (pod: string | null, container: string | null): boolean =>
    pod === object?.name && container === details.container;
  const sources = cluster.snapshot.sources.filter(
    (source) => source.node === node && source.kind !== "audit" && !isOwn(source.pod, source.container),
  );
  if (sources.length === 0) return [];
  const window = { sources, from: start - MESSAGE_LOOK_BACK, to: (exposure?.end ?? start) + SECOND, limit: CANDIDATES };
  const lines = await cluster.snapshot.logs.firstSeen(window);

  // A container that has only just started says everything for the first time.
  const established = ({ source }: LogRecord): boolean =>
    source.kind === "journal" || (source.first ?? 0) < window.from;
  const alarm = (line: LogRecord): number =>
    ({ debug: 0, info: 0, warning: 4, error: 6, fatal: 8 })[line.level] +
    (established(line) ? 2 : 0) +
    Number(line.source.kind === "journal");
  const taken = new Map<number, number>();
  const withinShare = ({ source }: LogRecord): boolean => {
    const count = (taken.get(source.id) ?? 0) + 1;
    taken.set(source.id, count);
    return count <= MOST_PER_SOURCE;
  };
  const chosen = lines
    .toSorted((a, b) => alarm(b) - alarm(a))
    .filter(withinShare)
    .slice(0, MOST_MESSAGES);
  return chosen.sort((a, b) => (a.time ?? 0) - (b.time ?? 0)).map((line) => logEvidence(line));
}
