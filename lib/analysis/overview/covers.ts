import { countOf, formatCount } from "../../model/format";
import { describeEarlyEnd, type LogSource } from "../../model/logs";
import type { CoveredSubject, Overview } from "../../model/overview";
import type { Snapshot } from "../../model/snapshot";
import { formatDuration, HOUR } from "../../model/time";

function present(subject: string, count: number, detail: string): CoveredSubject {
  return count > 0 ? { subject, covered: "yes", detail } : { subject, covered: "no", detail: "not collected" };
}

function share(subject: string, have: number, of: number, noun: string, sources: readonly LogSource[]): CoveredSubject {
  if (sources.length === 0) return present(subject, 0, "");
  const excerpts = sources.every(({ excerpt }) => excerpt);
  const amount =
    have === 0
      ? `${countOf(sources.length, "log")} of no known ${noun}`
      : of > have
        ? `${formatCount(have)} of ${countOf(of, noun)}`
        : countOf(have, noun);
  return {
    subject,
    covered: have < of || excerpts ? "partly" : "yes",
    detail: excerpts ? `${amount}, excerpts only` : amount,
  };
}

const EVENTS_KEPT = 3 * HOUR;

/** A repeating event's first time may be weeks old, so one from before events expire does not count. */
function eventReach({ events, collectedAt }: Snapshot): string {
  if (collectedAt === null) return "";
  let oldest = collectedAt;
  for (const { first, last, historic } of events) {
    const seen = first !== null && collectedAt - first <= EVENTS_KEPT ? first : last;
    if (seen !== null && !historic) oldest = Math.min(oldest, seen);
  }
  return oldest < collectedAt ? `, over the last ${formatDuration(collectedAt - oldest)}` : "";
}

function eventFolding({ events }: Snapshot): string {
  return events.some(({ standsFor }) => standsFor)
    ? `; the commonest were folded, so findings rest on ${countOf(events.length, "event")}`
    : "";
}

function withEarlyEnd(covered: CoveredSubject, sources: readonly LogSource[], snapshot: Snapshot): CoveredSubject {
  const end = sources.reduce((latest, { last }) => Math.max(latest, last ?? 0), 0);
  const early = end > 0 && describeEarlyEnd(end, snapshot.collectedAt);
  return early ? { ...covered, detail: `${covered.detail}, ending ${early}` } : covered;
}

/** What the archive lets a reader see, and what it does not. */
export function coversOf(snapshot: Snapshot, { nodes, alerts }: Pick<Overview, "nodes" | "alerts">): CoveredSubject[] {
  const { counts } = snapshot.manifest;
  const current = snapshot.sources.filter(({ historic, lines }) => !historic && lines > 0);
  const ofKind = (...kinds: LogSource["kind"][]): LogSource[] => current.filter(({ kind }) => kinds.includes(kind));
  const podLogs = ofKind("container", "static-pod");
  const logged = new Set(podLogs.filter(({ pod }) => pod !== null).map(({ namespace, pod }) => `${namespace}/${pod}`));
  const pods = new Set([...logged, ...snapshot.ofKind("", "Pod").map(({ namespace, name }) => `${namespace}/${name}`)]);
  const podObjects = snapshot.ofKind("", "Pod");
  const namespaces = new Set(podObjects.map(({ namespace }) => namespace));
  const nodeObjects = nodes.filter(({ collected }) => collected).length;
  const withJournal = nodes.filter(({ hasJournal }) => hasJournal).length;
  const [journals, audit] = [ofKind("journal"), ofKind("audit")];

  return [
    present("Operators", counts.operators, countOf(counts.operators, "operator")),
    present("Node objects", nodeObjects, countOf(nodeObjects, "node")),
    // Every gather has logs of a few pods that were deleted since. Insights keeps only the objects of unhealthy ones.
    podObjects.length > 0 && podObjects.length < pods.size / 2
      ? {
          subject: "Pod objects",
          covered: "partly",
          detail: `${formatCount(podObjects.length)} of ${countOf(pods.size, "known pod")}`,
        }
      : present(
          "Pod objects",
          podObjects.length,
          `${countOf(podObjects.length, "pod")} in ${countOf(namespaces.size, "namespace")}`,
        ),
    present("Events", counts.events, countOf(counts.events, "event") + eventReach(snapshot) + eventFolding(snapshot)),
    withEarlyEnd(share("Pod logs", logged.size, pods.size, "pod", podLogs), podLogs, snapshot),
    withEarlyEnd(share("Node journals", withJournal, nodes.length, "node", journals), journals, snapshot),
    present("Alerts", alerts ? 1 : 0, "as they stood at collection"),
    present("Audit logs", audit.length, countOf(audit.length, "log")),
  ];
}
