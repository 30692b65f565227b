import { logEvidence } from "../../../../model/evidence";
import type { LogRecord } from "../../../../model/logs";
import { type Cluster, nodeRef } from "../../cluster";
import { excerpt } from "../../matcher";
import { fromLogLine } from "../../observations";
import type { Sighting, SignalRule } from "../../signal";

const FAILURE = /(?:fatal|failed): \[(?<host>[^\]\s]{1,253})[^\]]{0,260}\].{0,200}(?:FAILED!|UNREACHABLE!|=>)/;
const TASK = /(?:TASK|RUNNING HANDLER) \[(?<task>.{1,300})\]/;
const NEXT_ENTRY =
  /(?:TASK|PLAY|RUNNING HANDLER) \[|PLAY RECAP|NO MORE HOSTS|(?:^|\| +)(?:ok|changed|skipping|fatal|failed): \[/;
const FRAGMENTS = ["fatal: [", "failed: ["];
/** With -vvv, hundreds of lines can lie between a task's name and its result. */
const REACH = 1500;
const MOST_FAILURES = 12;

export const playbookTaskFailed: SignalRule = {
  id: "playbook-task-failed",
  name: "Playbook task failed",
  layer: "cluster",
  impact: "outage",
  traits: ["reports-cause"],
  describe: (s) => `the Ansible task "${s.object?.name}" failed`,
  meaning: "The playbook stopped there, so the install or upgrade did not finish.",
  logFragments: FRAGMENTS,
  async read(cluster) {
    const failures: LogRecord[] = [];
    for await (const { first, lastLine } of cluster.snapshot.logs.matches(FRAGMENTS)) {
      // The first lines of results are often alike, and then come as one run.
      if (first.source.pod || !FAILURE.test(first.text)) continue;
      failures.push(first, ...(lastLine > first.line ? [{ ...first, line: lastLine }] : []));
    }
    const sightings = await Promise.all(failures.slice(-MOST_FAILURES).map((failure) => sight(failure, cluster)));
    return sightings.flat();
  },
  evidenceEnds: "only the task's own message is known. Collect the journal of the host on which it failed.",
  advice: ["Mend what the task's message names, then run the playbook again."],
};

async function sight({ source, line }: LogRecord, cluster: Cluster): Promise<Sighting[]> {
  const lines = await cluster.snapshot.logs.lines(source, Math.max(1, line - REACH), line + REACH);
  const at = lines.findIndex((record) => record.line === line);
  const next = lines.findIndex((record, position) => position > at && NEXT_ENTRY.test(record.text));
  const result = lines.slice(at, next < 0 ? undefined : next);
  const [head] = result;
  if (!head || result.some(({ text }) => text.includes("...ignoring"))) return [];
  const title = lines.slice(0, at).findLast(({ text }) => TASK.test(text));
  const told = result.find(({ text }) => /"(?:msg|stderr)": "[^"]/.test(text)) ?? head;
  const object = {
    kind: "AnsibleTask",
    namespace: null,
    name: TASK.exec(title?.text ?? "")?.groups?.task ?? "(unnamed)",
  };
  const node = cluster.nodeName(FAILURE.exec(head.text)?.groups?.host);
  // A playbook's clock is the control host's, in a zone of its own, so its times are not compared with a node's.
  const untimed = { node, start: null, end: null, ongoing: true };
  return [
    {
      ...untimed,
      object,
      failedAt: head.time,
      message: excerpt(told.message, '"msg"'),
      evidence: () => [title ?? head, head, told].map((record) => logEvidence(record, '"msg"')),
      quotes: result.map((record) => ({
        ...fromLogLine(record),
        ...untimed,
        channel: "status",
        speaker: node ? nodeRef(node) : null,
      })),
    },
  ];
}
