import type { Evidence, ObjectRef } from "../../model/contract";
import { logEvidence } from "../../model/evidence";
import { formatDuration, MINUTE, type Micros, SECOND } from "../../model/time";
import type { TimelineContext } from "./context";
import { type Builder, type Draft, groupBy, nodeRef } from "./draft";

type Step = "begin" | "finish" | "fault";

const EVENT_STEPS = new Map<string, Step>([
  ["ShutdownInitiated", "begin"],
  ["TerminationStart", "begin"],
  ["TerminationGracefulTerminationFinished", "finish"],
  ["NonGracefulTermination", "fault"],
  ["GracefulTerminationTimeout", "fault"],
  ["LateConnections", "fault"],
]);
/** What kube-apiserver's wrapper writes to the termination log, which outlives events. */
const LOG_STEPS: readonly (readonly [fragment: string, step: Step])[] = [
  ["Received signal terminated. Forwarding to sub-process", "begin"],
  ["Termination finished with exit code", "finish"],
  ["did not terminate gracefully", "fault"],
];
const FRAGMENTS = LOG_STEPS.map(([fragment]) => fragment);
/** Past any API server's grace period: a later "finished" belongs to another shutdown. */
const LONGEST = 10 * MINUTE;
/** An event and a log line this close report the same thing. */
const SAME_STEP = 10 * SECOND;

interface Report {
  server: string;
  object: ObjectRef;
  node: string | null;
  step: Step;
  time: Micros;
  message: string;
  evidence: Evidence;
}

/** Each shutdown of an API server, from the signal to its last request, on the node where it ran. */
export const apiShutdowns: Builder = {
  logFragments: FRAGMENTS,
  async build(context): Promise<Draft[]> {
    const reports = [...fromEvents(context), ...(await fromLogs(context))].sort((a, b) => a.time - b.time);
    const series = groupBy(reports, ({ server, object }) => `${server}/${object.name}`);
    return [...series.values()].flatMap((own) => [...shutdowns(own)]);
  },
};

function fromEvents(context: TimelineContext): Report[] {
  return context.occurrences([...EVENT_STEPS.keys()]).map(({ event, time, evidence }) => {
    const involved = context.objectOf(event);
    // The bootstrap machine's API server has no pod, and reports against its namespace.
    const inPod = involved.kind !== "Namespace";
    const node = context.nodeOf(event) ?? (inPod ? null : event.node);
    const server = (inPod && involved.namespace?.replace(/^openshift-kube-/, "kube-")) || "kube-apiserver";
    const step = EVENT_STEPS.get(event.reason ?? "") as Step;
    return { server, object: node ? nodeRef(node) : involved, node, step, time, message: event.message, evidence };
  });
}

async function fromLogs(context: TimelineContext): Promise<Report[]> {
  const reports: Report[] = [];
  for (const line of await context.rareLines(FRAGMENTS)) {
    const { node, kind, container } = line.source;
    const step = LOG_STEPS.find(([fragment]) => line.message.includes(fragment))?.[1];
    if (!step || node === null || line.time === null) continue;
    if (kind !== "static-pod" && container !== "kube-apiserver") continue;
    const { time, message } = line;
    const evidence = logEvidence(line);
    reports.push({ server: "kube-apiserver", object: nodeRef(node), node, step, time, message, evidence });
  }
  return reports;
}

function* shutdowns(reports: readonly Report[]): Generator<Draft> {
  const distinct = reports.filter((report, position) => {
    const earlier = reports[position - 1];
    return earlier?.step !== report.step || report.time - earlier.time > SAME_STEP;
  });
  for (const [position, report] of distinct.entries()) {
    const { server, object, node, time, step } = report;
    const common = {
      object,
      node,
      track: "API server shutdowns",
      basis: "events",
      start: time,
      key: server + step,
    } as const;
    if (step === "fault") {
      const summary = `${server}: ${report.message}`;
      yield { ...common, label: "Unclean shutdown", tone: "warning", end: time, summary, evidence: [report.evidence] };
    }
    if (step !== "begin") continue;
    const next = distinct.slice(position + 1, position + 5).find((later) => later.step !== "fault");
    const finish = next?.step === "finish" && next.time - time < LONGEST ? next : null;
    const outcome = finish
      ? `shut down in ${formatDuration(finish.time - time)}`
      : "began to shut down; no end is recorded";
    yield {
      ...common,
      label: `${server} shutdown`,
      tone: "busy",
      end: finish?.time ?? time,
      summary: `${server}${node ? ` on ${node}` : ""} ${outcome}`,
      evidence: finish ? [report.evidence, finish.evidence] : [report.evidence],
    };
  }
}
