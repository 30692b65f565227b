import { groupBy } from "../../../model/collections";
import type { ObjectRef } from "../../../model/contract";
import { logEvidence } from "../../../model/evidence";
import type { Complaint, LogSource } from "../../../model/logs";
import { HOUR, MINUTE, type Micros, SECOND } from "../../../model/time";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { isCollectorLog } from "../../diagnosis/signals/collector-log";
import { isOwnLine } from "../../diagnosis/signals/last-words";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromLogLine } from "../../diagnosis/signals/observations";
import { isPasted } from "../../diagnosis/signals/pasted";
import type { Impact, Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on, who } from "../../diagnosis/signals/wording";
import { type Reading, readError, weightOf } from "../../errors";
import { errorText } from "../../errors/telling-clause";
import { containersOf, isPlatform } from "../../facts";

const READ = { lines: 60, within: HOUR, ofUnready: 40, unready: 100 };
const MOST_PER_LOG = 4;
const LEAST_REPEATS = 3;
/** An error is over once it has missed a few of its usual turns. */
const OVER = { turns: 3, least: 45 * SECOND };
const LASTING = 5 * MINUTE;
/** In an untimed log, only the end is known to be the present. */
const END_LINES = 30;
/** Healthy controllers look for optional objects, and try what they may not do, for as long as they run. */
const ROUTINE = new Set(["missing-object", "forbidden", "permission", "host-path"]);
const SLIP =
  /^Error from server \((?:NotFound|BadRequest)\)|User "(?!system:serviceaccount).* cannot |is not valid for pod |^error: (?:unknown|the server doesn't have)/;
/** A person's sentence: a program puts a colon before its reason. */
const REMARK = /^(?!Failed|Unable|Error)[A-Z][^:]*[.?!:]$/;
const RETRIES = /\b(?:retrying|will retry)\b/i;
const PROGRAMS = new Set(["container", "journal", "static-pod", "log"]);

export const lastingError: SignalRule = {
  id: "lasting-error",
  name: "Keeps logging an error",
  layer: "service",
  impact: "fault",
  traits: ["witness"],
  describe: (s) =>
    s.details.pasted
      ? "the pasted text shows an error"
      : `${s.object?.kind === "SystemdUnit" ? `the ${s.object.name} service${on(s)}` : who(s)} ${s.count > 1 ? "keeps reporting errors" : "ends with an error"}`,
  meaning: "It was still logging this when its log was collected.",
  residual: true,
  quotesError: true,
  distinctBy: ["error"],
  read,
  sameCause: ({ object, details }) => `${object?.namespace ?? object?.name}/${details.error}`,
  evidenceEnds: "the archive does not show what lies behind that error. Collect whatever it names.",
  advice: ["Start from the error, and check what changed when it first appeared."],
};

async function read(cluster: Cluster): Promise<Sighting[]> {
  const { sources, logs } = cluster.snapshot;
  const current = sources.filter(
    (source) =>
      (PROGRAMS.has(source.kind) || (source.kind === "text" && isSentAlone(source, cluster))) &&
      !source.historic &&
      !source.excerpt &&
      (source.run ?? "current") === "current" &&
      !isCollectorLog(source),
  );
  const newest = current.reduce((most, { last }) => Math.max(most, last ?? 0), 0);
  const now = Math.min(cluster.now ?? newest, newest);
  const states = groupBy(current, (source) => stateOf(source, cluster));
  const loud = [...(states.get("running") ?? []), ...(states.get("unready") ?? [])].filter(
    ({ errors, warnings, last, kind }) =>
      (errors + warnings > 0 || kind === "text") && (last ?? now) >= now - READ.within,
  );
  // A program that waits for something may say so at any level.
  const [complaints, tails] = await Promise.all([
    logs.complaints(loud, now - READ.within, READ.lines),
    logs.tails((states.get("unready") ?? []).slice(0, READ.unready), READ.ofUnready),
  ]);
  const known = new Set(complaints.map(({ source, line }) => `${source.id}:${line}`));
  const waiting = [...tails.values()]
    .flat()
    .flatMap((line) => (known.has(`${line.source.id}:${line.line}`) ? [] : { ...line, since: line.time }));
  return [...groupBy([...complaints, ...waiting].filter(isOwnLine), ({ source }) => source)].flatMap(
    ([source, lines]) =>
      errorsIn(lines)
        .flatMap((group) => sight(group, tails.has(source.id), now, cluster) ?? [])
        .slice(0, MOST_PER_LOG),
  );
}

function isSentAlone(source: LogSource, cluster: Cluster): boolean {
  return cluster.snapshot.resources.length === 0 || isPasted(source, cluster);
}

/** The log of a container that has stopped holds its last words, which another rule reads. */
function stateOf(source: LogSource, cluster: Cluster): "running" | "unready" | "stopped" {
  const { container } = source;
  const resource = source.pod ? cluster.resource(speakerOf(source, cluster)) : null;
  const containers = resource
    ? containersOf(resource).filter(({ name }) => name === "" || name === (container ?? name))
    : [];
  if (containers.length === 0) return "running";
  if (!containers.some(({ current }) => current?.running)) return "stopped";
  return containers.some(({ ready }) => !ready) ? "unready" : "running";
}

interface Repeated {
  error: Reading;
  lines: Complaint[];
}

/** The most telling first. */
function errorsIn(lines: readonly Complaint[]): Repeated[] {
  const read = [...groupBy(lines, ({ message }) => errorText(message))].map(([text, same]) => ({
    error: readError(text),
    lines: same,
  }));
  return [...groupBy(read, ({ error }) => error.key).values()]
    .map((same) => ({
      error: (same[0] as Repeated).error,
      lines: same.flatMap((one) => one.lines).sort((a, b) => a.line - b.line),
    }))
    .filter(({ error, lines: same }) => error.kind || same.some(isError))
    .sort((a, b) => weightOf(b.error) - weightOf(a.error) || b.lines.length - a.lines.length);
}

/** An event's row is headed "Warning", whatever it reports. */
const isError = ({ level, text }: Complaint): boolean =>
  level === "error" || level === "fatal" || /^\s*(?:\w+ +)?Warning {2,}[A-Z]\w+ {2}/.test(text);

function sight({ error, lines }: Repeated, isUnready: boolean, now: Micros, cluster: Cluster): Sighting | null {
  const [first, last] = [lines[0], lines.at(-1)] as [Complaint, Complaint];
  const { source } = last;
  // A log that was sent by itself was sent for how it ends.
  const alone = isSentAlone(source, cluster) && source.lastLine - last.line < END_LINES && isError(last);
  const pasted = alone && isPasted(source, cluster);
  // Whoever ran `oc` may have mistyped a name, or lacked the right to ask.
  if (pasted && cluster.snapshot.resources.length > 0 && SLIP.test(last.message)) return null;
  if (pasted && cluster.snapshot.resources.length > 0 && !error.kind && REMARK.test(last.message.trim())) return null;
  // The program went on, and did not meet it again.
  if (pasted && !error.kind && lines.length === 1 && last.line < source.lastLine && RETRIES.test(last.message))
    return null;
  const turn = ((last.time ?? 0) - (first.time ?? 0)) / Math.max(1, lines.length - 1);
  const goesOn =
    last.time === null
      ? source.lastLine - last.line < END_LINES
      : now - last.time <= Math.max(OVER.least, OVER.turns * turn);
  const isLastSaid = isUnready && source.lastLine - last.line < LEAST_REPEATS;
  if (!alone && !isLastSaid && !(goesOn && lines.length >= LEAST_REPEATS)) return null;
  const start = lines.reduce(
    (least, { since }) => (since === null || (least !== null && least < since) ? least : since),
    first.time,
  );
  const lasting = start === null || (last.time ?? start) - start >= LASTING;
  const often = isError(last) && lines.length > LEAST_REPEATS;
  const grave = error.kind?.nature === "answer" && !ROUTINE.has(error.kind.id);
  const ends = alone && (pasted || error.kind !== null || last.level === "fatal");
  // The kubelet and the runtime complain all day on a healthy node.
  const unusual = source.kind !== "journal" || error.kind !== null;
  const worthNoting = unusual && (alone || (often && (lasting || !isPlatform(source.namespace))));
  const impact: Impact = ends || (grave && often && lasting) ? "fault" : worthNoting ? "notice" : "none";
  return {
    object: speakerOf(source, cluster),
    node: source.node ?? cluster.resource(speakerOf(source, cluster))?.node ?? null,
    start,
    end: last.time,
    ongoing: true,
    count: lines.length,
    channel: "log",
    impact,
    message: excerpt(last.message),
    details: {
      error: error.key,
      ...(pasted && { pasted: "true" }),
      ...(source.container && { container: source.container }),
    },
    quotes: [fromLogLine(last)],
    evidence: () => [logEvidence(last, error.words)],
  };
}

function speakerOf({ pod, namespace, workload, unit, node, path }: LogSource, cluster: Cluster): ObjectRef {
  const name =
    pod ??
    (workload &&
      cluster.pods.find((one) => one.namespace === namespace && cluster.workload(one).name === workload.name)?.name);
  if (name) return { kind: "Pod", namespace, name };
  if (unit) return { kind: "SystemdUnit", namespace: null, name: unit };
  return node ? nodeRef(node) : { kind: "LogFile", namespace: null, name: path.slice(path.lastIndexOf("/") + 1) };
}
