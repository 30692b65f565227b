import { groupBy } from "../../model/collections";
import type { Evidence, ObjectRef } from "../../model/contract";
import { logEvidence } from "../../model/evidence";
import type { Snapshot } from "../../model/snapshot";
import { MINUTE, type Micros, SECOND } from "../../model/time";
import { occurrences } from "./events";
import { mayBeControlPlane } from "./nodes";
import { perSnapshot } from "./per-snapshot";
import { rareLines } from "./rare-lines";

/** One step in an API server's life. */
export interface ApiReport {
  /** "kube-apiserver", or the namespace of another. */
  server: string;
  /** Its pod, where the report names one. */
  object: ObjectRef | null;
  node: string | null;
  step: "begin" | "finish" | "fault" | "ready";
  time: Micros;
  /** Null in a log line. */
  reason: string | null;
  message: string;
  evidence: Evidence;
}

export interface ApiShutdown {
  began: ApiReport;
  /** It has answered its last request. */
  finished: ApiReport | null;
  /** Its successor serves. */
  ready: ApiReport | null;
  /** Set when it was the only kube-apiserver serving: the next readiness of any. */
  outageEnd: ApiReport | null;
}

const KUBE = "kube-apiserver";
const EVENT_STEPS: Record<string, ApiReport["step"]> = {
  ShutdownInitiated: "begin",
  TerminationStart: "begin",
  TerminationGracefulTerminationFinished: "finish",
  NonGracefulTermination: "fault",
  GracefulTerminationTimeout: "fault",
  LateConnections: "fault",
  KubeAPIReadyz: "ready",
};
/** What kube-apiserver's wrapper writes to the termination log, which outlives events. */
const LOG_STEPS: Record<string, ApiReport["step"]> = {
  "Received signal terminated. Forwarding to sub-process": "begin",
  "Termination finished with exit code": "finish",
  "did not terminate gracefully": "fault",
};
/** Past any API server's grace period: a later "finished" belongs to another shutdown. */
const LONGEST = 10 * MINUTE;
/** An event and a log line this close report the same thing. */
const SAME_STEP = 10 * SECOND;

/** What API servers reported in events, in time order. */
export const apiEvents = perSnapshot((snapshot): ApiReport[] =>
  occurrences(snapshot, Object.keys(EVENT_STEPS)).map(({ event, object, node, time, evidence }) => {
    // The bootstrap machine's API server has no pod, and reports against its namespace.
    const inPod = object.kind !== "Namespace";
    const server = (inPod ? object.namespace : object.name)?.replace(/^openshift-kube-/, "kube-") ?? KUBE;
    const { reason, message } = event;
    const step = EVENT_STEPS[reason ?? ""] as ApiReport["step"];
    return { server, object, node: node ?? (inPod ? null : event.node), step, time, reason, message, evidence };
  }),
);

/** Each shutdown of an API server, and each report of an unclean one. */
export const apiShutdowns = perSnapshot(async (snapshot): Promise<{ all: ApiShutdown[]; faults: ApiReport[] }> => {
  const reports = [...apiEvents(snapshot), ...(await fromLogs(snapshot))].sort((a, b) => a.time - b.time);
  const outageEnds = outages(snapshot);
  const [all, faults]: [ApiShutdown[], ApiReport[]] = [[], []];
  for (const own of groupBy(reports, ({ server, node, object }) => `${server}/${node ?? object?.name}`).values()) {
    let open: ApiShutdown | null = null;
    for (const [position, report] of own.entries()) {
      const { step, time } = report;
      const repeated = own[position - 1]?.step === step && time - (own[position - 1]?.time ?? 0) <= SAME_STEP;
      if (step === "fault" && !repeated) faults.push(report);
      if (step === "begin" && !repeated) {
        open = { began: report, finished: null, ready: null, outageEnd: null };
        all.push(open);
      }
      if (!open) continue;
      open.began.object ??= report.object;
      open.outageEnd ??= outageEnds.get(report) ?? null;
      if (step === "finish" && time - open.began.time < LONGEST) open.finished ??= report;
      if (step === "ready") {
        // If only its log tells of the shutdown, the events of that time have expired, and this readiness is a later one.
        if (open.began.reason !== null || time - open.began.time < LONGEST) open.ready = report;
        open = null;
      }
    }
  }
  return { all, faults };
});

async function fromLogs(snapshot: Snapshot): Promise<ApiReport[]> {
  return (await rareLines(snapshot, Object.keys(LOG_STEPS))).flatMap((line) => {
    const { source, time, message } = line;
    const step = Object.entries(LOG_STEPS).find(([fragment]) => message.includes(fragment))?.[1];
    const { node, kind, container } = source;
    if (!step || node === null || (kind !== "static-pod" && container !== KUBE)) return [];
    return { server: KUBE, object: null, node, step, time, reason: null, message, evidence: logEvidence(line) };
  });
}

/** For each shutdown of the last serving kube-apiserver, the next readiness of any. Only events tell of readiness. */
function outages(snapshot: Snapshot): Map<ApiReport, ApiReport> {
  const changes = apiEvents(snapshot).filter(
    ({ server, node, step }) => server === KUBE && node !== null && (step === "begin" || step === "ready"),
  );
  const byHost = groupBy(changes, ({ node }) => node);
  const masters = snapshot.ofKind("", "Node").filter(mayBeControlPlane);
  // A master whose events have expired was serving all along, as was one whose first event is a shutdown.
  const hosts = [...masters.map(({ name }) => name), ...byHost.keys()];
  const serving = new Set(hosts.filter((host) => byHost.get(host)?.[0]?.step !== "ready"));
  const ends = new Map<ApiReport, ApiReport>();
  let down: ApiReport | null = null;
  for (const change of changes) {
    if (change.step === "begin") {
      if (serving.delete(change.node) && serving.size === 0) down = change;
      continue;
    }
    serving.add(change.node);
    if (down) ends.set(down, change);
    down = null;
  }
  return ends;
}
