import { countOf, formatCount } from "../../model/format";
import type { LogSource } from "../../model/logs";
import type { CoveredSubject, Overview } from "../../model/overview";
import type { Snapshot } from "../../model/snapshot";
import { formatDuration } from "../../model/time";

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
  const audit = ofKind("audit");

  // An event's first time may be weeks old. The oldest last time shows how far back the API server still kept them.
  const oldest = snapshot.events.reduce(
    (least, { last, historic }) => (last === null || historic ? least : Math.min(least, last)),
    Number.POSITIVE_INFINITY,
  );
  const reach =
    snapshot.collectedAt !== null && oldest < snapshot.collectedAt
      ? `, over the last ${formatDuration(snapshot.collectedAt - oldest)}`
      : "";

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
    present("Events", counts.events, countOf(counts.events, "event") + reach),
    share("Pod logs", logged.size, pods.size, "pod", podLogs),
    share(
      "Node journals",
      nodes.filter(({ hasJournal }) => hasJournal).length,
      nodes.length,
      "node",
      ofKind("journal"),
    ),
    present("Alerts", alerts ? 1 : 0, "as they stood at collection"),
    present("Audit logs", audit.length, countOf(audit.length, "log")),
  ];
}
