import { groupBy } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import type { Resource } from "../../model/resources";
import { SECOND } from "../../model/time";
import type { Tone } from "../../model/timeline";
import { conditionEvidence, conditionsOf, type OperatorTransition } from "../facts";
import { conditionLevel, type Health } from "../health";
import { type Draft, sentence } from "./draft";

/** A condition of any object taking a status. */
export type Change = Omit<OperatorTransition, "operator">;

/** An event is written a moment apart from the condition that it reports. */
const REPORT_LAG = 5 * SECOND;

export function changesOf(resource: Resource): Change[] {
  return conditionsOf(resource).flatMap((condition) =>
    condition.since === null
      ? []
      : {
          ...condition,
          time: condition.since,
          current: !resource.historic,
          evidence: conditionEvidence(resource, condition),
        },
  );
}

/** Each status lasts until the next known change. `types` are drawn in order; the first is the one that says all is well. */
export function* conditionIntervals(
  object: ObjectRef,
  changes: readonly Change[],
  types: readonly string[],
): Generator<Draft> {
  const node = object.kind === "Node" ? object.name : null;
  const byType = groupBy(changes, (change) => change.type);
  for (const type of types) {
    const series = distinct(byType.get(type) ?? []);
    for (const [position, change] of series.entries()) {
      const next = series[position + 1];
      // The same status twice means a change between them that nothing recorded, so the first one's end is unknown.
      const endKnown = next ? next.status !== change.status : change.current;
      const summary = sentence(`${object.name} ${type}=${change.status}`, change.reason, change.message);
      yield {
        object,
        node,
        track: type,
        label: labelOf(type, change.status),
        tone: toneOf(object, change, type === types[0]),
        start: change.time,
        end: endKnown ? (next?.time ?? null) : change.time,
        summary: endKnown ? summary : `${summary} (How long this lasted is not recorded.)`,
        evidence: [change.evidence],
        key: change.status,
      };
    }
  }
}

function distinct(changes: readonly Change[]): Change[] {
  const current = changes.find((change) => change.current);
  const kept: Change[] = [];
  for (const change of changes.toSorted((a, b) => a.time - b.time)) {
    if (change.current || (current && change.time > current.time)) continue;
    if (kept.at(-1)?.status !== change.status) kept.push(change);
  }
  if (!current) return kept;
  const last = kept.at(-1);
  if (last?.status === current.status && current.time - last.time <= REPORT_LAG) kept.pop();
  return [...kept, current];
}

function labelOf(type: string, status: string): string {
  if (status === "True") return type;
  return status === "False" ? `Not ${type}` : `${type} unknown`;
}

function toneOf({ kind }: ObjectRef, { type, status, reason }: Change, saysWell: boolean): Tone {
  const level = conditionLevel({ group: "", kind }, type, status, reason);
  return level ? toneOfLevel(level) : saysWell && status === "True" ? "good" : "quiet";
}

export function toneOfLevel(level: Health["level"]): Tone {
  return level === "critical" || level === "warning" ? level : "busy";
}
