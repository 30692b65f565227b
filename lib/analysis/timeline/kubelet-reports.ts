import { groupBy } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import { logEvidence, quoteLine } from "../../model/evidence";
import { MINUTE } from "../../model/time";
import { laneId } from "../../model/timeline";
import type { Builder, Draft } from "./draft";

const REPORTS: readonly (readonly [fragment: string, label: string])[] = [
  ["CrashLoopBackOff", "Crash loop"],
  ["CreatePodSandbox", "No sandbox"],
  ["failed to create pod network sandbox", "No sandbox"],
  ["Failed to update status for pod", "Status not updated"],
];
const FRAGMENTS = REPORTS.map(([fragment]) => fragment);
// The kubelet names a pod `pod="namespace/name"`, or before 1.21 `name_namespace(uid)`.
const STRUCTURED_POD = /\bpod="([a-z0-9-]{1,63})\/([a-z0-9.-]{1,253})"/;
const OLD_POD = /["=]([a-z0-9.-]{1,253})_([a-z0-9-]{1,63})\(/;
const SANDBOX = /\bk8s_([a-z0-9.-]{1,253})_([a-z0-9-]{1,63})_/;
/** Longer than the kubelet's longest back-off, so one loop is one item. */
const SAME_EPISODE = 6 * MINUTE;

type Report = Draft & { end: number; count: number };

/** Trouble that a kubelet's journal reports for a pod, whether or not any YAML names that pod. */
export const kubeletReports: Builder = {
  async build({ snapshot }): Promise<Draft[]> {
    const latest = new Map<string, Report>();
    const reports: Report[] = [];
    for await (const { first: line, lastTime, count } of snapshot.logs.matches(FRAGMENTS)) {
      if (line.source.kind !== "journal" || line.time === null) continue;
      const [fragment, label] = REPORTS.find(([words]) => line.message.includes(words)) ?? [];
      const object = label ? podNamedIn(line.message) : null;
      if (!object || !label) continue;
      const key = `${line.source.id}/${laneId(object)}/${label}`;
      const open = latest.get(key);
      const end = lastTime ?? line.time;
      if (open && line.time >= open.start && line.time - open.end < SAME_EPISODE) {
        open.end = Math.max(open.end, end);
        open.count += count;
        continue;
      }
      const report: Report = {
        object,
        node: line.source.node,
        track: "Kubelet reports",
        basis: "logs",
        label,
        tone: "warning",
        start: line.time,
        end,
        summary: quoteLine(line.message, fragment),
        evidence: [logEvidence(line, fragment)],
        count,
        key: label,
      };
      latest.set(key, report);
      reports.push(report);
    }
    return withoutCopies(reports);
  },
};

function podNamedIn(message: string): ObjectRef | null {
  const structured = STRUCTURED_POD.exec(message);
  if (structured) return { kind: "Pod", namespace: structured[1] as string, name: structured[2] as string };
  const old = OLD_POD.exec(message) ?? SANDBOX.exec(message);
  return old ? { kind: "Pod", namespace: old[2] as string, name: old[1] as string } : null;
}

/** Two journals of one node overlap, and then tell of the same episode. */
function withoutCopies(reports: Report[]): Report[] {
  reports.sort((a, b) => a.start - b.start || b.end - a.end);
  const series = groupBy(reports, ({ object, node, label }) => `${laneId(object)}/${node}/${label}`);
  return [...series.values()].flatMap((own) => {
    const kept: Report[] = [];
    for (const report of own) if (report.end > (kept.at(-1)?.end ?? -Infinity)) kept.push(report);
    return kept;
  });
}
