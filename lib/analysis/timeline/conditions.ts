import type { ObjectRef } from "../../model/contract";
import type { Resource } from "../../model/resources";
import { SECOND } from "../../model/time";
import type { Tone } from "../../model/timeline";
import { conditionEvidence, conditionsOf, type OperatorTransition } from "../facts";
import { type Draft, groupBy, sentence } from "./draft";

/** A condition of any object taking a status. */
export type Change = Omit<OperatorTransition, "operator">;

/** The tones of a condition's True and False. */
export type ConditionTones = Readonly<Record<string, readonly [whenTrue: Tone, whenFalse: Tone]>>;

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

/** Each status lasts until the next known change. `tones` names the types to draw, in their order. */
export function* conditionIntervals(
  object: ObjectRef,
  changes: readonly Change[],
  tones: ConditionTones,
): Generator<Draft> {
  const node = object.kind === "Node" ? object.name : null;
  const byType = groupBy(changes, (change) => change.type);
  for (const [type, pair] of Object.entries(tones)) {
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
        tone: toneOf(object, change.status, pair),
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

/** A node that stops reporting is Ready=Unknown, which is as bad as False; an unknown fault is no fault. */
function toneOf({ kind }: ObjectRef, status: string, [whenTrue, whenFalse]: readonly [Tone, Tone]): Tone {
  if (status === "True") return whenTrue;
  if (status === "False") return whenFalse;
  if (whenTrue !== "good") return "quiet";
  return kind === "Node" ? whenFalse : "neutral";
}
