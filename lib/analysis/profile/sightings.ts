import type { Severity } from "../../model/contract";
import { type JsonPath, textAt } from "../../model/json";
import { type Resource, refOf } from "../../model/resources";
import { evidenceAt } from "../../parse/locate";
import { type Condition, conditionEvidence, conditionsOf } from "../facts";
import type { Fact, Health } from "./profile";
import { brief, NO_STATUS } from "./wording";

export function factAt(resource: Resource, field: JsonPath, value: string): Fact {
  return { value, object: refOf(resource), evidence: [evidenceAt(resource.origin, field)], time: null };
}

export function textFact(resource: Resource, field: JsonPath): Fact | null {
  const value = textAt(resource.body, ...field);
  return value === null ? null : factAt(resource, field, value);
}

/** A condition's status that means trouble, and what to call it. */
export type Symptom = readonly [type: string, status: string, word: string, severity: Severity];

/** The state that an object's conditions give. Symptoms come worst first; `well` names the condition that says all is well. */
export function healthOf(resource: Resource, symptoms: readonly Symptom[], well: string): Health {
  const conditions = conditionsOf(resource);
  const found = symptoms.flatMap(([type, status, word, severity]) => {
    const condition = conditions.find((candidate) => candidate.type === type && candidate.status === status);
    return condition ? { condition, word, severity } : [];
  });
  const shown = (value: string, severity: Severity | null, telling: Condition[]): Health => ({
    value,
    severity,
    message: severity ? brief(telling[0]?.message || telling[0]?.reason || "") : "",
    object: refOf(resource),
    evidence: telling.length
      ? telling.map((condition) => conditionEvidence(resource, condition))
      : [evidenceAt(resource.origin, ["metadata", "name"])],
    time: telling[0]?.since ?? null,
  });
  if (found[0]) {
    const words = new Set(found.map(({ word }) => word));
    return shown(
      [...words].join(", "),
      found[0].severity,
      found.map(({ condition }) => condition),
    );
  }
  const good = conditions.find(({ type, status }) => type === well && status === "True");
  return good ? shown(well, null, [good]) : shown(NO_STATUS, "info", []);
}
