import { type Resource, refOf } from "../../model/resources";
import type { Tone } from "../../model/timeline";
import { evidenceAt } from "../../parse/locate";
import { lastWordsInStatus } from "../diagnosis/signals/last-words";
import { type Container, type ContainerRun, conditionOf, containersOf } from "../facts";
import { healthOf, type Level } from "../health";
import { toneOfLevel } from "./conditions";
import { type Builder, type Draft, runAndFailure, sentence } from "./draft";

type Details = Pick<Draft, "label" | "tone" | "start" | "end" | "summary" | "evidence" | "key">;

export function containerTrack(name: string): string {
  return `Container ${name}`;
}

/** Each run of a container that its pod remembers, and the wait that it was in at collection. */
export const containerRuns: Builder = {
  *build(context): Generator<Draft> {
    for (const pod of context.copiesOf("", "Pod")) {
      const { ailments } = healthOf(pod, context.snapshot.collectedAt);
      for (const container of containersOf(pod)) {
        const level = ailments.find((ailment) => ailment.container === container.name)?.level;
        const { previous, current } = container;
        for (const details of [
          ...runOf(pod, container, current, level),
          ...runOf(pod, container, previous, level),
          waitOf(pod, container, level),
        ]) {
          if (!details) continue;
          // An older snapshot shows that a run began, not how long it went on.
          const end = details.end ?? (pod.historic ? details.start : null);
          yield { ...details, end, object: refOf(pod), node: pod.node, track: containerTrack(container.name) };
        }
      }
    }
  },
};

function runOf(pod: Resource, container: Container, run: ContainerRun | null, level?: Level): Details[] {
  // A container that could not be started has an end and no start.
  const start = run?.start ?? run?.end ?? null;
  if (!run || start === null) return [];
  const subject = `${container.init ? "Init container" : "Container"} ${container.name}`;
  if (run.running) {
    const restarts =
      container.restarts > 0 ? ` after ${container.restarts} restart${container.restarts > 1 ? "s" : ""}` : "";
    const evidence = [evidenceAt(pod.origin, [...run.field, "startedAt"])];
    return [
      { label: "Running", tone: "good", start, end: null, summary: `${subject} is running${restarts}`, evidence },
    ];
  }
  const failed = run.exitCode !== 0 || run.reason === "OOMKilled";
  const exit = run.exitCode ?? "unknown";
  const evidence = [evidenceAt(pod.origin, [...run.field, "exitCode"])];
  const [lastWords] = failed ? lastWordsInStatus(pod, run) : [];
  if (lastWords) evidence.push(lastWords.evidence());
  const end = Math.max(start, run.end ?? start);
  const summary = sentence(`${subject} exited with code ${exit}`, run.reason, failed ? run.message : "");
  if (!failed) return [{ label: "Completed", tone: "neutral", start, end, summary, evidence }];
  const label = `${run.reason ?? "Error"} (exit ${exit})`;
  const tone = failureTone(run === container.current, level);
  return runAndFailure({ label, tone, summary, evidence }, subject, start, end);
}

/** An earlier crash is a warning though the container has recovered. A last exit that is no ailment was asked for. */
function failureTone(isLast: boolean, level: Level | undefined): Tone {
  return level ? toneOfLevel(level) : isLast ? "neutral" : "warning";
}

/** A wait has no time of its own: it follows the last run, or else dates from when the pod stopped being ready. */
function waitOf(pod: Resource, { name, waiting, previous }: Container, level?: Level): Details | null {
  if (!waiting) return null;
  const start = previous?.end ?? conditionOf(pod, "ContainersReady")?.since ?? pod.created;
  if (start === null) return null;
  const label = waiting.reason ?? "Waiting";
  return {
    label,
    tone: toneOfLevel(level ?? "info"),
    start,
    end: null,
    summary: sentence(`Container ${name} is waiting`, waiting.reason, waiting.message),
    evidence: [evidenceAt(pod.origin, [...waiting.field, "reason"])],
    key: "waiting",
  };
}
