import type { Evidence } from "../../../model/contract";
import { logEvidence } from "../../../model/evidence";
import { textAt } from "../../../model/json";
import type { LogRecord, LogSource } from "../../../model/logs";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE, type Micros, SECOND } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { type Container, type ContainerRun, conditionOf, containersOf } from "../../facts";
import { isSidecar } from "../../health";
import type { Cluster } from "./cluster";
import { finality, isLogExcerpt, lastWordsInLog, lastWordsInStatus, tailsOf, wordDetails } from "./last-words";
import { excerpt } from "./matcher";
import type { Observation, Sighting } from "./signal";

const MOST_TAILS = 150;
/** Clients retry for up to two minutes before they give up, so a cause may lie that far before the end. */
const RETRYING = 150 * SECOND;
const FLUSHING = 2 * SECOND;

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

/** Every container whose status records a failure, with its last words. Ask through `cluster.once`. */
export async function podFailures(cluster: Cluster): Promise<PodFailure[]> {
  const failures = cluster.pods.flatMap((pod) => containersOf(pod).flatMap((c) => failedRun(cluster, pod, c) ?? []));
  const urgency = ({ state, run }: FailedRun): number => (state === "restarted" ? 0 : 1e16) + (run?.end ?? 0);
  const worthReading = failures.toSorted((a, b) => urgency(b) - urgency(a));
  const logs = worthReading.flatMap(({ log }) => log ?? []).slice(0, MOST_TAILS);
  const tails = await tailsOf(cluster.snapshot.logs, logs);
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
  // The kubelet stops a sidecar when the pod's work is over.
  if (phase === "Succeeded" || (phase === "Failed" && isSidecar(pod, container))) return null;
  const logs = cluster.logsOf(pod, name);
  const currentLog = logOfRun(
    logs.filter(({ run }) => run !== "previous"),
    current,
  );
  // While a container waits to start again, its current log is still that of the run that failed.
  const earlier = logs.filter(({ run }) => run === "previous" || waiting || run === null);
  // A table's ages say nothing of when the log beside it was fetched.
  const previousLog = logOfRun(earlier, pod.partial === "listed" ? null : previous);
  // Between two crashes a looping container is seen running, or terminated.
  const restless = container.restarts >= (container.ready ? 3 : 2) && failed(previous) && phase !== "Failed";

  if (current && failed(current)) {
    const logGoesOn = (currentLog?.last ?? 0) > (current.end ?? Number.POSITIVE_INFINITY) + MINUTE;
    const state = restless ? "looping" : logGoesOn && phase !== "Failed" ? "stale" : "ended";
    return { pod, container, run: current, state, log: currentLog };
  }
  // A container without a readiness probe is ready for the moment that it runs.
  const shortLived = container.restarts >= 5 && (previous?.end ?? 0) - (previous?.start ?? 0) < MINUTE;
  const crashedLately = restless && (!container.ready || shortLived) && cluster.isRecent(previous?.end ?? null);
  if (waiting?.reason === "CrashLoopBackOff" || (crashedLately && current?.running)) {
    return { pod, container, run: previous, state: "looping", log: previousLog };
  }
  // A reboot ends every container, and leaves each with a state like this.
  const rebooted = previous?.reason === "Unknown" || previous?.reason === "ContainerStatusUnknown";
  return failed(previous) && !rebooted ? { pod, container, run: previous, state: "restarted", log: previousLog } : null;
}

/** The log that ends nearest to the run's end. One that ended before the run began, or began after it, is of another. */
function logOfRun(logs: readonly LogSource[], run: ContainerRun | null): LogSource | null {
  const distance = ({ last }: LogSource): number => Math.abs((last ?? 0) - (run?.end ?? 0));
  const isLater = ({ first, run: which }: LogSource): boolean =>
    which === "current" && (first ?? 0) > (run?.end ?? Number.POSITIVE_INFINITY) + MINUTE;
  const possible = logs.filter((log) => (log.last === null || log.last >= (run?.start ?? 0) - MINUTE) && !isLater(log));
  return (
    possible.sort(
      (a, b) =>
        distance(a) - distance(b) || Number(b.run === "previous") - Number(a.run === "previous") || b.lines - a.lines,
    )[0] ?? null
  );
}

function sight({ pod, container, run, state, log }: FailedRun, tail: readonly LogRecord[]): Sighting {
  // A file may go on into the next run.
  const ofRun = tail.filter(
    ({ time, source }) =>
      time === null ||
      pod.partial === "listed" ||
      source.zone !== null ||
      source.run === "previous" ||
      time <= (run?.end ?? time) + FLUSHING,
  );
  const inLog = state === "stale" ? [] : lastWordsInLog(ofRun);
  const inStatus = run && state !== "stale" ? lastWordsInStatus(pod, run) : [];
  // A termination message that is no copy of the log's end was written on purpose.
  const deliberate = inStatus.length > 0 && !tail.some(({ text }) => text.includes(inStatus[0]?.text ?? ""));
  const words = finality(inStatus[0]) + (deliberate ? 1.5 : 0) > finality(inLog[0]) ? inStatus : inLog;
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
  const dating =
    ready && start === unreadySince && failedAt !== null
      ? { saidAt: failedAt, evidence: () => evidenceAt(pod.origin, [...ready.field, "lastTransitionTime"]) }
      : undefined;

  const field = container.waiting?.field ?? run?.field ?? container.field;
  const stateLine = (): Evidence => evidenceAt(pod.origin, [...field, "reason"]);
  const quote = (observation: Observation): Observation => ({
    ...observation,
    channel: "status",
    start,
    end,
    ongoing,
    dating,
  });
  const exit = { ...(words[0] as Observation), speaker: refOf(pod), node: pod.node, count: 1, text: "" };
  const evicted = textAt(pod.body, "status", "reason") === "Evicted" ? textAt(pod.body, "status", "message") : null;
  const exitLine = (): Evidence => evidenceAt(pod.origin, [...(run?.field ?? field), "reason"]);
  const signOfLife = (): Evidence[] => (state === "stale" ? tail.slice(-1).map((line) => logEvidence(line)) : []);
  // The kernel stops a program in mid-sentence, so its last error is not what ended it.
  const blamed = run?.reason === "OOMKilled" ? [] : words;
  return {
    object: refOf(pod),
    node: pod.node,
    start,
    end,
    ongoing,
    failedAt,
    dating,
    exposure: ongoing ? undefined : exposure,
    message: words
      .map(({ text }) => excerpt(text))
      .slice(0, 2)
      .join("\n"),
    evidence: () => [
      ...(evicted ? [evidenceAt(pod.origin, ["status", "message"])] : words.slice(0, 2).map((line) => line.evidence())),
      stateLine(),
      ...signOfLife(),
    ],
    quotes: [...blamed, { ...exit, reason: run?.reason ?? null, evidence: exitLine }].map(quote),
    details: {
      container: container.name,
      restarts: String(container.restarts),
      log: run === container.previous ? "previous" : "current",
      ...(run?.exitCode === null || !run ? {} : { exitCode: String(run.exitCode) }),
      ...(evicted
        ? { lastWords: evicted }
        : wordDetails(words, words === inStatus && !isLogExcerpt(run?.message ?? ""))),
    },
  };
}
