// Which of today's findings holds an earlier one's problem, and whether it holds any other.
import { greatest, sumOf } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import { MINUTE } from "../../model/time";
import { workloadByName } from "../facts";
import type { Outline, Part } from "./outline";

const CONTROLLERS = ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob", "DeploymentConfig"];
const SEVERITIES = ["info", "warning", "critical"];
/** Rules disagree by this much on when one failure began or ended. */
const SLACK = 5 * MINUTE;
const Likeness = { none: 0, near: 1, same: 3, identical: 4 } as const;

/** A node has its short name in a journal, and its full one elsewhere. */
function isSameObject(a: ObjectRef | null, b: ObjectRef | null): boolean {
  if (!a || !b || a.kind !== b.kind || a.namespace !== b.namespace) return false;
  return (
    a.name === b.name || (a.kind === "Node" && (a.name.startsWith(`${b.name}.`) || b.name.startsWith(`${a.name}.`)))
  );
}

/** The name that a workload's controllers and pods share; null for any other object. */
export function workloadName(object: ObjectRef | null): string | null {
  if (!object) return null;
  const { kind, namespace, name } = object;
  if (kind !== "Pod" && kind !== "ReplicaSet") return CONTROLLERS.includes(kind) ? `${namespace}/${name}` : null;
  const pod = kind === "Pod" ? name : `${name}-xxxxx`;
  return `${namespace}/${workloadByName(namespace, pod, null).name.replace(/-\d+$/, "")}`;
}

function meetInTime(a: Part, b: Part): boolean {
  return (a.from ?? -Infinity) - SLACK <= (b.to ?? Infinity) && (b.from ?? -Infinity) - SLACK <= (a.to ?? Infinity);
}

/** Shared evidence needs no times, which a corrected zone moves by hours. */
function likeness(a: Part, b: Part): number {
  const sameObject = isSameObject(a.subject, b.subject);
  if (a.lines.some((line) => b.lines.includes(line))) return sameObject ? Likeness.identical : Likeness.same;
  if (!meetInTime(a, b)) return Likeness.none;
  if (!a.subject && !b.subject) return a.signal === b.signal ? Likeness.same : Likeness.none;
  const workload = workloadName(a.subject);
  if (workload !== null && workload === workloadName(b.subject)) {
    // A failing pod and its short-handed Deployment are one problem; two replicas may each have their own.
    const otherReplica = !sameObject && a.subject?.kind === "Pod" && b.subject?.kind === "Pod";
    return otherReplica ? Likeness.near : Likeness.same;
  }
  // Many things can be wrong with one node or operator at once.
  if (sameObject) return a.signal === b.signal ? Likeness.same : Likeness.near;
  return Likeness.none;
}

function hasPart({ parts }: Outline, part: Part): boolean {
  return parts.some((own) => likeness(own, part) >= Likeness.same);
}

function hasFolded({ folded = [] }: Outline, object: ObjectRef | null): boolean {
  return folded.some((own) => isSameObject(own, object));
}

/** `before` is the candidate as it was beside the old finding: what it held then was another problem, however near. */
function weightHeld(old: Outline, candidate: Outline, before: Outline | undefined): number {
  return sumOf(old.parts.entries(), ([position, part]) => {
    // Every grave chain ends there.
    if (position > 0 && part.subject?.kind === "ClusterVersion") return 0;
    const scores = candidate.parts.map((other) => {
      const score = likeness(part, other);
      return score === Likeness.near && before && hasPart(before, other) ? Likeness.none : score;
    });
    const foldedIn =
      position === 0 && hasFolded(candidate, part.subject) && !(before && hasFolded(before, part.subject));
    return Math.max(foldedIn ? Likeness.same : Likeness.none, ...scores) * (position === 0 ? 2 : 1);
  });
}

/** Of `next`, the finding that holds most of `old`; the more important of two that hold as much. */
export function successorOf(old: Outline, previous: readonly Outline[], next: readonly Outline[]): Outline | null {
  const weighed = next.map((candidate) => {
    const before = previous.find(({ id }) => id === candidate.id);
    return { candidate, weight: weightHeld(old, candidate, before) };
  });
  const best = greatest(weighed, ({ weight }) => weight);
  return best && best.weight > 0 ? best.candidate : null;
}

/** Whether someone who read all of `seen` has seen every problem in `finding`, and none as milder than it now is. */
export function isCoveredBy(finding: Outline, seen: readonly Outline[]): boolean {
  const asGrave = seen.some(
    ({ severity, status }) =>
      SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(finding.severity) &&
      (status === "active" || finding.status !== "active"),
  );
  const named = (object: ObjectRef | null): boolean => seen.some((outline) => hasFolded(outline, object));
  const shown = (object: ObjectRef): boolean =>
    seen.some(({ parts }) => parts.some(({ subject }) => isSameObject(subject, object)));
  const onlyCounted = seen.some(({ folded }) => !folded);
  const foldedSeen =
    (finding.folded ?? []).every((object) => named(object) || shown(object)) ||
    (onlyCounted && finding.occurrences <= sumOf(seen, ({ occurrences }) => occurrences));
  const partsSeen = finding.parts.every((part) => seen.some((one) => hasPart(one, part)) || named(part.subject));
  return asGrave && partsSeen && foldedSeen;
}

/** Between two gathers of one cluster, whose files and pods differ: whether the root of either is a link of the other. */
export function persistsIn(earlier: Outline, later: Outline): boolean {
  const isAlike = (a: Part, b: Part): boolean => {
    const workload = workloadName(a.subject);
    if (workload !== null) return workload === workloadName(b.subject);
    return a.signal === b.signal && (isSameObject(a.subject, b.subject) || (!a.subject && !b.subject));
  };
  const holdsRoot = ({ parts }: Outline, { parts: [root] }: Outline): boolean =>
    root !== undefined && parts.some((part) => isAlike(root, part));
  return holdsRoot(later, earlier) || holdsRoot(earlier, later);
}
