import { isObject, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { MINUTE, type Micros } from "../../model/time";
import type { Ailment, Health, Level } from "./ailment";
import { conditionAilments } from "./conditions";
import {
  deletionAilments,
  errorAilments,
  generationAilments,
  pauseAilments,
  replicaAilments,
  stateAilments,
} from "./fields";
import { kindAilments } from "./kinds";
import { podAilments } from "./pods";

/** A passing state that is younger than this is no fault yet. */
const SETTLING = 2 * MINUTE;
const LEVELS: readonly Level[] = ["critical", "warning", "info"];
const READERS = [
  errorAilments,
  conditionAilments,
  stateAilments,
  replicaAilments,
  kindAilments,
  generationAilments,
  pauseAilments,
];

/** The namespaces that `oc adm must-gather` and `oc debug` make for their own pods. */
export function isCollectorNamespace(namespace: string | null): boolean {
  return namespace !== null && /^openshift-(?:must-gather|debug)-/.test(namespace);
}

/** The collector's own objects, caught as they start or stop, and OLM's copies of a CSV, which repeat their original. */
function isBystander({ kind, name, namespace, labels, body }: Resource): boolean {
  if (isCollectorNamespace(kind === "Namespace" ? name : namespace)) return true;
  if (kind === "Pod") return labels.app === "must-gather" || "debug.openshift.io/managed-by" in labels;
  return kind === "ClusterServiceVersion" && isCopiedCsv({ labels, body });
}

export function isCopiedCsv({ labels, body }: Pick<Resource, "labels" | "body">): boolean {
  return "olm.copiedFrom" in labels || textAt(body, "status", "reason") === "Copied";
}

/**
 * How well an object of any kind is, by what it says of itself. Given the time of collection, a passing state that
 * has only just begun is mere information; one of unknown age is not.
 */
export function healthOf(resource: Resource, now: Micros | null = null): Health {
  const isPod = resource.kind === "Pod" && resource.group === "";
  const own = isPod ? podAilments(resource, now) : READERS.flatMap((read) => read(resource));
  const deletion = deletionAilments(resource);
  const found = [...deletion, ...own.filter(({ state }) => deletion.length === 0 || state !== "phase Terminating")];
  if (found.length === 0) {
    const { status } = resource.body;
    return { level: (isObject(status) ? Object.keys(status).length > 0 : status) ? "well" : "unknown", ailments: [] };
  }
  const harmless = isBystander(resource);
  const isYoung = ({ passing, since }: Ailment): boolean =>
    passing && now !== null && now - (since ?? resource.created ?? 0) < SETTLING;
  const ailments = found
    .map((one): Ailment => (harmless || isYoung(one) ? { ...one, level: "info" } : one))
    .sort(
      (a, b) =>
        LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
        Number(a.passing) - Number(b.passing) ||
        Number(a.message === "") - Number(b.message === ""),
    );
  return { level: ailments[0]?.level ?? "well", ailments };
}

export function isUnwell({ level }: Pick<Health, "level">): boolean {
  return level === "critical" || level === "warning";
}
