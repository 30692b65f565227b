import { groupBy } from "../../../model/collections";
import { logEvidence } from "../../../model/evidence";
import type { LogRecord, LogRun } from "../../../model/logs";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { lastWordsInLog, wordDetails } from "../../diagnosis/signals/last-words";
import { excerpt } from "../../diagnosis/signals/matcher";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";
import { journal, unknown } from "../wanted";

const FAILED = /(?<unit>[\w@.-]{1,100})\.service(?:: Failed with result '(?!signal)| entered failed state)/;
const SYSTEMD = / systemd(?:\[1\])?: /;
const MOST_UNITS = 20;
const AROUND = { before: 60, after: 2000 };
const LOOPING = 3;

export const unitFailed: SignalRule = {
  id: "unit-failed",
  name: "Service failed",
  layer: "host",
  impact: "fault",
  traits: ["holds-platform", "reports-cause"],
  fallback: true,
  describe: (s) => `the ${s.object?.name} service${on(s)} failed`,
  meaning: "systemd starts nothing that needs it, and on a node that often includes the runtime and the kubelet.",
  logFragments: [".service: failed with result", ".service entered failed state"],
  distinctBy: ["node"],
  async read(cluster, runs) {
    const failures = runs.filter(({ first }) => !first.source.historic && FAILED.test(first.message));
    const units = [...groupBy(failures, ({ first }) => `${first.source.node}/${unitOf(first)}`).values()].slice(
      -MOST_UNITS,
    );
    return (await Promise.all(units.map((series) => sight(series, cluster)))).flat();
  },
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      untimed: true,
      confidence: "medium",
      when: (_, { ongoing }) => ongoing,
    },
  ],
  sameCause: ({ object, error }) => `${object?.name}/${error?.key}`,
  evidenceEnds: unknown("the archive does not show more than the service's own last message", journal()),
  advice: ["Mend what the service's last message names, then restart it."],
  commands: (s) => [nodeJournal(s, s.object?.name ?? "")],
};

function unitOf({ message }: LogRecord): string {
  return FAILED.exec(message)?.groups?.unit ?? "";
}

async function sight(series: readonly LogRun[], cluster: Cluster): Promise<Sighting[]> {
  const { first: failure, lastLine, lastTime } = series.at(-1) as LogRun;
  const { source } = failure;
  const unit = unitOf(failure);
  const around = await cluster.snapshot.logs.lines(source, lastLine - AROUND.before, lastLine + AROUND.after);
  const later = around.filter(({ line, text }) => line > lastLine && SYSTEMD.test(text));
  const title = later.slice(0, 3).flatMap(({ message }) => /^Failed to start (.+)/.exec(message)?.[1] ?? [])[0];
  const count = series.reduce((sum, run) => sum + run.count, 0);
  const loops =
    count >= LOOPING &&
    (lastTime === null ||
      (source.last ?? 0) - lastTime < (2 * (lastTime - (series[0]?.first.time ?? 0))) / count + 60e6);
  const ranAgain = later.some(
    ({ message }) =>
      (message.startsWith(`${unit}.service: `) && /Succeeded|Deactivated successfully|restart/.test(message)) ||
      message === `Started ${title}` ||
      message === `Finished ${title}`,
  );
  // What follows in a long journal is not read, so the failure is not known to hold.
  const node = cluster.resource(nodeRef(source.node ?? ""));
  const isWell = node !== null && conditionOf(node, "Ready")?.status === "True";
  if (!loops && (isWell || ranAgain || source.lastLine > lastLine + AROUND.after)) return [];
  const stem =
    unit
      .split("-")
      .sort((a, b) => b.length - a.length)[0]
      ?.slice(0, 6) ?? unit;
  // The kubelet logs under the name of its wrapper.
  const names = unit === "kubelet" ? [stem, "hyperkube", "kubenswrapper"] : [stem];
  const own = around.filter(
    ({ line, text, message }) =>
      line < lastLine &&
      !SYSTEMD.test(text) &&
      (source.unit === unit || names.some((name) => text.slice(0, text.length - message.length).includes(name))),
  );
  const words = lastWordsInLog(own);
  return [
    {
      object: { kind: "SystemdUnit", namespace: null, name: unit },
      node: source.node,
      start: series[0]?.first.time ?? null,
      end: null,
      ongoing: true,
      count,
      impact: isWell ? "notice" : "fault",
      message: excerpt(words[0]?.text ?? failure.message),
      details: { node: source.node ?? "", ...wordDetails(words) },
      evidence: () => [...words.slice(0, 2).map((line) => line.evidence()), logEvidence(failure)],
    },
  ];
}
