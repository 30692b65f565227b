import { type JsonPath, textAt } from "../../model/json";
import { type Resource, refOf } from "../../model/resources";
import { type Micros, parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { standingOf } from "../health";
import type { Fact, Health } from "./profile";
import { brief, NO_STATUS } from "./wording";

export function factAt(resource: Resource, field: JsonPath, value: string): Fact {
  return { value, object: refOf(resource), evidence: [evidenceAt(resource.origin, field)], time: null };
}

export function textFact(resource: Resource, field: JsonPath): Fact | null {
  const value = textAt(resource.body, ...field);
  return value === null ? null : factAt(resource, field, value);
}

export function healthFact(resource: Resource, now: Micros | null): Health {
  const { health, state, since, message, evidence } = standingOf(resource, now);
  return {
    value: health === "unknown" ? NO_STATUS : state,
    severity: health === "ok" ? null : health === "unknown" ? "info" : health,
    message: health === "ok" ? "" : brief(message),
    object: refOf(resource),
    evidence: [evidence ?? evidenceAt(resource.origin)],
    time: parseTime(since),
  };
}
