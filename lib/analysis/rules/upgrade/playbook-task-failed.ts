import { logEvidence } from "../../../model/evidence";
import type { LogRecord } from "../../../model/logs";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromLogLine } from "../../diagnosis/signals/observations";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { logs, unknown } from "../wanted";

const FAILURE = /(?:fatal|failed): \[(?<host>[^\]\s]{1,253})[^\]]{0,260}\].{0,200}(?:FAILED!|UNREACHABLE!|=>)/;
/** A delegated task runs on the second host. */
const DELEGATE = /(?:fatal|failed): \[\S{1,253} -> (?!localhost)([\w.-]{1,253})/;
const TASK = /(?:TASK|RUNNING HANDLER) \[(?<task>.{1,300})\]/;
const NEXT_ENTRY =
  /(?:TASK|PLAY|RUNNING HANDLER) \[|PLAY RECAP|NO MORE HOSTS|(?:^|\| +)(?:ok|changed|skipping|fatal|failed): \[/;
const TOLD = /"(?:msg|stderr)": "((?:[^"\\]|\\.){1,1500})/g;
/** With -vvv, hundreds of lines can lie between a task's name and its result. */
const REACH = 1500;
const LONGEST_RUN = 50_000;
const MOST_FAILURES = 12;

export const playbookTaskFailed: SignalRule = {
  id: "playbook-task-failed",
  name: "Playbook task failed",
  layer: "cluster",
  impact: "outage",
  traits: ["reports-cause"],
  describe: (s) => `the Ansible task "${s.object?.name}" failed`,
  meaning: "The playbook stopped there, so the install or upgrade did not finish.",
  logFragments: ["fatal: [", "failed: ["],
  async read(cluster, lines) {
    const failures: LogRecord[] = [];
    for (const { first, lastLine } of lines) {
      // The first lines of results are often alike, and then come as one run.
      if (first.source.pod || !FAILURE.test(first.text)) continue;
      failures.push(first, ...(lastLine > first.line ? [{ ...first, line: lastLine }] : []));
    }
    const sightings = await Promise.all(failures.slice(-MOST_FAILURES).map((failure) => sight(failure, cluster)));
    return sightings.flat();
  },
  evidenceEnds: unknown(
    "only the task's own message is known",
    logs(
      "the journal of the host on which it failed",
      ({ kind, node }, task) => kind === "journal" && node === task.node,
    ),
  ),
  advice: ["Mend what the task's message names, then run the playbook again."],
};

/** A playbook may catch a failure and go on, and then its recap counts none for that host. */
function wasRescued(host: string | undefined, after: readonly LogRecord[]): boolean {
  return isClean(after.find((line) => isRecapOf(host, line)));
}

/** Ansible appends every run to one log, so a failure may be followed by a run that got past it. */
async function passedLater(
  host: string | undefined,
  task: string,
  failure: LogRecord,
  { snapshot }: Cluster,
): Promise<boolean> {
  const { source, line } = failure;
  const read = (count: number): Promise<LogRecord[]> =>
    snapshot.logs.lines(source, Math.max(line + 1, source.lastLine - count), source.lastLine);
  if (line >= source.lastLine || !isClean((await read(REACH)).findLast((last) => isRecapOf(host, last)))) return false;
  return (await read(LONGEST_RUN)).some(({ text }) => TASK.exec(text)?.groups?.task === task);
}

function isRecapOf(host: string | undefined, { text }: LogRecord): boolean {
  return text.includes(" ok=") && text.split(/\s+/).includes(host ?? "");
}

function isClean(recap: LogRecord | undefined): boolean {
  return /unreachable=0\s+failed=0/.test(recap?.text ?? "");
}

function unescaped(json: string): string {
  return json.replace(/\\(.)/g, (_, character: string) => ("nrt".includes(character) ? " " : character)).trim();
}

async function sight({ source, line }: LogRecord, cluster: Cluster): Promise<Sighting[]> {
  const lines = await cluster.snapshot.logs.lines(source, Math.max(1, line - REACH), line + REACH);
  const at = lines.findIndex((record) => record.line === line);
  const next = lines.findIndex((record, position) => position > at && NEXT_ENTRY.test(record.text));
  const result = lines.slice(at, next < 0 ? undefined : next);
  const [head] = result;
  const host = FAILURE.exec(head?.text ?? "")?.groups?.host;
  if (!head || result.some(({ text }) => text.includes("...ignoring")) || wasRescued(host, lines.slice(at))) return [];
  const title = lines.slice(0, at).findLast(({ text }) => TASK.test(text));
  const told = result.filter(({ text }) => text.search(TOLD) >= 0).slice(0, 2);
  const words = told.flatMap(({ text }) => Array.from(text.matchAll(TOLD), ([, quoted = ""]) => unescaped(quoted)));
  const object = {
    kind: "AnsibleTask",
    namespace: null,
    name: TASK.exec(title?.text ?? "")?.groups?.task ?? "(unnamed)",
  };
  const node = cluster.nodeName(DELEGATE.exec(head.text)?.[1] ?? host);
  // A playbook's clock is the control host's, in a zone of its own, so its times are not compared with a node's.
  const ongoing = !(await passedLater(host, object.name, head, cluster));
  const untimed = { node, start: null, end: null, ongoing, localTime: head.time };
  return [
    {
      ...untimed,
      object,
      failedAt: head.time,
      message: excerpt(words.join("\n") || head.message),
      evidence: () => [...told, title ?? head, head].map((record) => logEvidence(record, '"msg"')),
      quotes: result.map((record) => ({
        ...fromLogLine(record),
        ...untimed,
        channel: "status",
        speaker: node ? nodeRef(node) : null,
      })),
    },
  ];
}
