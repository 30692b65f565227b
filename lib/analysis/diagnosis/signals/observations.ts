import type { ObjectRef } from "../../../model/contract";
import { logEvidence } from "../../../model/evidence";
import type { LogRecord, LogRun } from "../../../model/logs";
import { type ClusterEvent, type Resource, refOf } from "../../../model/resources";
import { MINUTE, type Micros } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { tellingWords } from "../../errors";
import { type Condition, conditionEvidence } from "../../facts";
import { type Cluster, nodeRef } from "./cluster";
import type { Observation } from "./signal";

/** A repeated event keeps two times. Occurrences further apart than this were separate troubles. */
const SPARSE_REPEATS = 30 * MINUTE;

export function fromLogRun({ first, lastTime, count }: LogRun): Observation {
  const observation = fromLogLine(first);
  observation.end = lastTime;
  observation.count = count;
  return observation;
}

export function fromLogLine(line: LogRecord): Observation {
  const { source } = line;
  const { node, namespace, pod } = source;
  const speaker: ObjectRef | null = pod ? { kind: "Pod", namespace, name: pod } : node ? nodeRef(node) : null;
  return {
    channel: "log",
    text: line.message,
    reason: null,
    speaker,
    node,
    start: line.time,
    end: line.time,
    count: 1,
    ongoing: source.historic ? false : undefined,
    source,
    evidence: (words) => logEvidence(line, words),
  };
}

export function fromEvent(event: ClusterEvent, cluster: Cluster): Observation[] {
  const { object, first, last, count } = event;
  const node = object?.kind === "Node" ? object.name : (cluster.resource(object)?.node ?? event.node);
  const observation: Observation = {
    channel: "event",
    text: event.message,
    reason: event.reason,
    speaker: object?.kind === "Node" ? nodeRef(cluster.nodeName(object.name) ?? object.name) : object,
    node: cluster.nodeName(node),
    start: first ?? last,
    end: last ?? first,
    count,
    // A pasted warning has only an age, and nothing to count it from. Its object's state may still end it.
    ongoing: event.historic ? false : (cluster.now === null && event.type === "Warning") || undefined,
    evidence: (words) => evidenceAt(event.origin, [], words ?? tellingWords(event.message)),
  };
  if (first === null || last === null || (last - first) / Math.max(1, count - 1) < SPARSE_REPEATS) return [observation];
  return [
    { ...observation, end: first, count: 1 },
    { ...observation, start: last, count: Math.max(1, count - 1) },
  ];
}

/** Operators join their controllers' messages with newlines, and each may be about another node or pod. */
export function fromCondition(resource: Resource, condition: Condition): Observation[] {
  const node = resource.kind === "Node" ? resource.name : resource.node;
  return messageLines(condition.message).map((text) => ({
    ...statusOf(refOf(resource), node, condition.since, null),
    text,
    reason: condition.reason,
    evidence: (words) => conditionEvidence(resource, condition, words ?? tellingWords(text)),
  }));
}

/** The fields of something that an object says of itself. Without an end, it still says so. */
export function statusOf(
  speaker: ObjectRef,
  node: string | null,
  start: Micros | null,
  end: Micros | null,
): Omit<Observation, "text" | "evidence"> {
  return { channel: "status", reason: null, speaker, node, start, end, count: 1, ongoing: end === null };
}

export function messageLines(message: string): string[] {
  return message.split("\n", 100);
}
