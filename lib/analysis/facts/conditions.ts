import type { Evidence } from "../../model/contract";
import { type JsonPath, listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { type Micros, parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { tellingWords } from "../errors";

export interface Condition {
  type: string;
  /** "True", "False" or "Unknown". */
  status: string;
  reason: string | null;
  message: string;
  /** The last change of `status` only: the reason and message may be much newer. */
  since: Micros | null;
  field: JsonPath;
}

function toCondition(item: unknown, position: number): Condition | null {
  const type = textAt(item, "type");
  if (type === null) return null;
  const status = textAt(item, "status") ?? "Unknown";
  return {
    type,
    // An edited file may have lost the quotes, and then holds a boolean.
    status: status.charAt(0).toUpperCase() + status.slice(1),
    reason: textAt(item, "reason"),
    message: textAt(item, "message") ?? "",
    since: parseTime(textAt(item, "lastTransitionTime")),
    field: ["status", "conditions", position],
  };
}

export function conditionsOf(resource: Resource): Condition[] {
  return listAt(resource.body, "status", "conditions").flatMap((item, position) => toCondition(item, position) ?? []);
}

export function conditionOf(resource: Resource, type: string): Condition | null {
  const items = listAt(resource.body, "status", "conditions");
  const position = items.findIndex((item) => textAt(item, "type") === type);
  return toCondition(items[position], position);
}

/** The line of the condition's message that holds the words, or else its cause; without a message, its reason or type. */
export function conditionEvidence(resource: Resource, condition: Condition, words?: string | RegExp): Evidence {
  const part = condition.message ? "message" : condition.reason ? "reason" : "type";
  return evidenceAt(resource.origin, [...condition.field, part], words ?? tellingWords(condition.message));
}
