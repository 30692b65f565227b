import type { ObjectRef } from "../model/contract";
import { objectAt, textAt, valueAt } from "../model/json";
import { type Micros, parseTime } from "../model/time";

/** A stretch of time that openshift-tests' monitor recorded during a CI job. */
export type CiInterval = {
  level: string;
  /** The monitor's name for the kind of interval: "Disruption", "NodeState". */
  source: string;
  object: { [Key in keyof ObjectRef]: ObjectRef[Key] };
  node: string | null;
  /** The test, container or connection, where the object alone does not say. */
  detail: string | null;
  reason: string | null;
  message: string;
  from: Micros;
  to: Micros;
};

/** A locator's keys that name an object, the most telling first. */
const KINDS: readonly (readonly [key: string, kind: string])[] = [
  ["backend-disruption-name", "Disruption"],
  ["disruption", "Disruption"],
  ["alert", "Alert"],
  ["pod", "Pod"],
  ["clusteroperator", "ClusterOperator"],
  ["clusterversion", "ClusterVersion"],
  ["deployment", "Deployment"],
  ["daemonset", "DaemonSet"],
  ["node", "Node"],
];
const NAMESPACED = new Set(["Pod", "Deployment", "DaemonSet"]);
const LONGEST_MESSAGE = 1000;

/** Null for what is no interval, and for the routine ones that CI's own charts leave out. */
export function readCiInterval(item: unknown): CiInterval | null {
  const [from, to] = [parseTime(textAt(item, "from")), parseTime(textAt(item, "to"))];
  const [level, source] = [textAt(item, "level"), textAt(item, "source") ?? textAt(item, "tempSource")];
  if (from === null || from <= 0 || level === null) return null;
  // Before 4.15 nothing was marked for display, and locators and messages were strings of `key/value` words.
  const isCharted = valueAt(item, "display") === true || (textAt(item, "locator") !== null && (to ?? 0) > from);
  if (level === "Info" && !isCharted) return null;
  const keys = objectAt(item, "locator", "keys") ?? {};
  const key = (name: string): string | null => textAt(keys, name) ?? word(textAt(item, "locator"), name);
  const [named, kind] = KINDS.find(([name]) => key(name) !== null) ?? [];
  const test = key("e2e-test");
  const message = textAt(item, "message", "humanMessage") ?? textAt(item, "message") ?? "";
  return {
    level,
    source: source ?? kind ?? "Monitor",
    object:
      named && kind
        ? { kind, namespace: NAMESPACED.has(kind) ? (key("namespace") ?? key("ns")) : null, name: key(named) ?? "" }
        : { kind: "CIJob", namespace: null, name: test === null ? (source ?? "Monitor") : "Tests" },
    node: key("node"),
    detail: test ?? key("container") ?? key("connection"),
    reason: textAt(item, "message", "reason") || word(message, "reason"),
    message: message.slice(0, LONGEST_MESSAGE),
    from,
    to: Math.max(from, to ?? from),
  };
}

function word(text: string | null, key: string): string | null {
  const match = text?.includes(`${key}/`) ? new RegExp(`(?:^| )${key}/(?:"(.*)"|(\\S+))`).exec(text) : null;
  return match?.[1] ?? match?.[2] ?? null;
}
