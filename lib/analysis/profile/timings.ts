import { logEvidence } from "../../model/evidence";
import { refOf } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { type Duration, MINUTE, SECOND } from "../../model/time";
import {
  clusterVersionOf,
  containersOf,
  type NetworkStartup,
  networkStartups,
  parseRevisionPod,
  versionHistory,
} from "../facts";
import type { Fact, Timing } from "./profile";
import { factAt } from "./sightings";

type Measure = Pick<Timing, "subject" | "tolerance" | "ratio" | "score">;

interface Sample {
  duration: Duration;
  /** Only the longest sample's is asked for. */
  where(): Fact;
}

export async function timingsOf(snapshot: Snapshot): Promise<Timing[]> {
  const startups = await networkStartups(snapshot);
  const measures: [Measure, Sample[]][] = [
    // The two plugins do different work before they are ready, so neither is measured against the other.
    ...(["sdn", "ovn"] as const).map((plugin): [Measure, Sample[]] => [
      { subject: `Network plugin start-up (${plugin.toUpperCase()})`, tolerance: 5 * SECOND, ratio: 2.5, score: 66 },
      startups.filter((startup) => startup.plugin === plugin).flatMap(startupSample),
    ]),
    [{ subject: "Install time", tolerance: 15 * MINUTE, ratio: 1.5, score: 46 }, lastChange(snapshot, "install")],
    [{ subject: "Upgrade time", tolerance: 30 * MINUTE, ratio: 1.5, score: 50 }, lastChange(snapshot, "upgrade")],
    [{ subject: "Installer pod run time", tolerance: 2 * MINUTE, ratio: 3, score: 42 }, installerRuns(snapshot)],
  ];
  return measures.flatMap(([measure, samples]) => {
    const sorted = samples.toSorted((a, b) => a.duration - b.duration);
    const [middle, longest] = [sorted[(sorted.length - 1) >> 1], sorted.at(-1)];
    if (!middle || !longest) return [];
    return {
      ...measure,
      samples: sorted.length,
      median: middle.duration,
      longest: longest.duration,
      where: longest.where(),
    };
  });
}

function startupSample({ source, node, start, ready, startLine, readyLine }: NetworkStartup): Sample[] {
  if (ready === null || readyLine === null) return [];
  const where = (): Fact => ({
    value: [source.pod, node].filter((name) => name !== null).join(" on "),
    object: source.pod ? { kind: "Pod", namespace: source.namespace, name: source.pod } : null,
    evidence: [logEvidence(startLine), logEvidence(readyLine)],
    time: start,
  });
  return [{ duration: ready - start, where }];
}

function lastChange(snapshot: Snapshot, kind: "install" | "upgrade"): Sample[] {
  const resource = clusterVersionOf(snapshot);
  const change = versionHistory(snapshot).findLast((entry) => entry.kind === kind && entry.state === "completed");
  if (!resource || !change?.start || !change.end) return [];
  const where = {
    value: change.version ?? "",
    object: refOf(resource),
    evidence: [change.evidence],
    time: change.start,
  };
  return [{ duration: change.end - change.start, where: () => where }];
}

function installerRuns(snapshot: Snapshot): Sample[] {
  return snapshot.ofKind("", "Pod").flatMap((pod) => {
    if (parseRevisionPod(pod.name)?.role !== "installer") return [];
    const run = containersOf(pod)[0]?.current;
    if (!run?.start || !run.end || run.exitCode !== 0) return [];
    const where = (): Fact => ({ ...factAt(pod, [...run.field, "finishedAt"], pod.name), time: run.start });
    return { duration: run.end - run.start, where };
  });
}
