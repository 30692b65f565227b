import type { Standing } from "../../model/overview";
import type { Resource } from "../../model/resources";
import { formatTimeOrNull, type Micros } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { conditionEvidence, conditionOf } from "../facts/conditions";
import type { Ailment } from "./ailment";
import { healthOf } from "./health-of";

const LONGEST_MESSAGE = 1000;
/** What `oc get` and the console call these states. Any other true condition goes by its type. */
const WORDS = new Map([
  ["Available=False", "Unavailable"],
  ["Available=Unknown", "Availability unknown"],
  ["Ready=False", "NotReady"],
  ["Ready=Unknown", "NotReady"],
  ["NodeDegraded=True", "Degraded"],
  ["RenderDegraded=True", "Degraded"],
]);
const GOOD_NEWS = ["Ready", "Available", "Updated"];

export function clipMessage(message: string): string {
  return message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message;
}

function wordOf({ state }: Ailment): string {
  return WORDS.get(state) ?? state.replace(/=True$|^phase /, "");
}

/** An object's health in a few words, with the line that shows it. */
export function standingOf(resource: Resource, now: Micros | null): Standing {
  const { name } = resource;
  const { level, ailments } = healthOf(resource, now);
  const good = GOOD_NEWS.map((type) => conditionOf(resource, type)).find((condition) => condition?.status === "True");
  const [worst] = ailments;
  if (!worst) {
    return {
      name,
      health: level === "well" ? "ok" : "unknown",
      state: good?.type ?? (level === "well" ? "No fault" : "No status"),
      since: formatTimeOrNull(good?.since),
      message: clipMessage(good?.message ?? ""),
      evidence: good ? conditionEvidence(resource, good) : null,
    };
  }
  const onlyChosen = good && ailments.every(({ level, passing }) => level === "info" && !passing);
  return {
    name,
    health: worst.level,
    state: [...new Set([...(onlyChosen ? [good.type] : []), ...ailments.map(wordOf)])].slice(0, 4).join(", "),
    since: formatTimeOrNull(worst.since),
    message: clipMessage(worst.message || (ailments.find(({ message }) => message)?.message ?? "")),
    evidence: evidenceAt(resource.origin, worst.field),
  };
}
