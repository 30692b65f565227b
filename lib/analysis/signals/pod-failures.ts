import { textAt } from "../../model/json";
import type { LogRecord, LogSource } from "../../model/logs";
import { type Resource, refOf } from "../../model/resources";
import { MINUTE, type Micros, SECOND } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { type Container, type ContainerRun, conditionOf, containersOf, parseRevisionPod } from "../facts";
import type { Cluster } from "./cluster";
import { lastWordsInLog, lastWordsInStatus, soundsFatal } from "./last-words";
import { excerpt } from "./matcher";
import type { Observation, Sighting } from "./signal";

/** A Go panic dumps its goroutines after the message. */
export const TAIL_LINES = 400;
const MOST_TAILS = 150;
/** Clients retry for up to two minutes before they give up, so a cause may lie that far before the end. */
const RETRYING = 150 * SECOND;
const CONTROL_PLANE_POD =
  /^(?:kube-apiserver|kube-controller-manager|(?:openshift-)?kube-scheduler|etcd|master-(?:api|controllers|etcd))-(?!operator|guard|quorum)/;

export interface PodFailure {
  pod: Resource;
  container: Container;
  run: ContainerRun | null;
  /** "stale": the status says that it ended, while its log goes on. */
  state: "looping" | "ended" | "restarted" | "stale";
  sighting: Sighting;
}

interface FailedRun extends Omit<PodFailure, "sighting"> {
  log: LogSource | null;
}

export function isControlPlanePod(name: string | undefined): boolean {
  return CONTROL_PLANE_POD.test(name ?? "");
}

export function isInstaller(name: string | undefined): boolean {
  return parseRevisionPod(name ?? "")?.role === "installer";
}

/** Every container whose status records a failure, with its last words. Ask through `cluster.once`. */
export async function podFailures(cluster: Cluster): Promise<PodFailure[]> {
  const failures = cluster.pods.flatMap((pod) => containersOf(pod).flatMap((c) => failedRun(cluster, pod, c) ?? []));
  const urgency = ({ state, run }: FailedRun): number => (state === "restarted" ? 0 : 1e16) + (run?.end ?? 0);
  const worthReading = failures.filter(({ state }) => state !== "stale").sort((a, b) => urgency(b) - urgency(a));
  const logs = worthReading.flatMap(({ log }) => log ?? []).slice(0, MOST_TAILS);
  const tails = logs.length > 0 ? await cluster.snapshot.logs.tails(logs, TAIL_LINES) : new Map<number, LogRecord[]>();
  return failures.map(({ log, ...failure }) => ({
    ...failure,
    sighting: sight({ ...failure, log }, (log && tails.get(log.id)) || []),
  }));
}

export function exposureOf(began: Micros | null, failedAt: Micros | null): Sighting["exposure"] {
  return failedAt === null ? undefined : { start: Math.max(began ?? 0, failedAt - RETRYING), end: failedAt };
}

function failedRun(cluster: Cluster, pod: Resource, container: Container): FailedRun | null {
  const { current, previous, waiting, name } = container;
  const failed = (run: ContainerRun | null): boolean => run !== null && !run.running && run.exitCode !== 0;
  const phase = textAt(pod.body, "status", "phase");
  if (phase === "Succeeded") return null;
  const currentLog = cluster.logOf(pod, name, "current");
  const previousLog = cluster.logOf(pod, name, "previous");
  // Between two crashes a looping container is seen running, or terminated.
  const restless = container.restarts >= 3 && failed(previous) && phase !== "Failed";

  if (current && failed(current)) {
    const logGoesOn = (currentLog?.last ?? 0) > (current.end ?? Number.POSITIVE_INFINITY) + MINUTE;
    const state = restless ? "looping" : logGoesOn && phase !== "Failed" ? "stale" : "ended";
    return { pod, container, run: current, state, log: currentLog };
  }
  const crashedLately = restless && !container.ready && cluster.isRecent(previous?.end ?? null);
  if (waiting?.reason === "CrashLoopBackOff" || (crashedLately && current?.running)) {
    return { pod, container, run: previous, state: "looping", log: previousLog ?? (waiting ? currentLog : null) };
  }
  // A reboot ends every container, and leaves each with a state like this.
  const rebooted = previous?.reason === "Unknown" || previous?.reason === "ContainerStatusUnknown";
  return failed(previous) && !rebooted ? { pod, container, run: previous, state: "restarted", log: previousLog } : null;
}

function sight({ pod, container, run, state, log }: FailedRun, tail: readonly LogRecord[]): Sighting {
  const inLog = lastWordsInLog(tail);
  const inStatus = run && state !== "stale" ? lastWordsInStatus(pod, run) : [];
  const words = soundsFatal(inLog[0]) || (inLog.length > 0 && !soundsFatal(inStatus[0])) ? inLog : inStatus;
  // The log's times are finer than the status's whole seconds.
  const finer = (time: Micros | null | undefined, coarse: Micros | null | undefined): Micros | null =>
    time && (!coarse || Math.abs(time - coarse) < 2 * SECOND) ? time : (coarse ?? null);
  const began = finer(log?.first, run?.start);
  const failedAt = finer(words[0]?.start, run?.end);
  const exposure = exposureOf(began, failedAt);

  const ongoing = state === "looping" || state === "stale";
  const ready = conditionOf(pod, "Ready");
  // The surviving message is from the latest crash; the pod's readiness dates the first.
  const unreadySince = ongoing && ready?.status === "False" ? ready.since : null;
  const onset = state === "stale" ? failedAt : (exposure?.start ?? began);
  const start = unreadySince !== null && (onset === null || unreadySince < onset) ? unreadySince : onset;
  const end = ongoing ? null : failedAt;

  const field = container.waiting?.field ?? run?.field ?? container.field;
  const stateLine = (): ReturnType<Observation["evidence"]> => evidenceAt(pod.origin, [...field, "reason"]);
  const quote = (observation: Observation): Observation => ({ ...observation, channel: "status", start, end, ongoing });
  const exit = { ...(words[0] as Observation), speaker: refOf(pod), node: pod.node, count: 1, text: "" };
  const exitLine = (): ReturnType<Observation["evidence"]> =>
    evidenceAt(pod.origin, [...(run?.field ?? field), "reason"]);
  return {
    object: refOf(pod),
    node: pod.node,
    start,
    end,
    ongoing,
    failedAt,
    exposure: ongoing ? undefined : exposure,
    message: words
      .map(({ text }) => excerpt(text))
      .slice(0, 2)
      .reverse()
      .join("\n"),
    evidence: () => [...words.slice(0, 2).map((line) => line.evidence()), stateLine()],
    quotes: [...words, { ...exit, reason: run?.reason ?? null, evidence: exitLine }].map(quote),
    details: {
      container: container.name,
      restarts: String(container.restarts),
      log: run === container.previous ? "previous" : "current",
      ...(run?.exitCode === null || !run ? {} : { exitCode: String(run.exitCode) }),
      ...(soundsFatal(words[0]) ? { lastWords: excerpt(words[0]?.text ?? "") } : {}),
    },
  };
}
