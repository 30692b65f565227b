import type { Evidence } from "../../model/contract";
import { type JsonPath, numberAt, textAt } from "../../model/json";
import { type Resource, refOf } from "../../model/resources";
import { MINUTE, type Micros, parseTime, SECOND } from "../../model/time";
import type { Tone } from "../../model/timeline";
import { evidenceAt } from "../../parse/locate";
import { type Condition, type Container, conditionEvidence, conditionsOf, containersOf } from "../facts";
import { type Ailment, healthOf } from "../health";
import { toneOfLevel } from "./conditions";
import { type Builder, type Draft, runAndFailure, sentence } from "./draft";

interface Phase {
  label: string;
  tone: Tone;
  start: Micros | null;
  end: Micros | null;
  summary: string;
  evidence: Evidence;
  /** The label, unless given. */
  key?: string;
}

/** Each pod's life: pending, running, unready, terminating. */
export const podPhases: Builder = {
  *build(context): Generator<Draft> {
    const now = context.snapshot.collectedAt ?? Infinity;
    for (const pod of context.copiesOf("", "Pod")) {
      const superseded = pod.historic && context.pod(pod.namespace, pod.name)?.historic === false;
      for (const { start, end, evidence, summary, ...phase } of phasesOf(pod, now)) {
        if (start === null || (end !== null && end < start)) continue;
        // An older snapshot shows that a phase began, not how long it went on.
        const unfinished = pod.historic && end === null;
        if (unfinished && superseded && phase.tone === "good") continue;
        yield {
          ...phase,
          object: refOf(pod),
          node: pod.node,
          track: "Phase",
          start,
          end: unfinished ? start : end,
          summary: `Pod ${pod.name} ${summary}`,
          evidence: [evidence],
          key: phase.key ?? phase.label,
        };
      }
    }
  },
};

function* phasesOf(pod: Resource, now: Micros): Generator<Phase> {
  const at = (...field: JsonPath): Evidence => evidenceAt(pod.origin, field);
  const { level, ailments } = healthOf(pod, Number.isFinite(now) ? now : null);
  const tone = toneOfLevel(level);
  const conditions = conditionsOf(pod);
  const containers = containersOf(pod);
  const phase = textAt(pod.body, "status", "phase");
  const deletion = deletionOf(pod, now, tone);
  const until = deletion?.start ?? null;
  if (deletion) yield deletion;

  if (phase === "Pending") {
    const blocked = conditions.find(({ status, message }) => status === "False" && message !== "");
    const waiting = containers.find((container) => container.waiting)?.waiting;
    const summary = sentence(
      "is pending",
      waiting?.reason ?? blocked?.reason ?? null,
      waiting?.message || blocked?.message || "",
    );
    const evidence = blocked?.type === "PodScheduled" ? conditionEvidence(pod, blocked) : at("status", "phase");
    yield { label: "Pending", tone, start: pod.created, end: until, summary, evidence };
    return;
  }

  const started = firstStart(pod, containers);
  if (pod.created !== null && started !== null && started > pod.created) {
    const evidence = at("metadata", "creationTimestamp");
    yield { label: "Pending", tone: "busy", start: pod.created, end: started, summary: "was pending", evidence };
  }
  const ready = conditions.find(({ type }) => type === "Ready");
  if (phase === "Succeeded" || phase === "Failed") {
    yield* finished(pod, phase === "Failed" ? ailments : null, started, containers, ready);
    return;
  }

  const running = { summary: "was running", start: started, evidence: at("status", "phase") };
  if (!ready || ready.since === null) {
    if (phase === "Running") yield { ...running, label: "Running", tone: "good", end: until };
    return;
  }
  // Only the last change of readiness is kept, so the time before it claims neither state.
  if (started !== null && started < ready.since)
    yield { ...running, label: "Started", tone: "neutral", end: ready.since };
  const since = { start: ready.since, end: until, evidence: conditionEvidence(pod, ready) };
  if (ready.status === "True") yield { ...since, label: "Running", tone: "good", summary: "is running and ready" };
  else {
    const summary = sentence("is not ready", ready.reason, ready.message);
    yield { ...since, label: "Unready", tone, summary };
  }
}

/** A pod remembers two runs of a container. After more restarts, the kubelet's own start time is the best left. */
function firstStart(pod: Resource, containers: readonly Container[]): Micros | null {
  const starts = containers
    .filter(({ init }) => !init)
    .map(({ restarts, current, previous }) =>
      restarts === 0 ? (current ?? previous) : restarts === 1 ? previous : null,
    )
    .map((run) => run?.start ?? null);
  const known = starts.filter((start) => start !== null);
  if (known.length > 0 && known.length === starts.length) return Math.min(...known);
  return parseTime(textAt(pod.body, "status", "startTime")) ?? pod.created;
}

function finished(
  pod: Resource,
  failed: readonly Ailment[] | null,
  started: Micros | null,
  containers: readonly Container[],
  ready: Condition | undefined,
): Phase[] {
  const ends = containers.flatMap(({ current }) => current?.end ?? []);
  const end = ends.length > 0 ? Math.max(...ends) : (ready?.since ?? started);
  const reason = textAt(pod.body, "status", "reason");
  const culprit = containers.find(({ name }) => failed?.some(({ container }) => container === name));
  const exit = culprit ? `container ${culprit.name} exited with code ${culprit.current?.exitCode}` : "";
  const label = failed ? (reason ?? "Failed") : "Completed";
  const phase: Phase = {
    label,
    key: label,
    tone: failed?.[0] ? toneOfLevel(failed[0].level) : "neutral",
    start: started === null || end === null ? end : Math.min(started, end),
    end,
    summary: sentence(failed ? "failed" : "ran to completion", reason, textAt(pod.body, "status", "message") ?? exit),
    evidence: evidenceAt(pod.origin, ["status", "phase"]),
  };
  return failed && phase.start !== null && end !== null ? runAndFailure(phase, "", phase.start, end) : [phase];
}

/** `deletionTimestamp` is the deadline, not the request. */
function deletionOf(pod: Resource, now: Micros, tone: Tone): Phase | null {
  const deadline = parseTime(textAt(pod.body, "metadata", "deletionTimestamp"));
  if (deadline === null) return null;
  const stuck = now - deadline > MINUTE;
  return {
    label: "Terminating",
    tone,
    start: deadline - (numberAt(pod.body, "metadata", "deletionGracePeriodSeconds") ?? 0) * SECOND,
    end: null,
    summary: stuck ? "is terminating, past its deadline" : "is terminating",
    evidence: evidenceAt(pod.origin, ["metadata", "deletionTimestamp"]),
  };
}
