import { groupBy } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import { logEvidence } from "../../../model/evidence";
import type { LogRecord, LogSource } from "../../../model/logs";
import type { ClusterEvent } from "../../../model/resources";
import { MINUTE, type Micros, SECOND } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../signals/cluster";
import { namespacesOf } from "../signals/names";
import type { Signal } from "../signals/signal";
import type { ScanAllowance } from "./scan-allowance";

const SIGNAL_LOOK_BACK = 15 * MINUTE;
const MESSAGE_LOOK_BACK = 10 * MINUTE;
const CANDIDATES = 2000;
const MOST_MESSAGES = 12;
const MOST_PER_SOURCE = 4;
const MOST_EVENTS = 3;
const ALARM = { debug: 0, info: 0, warning: 4, error: 6, fatal: 8 };
const KLOG_INFO = /(?:^| )I\d{4} \d\d:/;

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

/** What was said for the first time just before the root: on its node or, for an operator, in its namespaces. */
export async function messagesBefore(root: Signal, cluster: Cluster, allowance: ScanAllowance): Promise<Evidence[]> {
  const { start, exposure, failedAt } = root;
  if (start === null) return [];
  const neighbours = cluster.snapshot.sources.filter(isNeighbour(root, cluster));
  const sources = allowance.admits(neighbours) ? neighbours : [];
  const onset = exposure?.end ?? start;
  let lines = await newLines(sources, start, onset, cluster);
  // A crash loop may be older than every log; then its latest crash is the one to look before.
  if (lines.length === 0 && failedAt && failedAt > onset) lines = await newLines(sources, failedAt, failedAt, cluster);
  const found = [
    ...lines.map((line) => ({ time: line.time, evidence: logEvidence(line) })),
    ...newWarnings(root, start, onset, cluster).map(({ first, origin }) => ({
      time: first,
      evidence: evidenceAt(origin, []),
    })),
  ];
  return found.sort((a, b) => (a.time ?? 0) - (b.time ?? 0)).map(({ evidence }) => evidence);
}

function isNeighbour({ node, object, details }: Signal, cluster: Cluster): (source: LogSource) => boolean {
  if (node === null) {
    const namespaces =
      object?.kind === "ClusterVersion" ? ["openshift-cluster-version"] : namespacesOf(object, cluster);
    return ({ namespace }) => namespaces.includes(namespace ?? "");
  }
  const isOwn = ({ pod, container }: LogSource): boolean =>
    container === details.container && (pod ?? container) === object?.name;
  return (source) => source.node === node && source.kind !== "audit" && !isOwn(source);
}

/** The most alarming of the messages that are new between shortly before `start` and `end`. */
async function newLines(all: LogSource[], start: Micros, end: Micros, cluster: Cluster): Promise<LogRecord[]> {
  const [from, to] = [start - MESSAGE_LOOK_BACK, end + SECOND];
  const sources = all.filter(({ first }) => first !== null && first <= to);
  if (!sources.some(({ last }) => (last ?? 0) >= from)) return [];
  const lines = await cluster.snapshot.logs.firstSeen({ sources, from, to, limit: CANDIDATES });

  // A program that has only just started says everything for the first time.
  const established = ({ source }: LogRecord): boolean => (source.first ?? 0) < from;
  const alarm = (line: LogRecord): number =>
    ALARM[line.level] +
    (established(line) ? 2 : 0) +
    (line.source.kind === "journal" ? 2 : 0) +
    ((line.time ?? 0) >= start - 2 * MINUTE ? 3 : 0) -
    (KLOG_INFO.test(line.text) ? 2 : 0);
  const taken = new Map<number, number>();
  const withinShare = ({ source }: LogRecord): boolean => {
    const count = (taken.get(source.id) ?? 0) + 1;
    taken.set(source.id, count);
    return count <= MOST_PER_SOURCE;
  };
  return lines
    .filter((line) => established(line) || !KLOG_INFO.test(line.text))
    .sort((a, b) => alarm(b) - alarm(a))
    .filter(withinShare)
    .slice(0, MOST_MESSAGES);
}

function warningsByNode({ snapshot }: Cluster): Map<string | null, ClusterEvent[]> {
  const warnings = snapshot.events.filter(({ type }) => type === "Warning");
  return groupBy(warnings, ({ object, node }) => (object?.kind === "Node" ? object.name : node));
}

/** A node that is down gives no logs, but its events survive it. */
function newWarnings({ node }: Signal, start: Micros, end: Micros, cluster: Cluster): ClusterEvent[] {
  if (node === null) return [];
  const firsts = new Map<string | null, ClusterEvent>();
  for (const event of cluster.once(warningsByNode).get(node) ?? []) {
    if ((event.first ?? 0) > end) break;
    if (!firsts.has(event.reason)) firsts.set(event.reason, event);
  }
  return [...firsts.values()].filter(({ first }) => (first ?? 0) >= start - MESSAGE_LOOK_BACK).slice(-MOST_EVENTS);
}
