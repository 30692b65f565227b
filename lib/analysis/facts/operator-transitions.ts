import type { Evidence } from "../../model/contract";
import type { ClusterEvent, Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { type Micros, SECOND } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { conditionEvidence, conditionsOf } from "./conditions";

export interface OperatorTransition {
  operator: string;
  /** "Available", "Progressing", "Degraded", "Upgradeable", or the old "Failing". */
  type: string;
  status: string;
  time: Micros;
  reason: string | null;
  message: string;
  /** The condition as the final state has it. Always the last of its operator and type. */
  current: boolean;
  evidence: Evidence;
}

const SUBJECT = /^(?:\(combined from similar events\): )?Status for (?:cluster)?operator[/ ]([\w.-]+) changed: /;
// A quoted message escapes its own quotes, so `("` cannot occur inside one.
const CHANGE = /(?:^|,)([A-Z][A-Za-z]{1,40}) (?:changed from \w{1,7} to|set to) (True|False|Unknown) \("/g;
/** An event is written a moment after the condition that it reports. */
const EVENT_LAG = 5 * SECOND;

/** Every known change of an operator condition's status, in time order: from events, older snapshots and the object. */
export function operatorTransitions(snapshot: Snapshot): OperatorTransition[] {
  const isOperator = (resource: Resource): boolean =>
    resource.kind === "ClusterOperator" && resource.group === "config.openshift.io";
  const all = [
    ...snapshot.events.flatMap(fromEvent),
    ...snapshot.history.filter(isOperator).flatMap((operator) => fromObject(operator, false)),
    ...snapshot.ofKind("config.openshift.io", "ClusterOperator").flatMap((operator) => fromObject(operator, true)),
  ].sort((a, b) => a.time - b.time);

  const series = new Map<string, OperatorTransition[]>();
  for (const transition of all) {
    const key = `${transition.operator}/${transition.type}`;
    const list = series.get(key);
    if (list) list.push(transition);
    else series.set(key, [transition]);
  }
  return [...series.values()].flatMap(withoutRepeats).sort((a, b) => a.time - b.time);
}

function withoutRepeats(series: OperatorTransition[]): OperatorTransition[] {
  const current = series.find((transition) => transition.current);
  const kept: OperatorTransition[] = [];
  for (const transition of series) {
    // The object has the last word: nothing changed after its transition.
    if (current && (transition === current || transition.time > current.time)) continue;
    if (kept.at(-1)?.status !== transition.status) kept.push(transition);
  }
  if (!current) return kept;
  const last = kept.at(-1);
  if (last?.status === current.status && current.time - last.time <= EVENT_LAG) kept.pop();
  return [...kept, current];
}

function fromObject(operator: Resource, current: boolean): OperatorTransition[] {
  return conditionsOf(operator).flatMap((condition) => {
    const { type, status, reason, message, since } = condition;
    if (since === null) return [];
    const evidence = conditionEvidence(operator, condition);
    return { operator: operator.name, type, status, time: since, reason, message, current, evidence };
  });
}

function fromEvent(event: ClusterEvent): OperatorTransition[] {
  const subject = event.reason === "OperatorStatusChanged" ? SUBJECT.exec(event.message) : null;
  if (!subject) return [];
  // A combined event's first time belongs to another message.
  const times = new Set(event.message.startsWith("(") ? [event.last] : [event.first, event.last]);
  const changes = event.message.slice(subject[0].length);
  const transitions: OperatorTransition[] = [];
  for (const change of changes.matchAll(CHANGE)) {
    const [type, status] = [change[1] as string, change[2] as string];
    const message = readQuoted(changes, change.index + change[0].length);
    const evidence = evidenceAt(event.origin, undefined, type);
    for (const time of times) {
      if (time === null) continue;
      const operator = subject[1] as string;
      transitions.push({ operator, type, status, time, reason: null, message, current: false, evidence });
    }
  }
  return transitions;
}

/** The text of a Go `%q` string whose opening quote lies just before `start`. */
function readQuoted(text: string, start: number): string {
  let end = start;
  while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
  return text.slice(start, end).replace(/\\([n"\\])/g, (_, escaped: string) => (escaped === "n" ? "\n" : escaped));
}
