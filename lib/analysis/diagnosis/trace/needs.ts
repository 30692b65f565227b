// Follows an unwell object to what it needs, what it owns and what its message names.

import type { Evidence, ObjectRef } from "../../../model/contract";
import { listAt, objectAt, textAt } from "../../../model/json";
import { parseQuantity } from "../../../model/quantity";
import { type Resource, refKey, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { pluralOf } from "../../changes";
import { kindNamed } from "../../errors/admission-errors";
import { containersOf, isNetworkPod } from "../../facts";
import { serviceNamed } from "../../graph/graph";
import { type Need, needsOf, refTo } from "../../graph/needs";
import type { Signal } from "../signals/signal";
import { listed, nameOf } from "../signals/wording";
import { type Flaw, missingObject } from "./flaw";
import { type Inquiry, type Lead, leadsTo, type Tracer } from "./inquiry";
import { nearest } from "./nearest";

/** Collectors fetch only some objects of other kinds, so one that is absent may well exist. */
const LISTED_WHOLE = new Set([
  "ConfigMap",
  "Secret",
  "PersistentVolumeClaim",
  "Service",
  "StorageClass",
  "CatalogSource",
]);

/** An error that names what is missing is proof of it, collected or not. */
export const traceNamedObject: Tracer = (signal, inquiry) => {
  const { kind, name, namespace, key, host = "" } = signal.error?.fields ?? {};
  const id = signal.error?.kind?.id;
  if (id !== "missing-object" && id !== "missing-key") return [];
  const user = inquiry.graph.get(signal.object);
  const need = (user ? needsOf(user) : []).find((one) => (name ? one.to.name === name : one.key === key));
  const called = kind && kindNamed(kind) === "Service" ? serviceNamed(host, null)?.namespace : null;
  const logged = signal.tags.has("lasting-error");
  // A controller asks for objects in any namespace; a status is about the object's own.
  const space =
    namespace ??
    called ??
    /namespace "([\w-]+)"/.exec(signal.message)?.[1] ??
    (logged ? null : signal.object?.namespace);
  const object = need?.to ?? (kind && name && (space || !logged) ? refTo(kindNamed(kind), space ?? null, name) : null);
  if (!object || (id === "missing-object" && inquiry.graph.get(object))) return [];
  const evidence = [...signal.evidence().slice(0, 1), ...(user && need ? [evidenceAt(user.origin, need.field)] : [])];
  const cause = inquiry.found({ ...absence(object, key ?? null, evidence, inquiry), passing: logged });
  return leadsTo([cause], logged ? "medium" : "high", `its error names ${nameOf(object)}`);
};

export const traceNeeds: Tracer = (signal, inquiry) => {
  const resource = inquiry.graph.get(signal.object);
  if (!resource || !inquiry.troublesOf(resource).includes(signal)) return [];
  const owned = inquiry.graph.owned(resource).flatMap((part) =>
    leadsTo(
      inquiry.troublesOf(part).filter(({ lingers }) => !lingers || resource.kind !== "Node"),
      "high",
      `${nameOf(part)} belongs to ${nameOf(resource)}`,
    ),
  );
  // A node owns its static pods, and a workload's template is judged by its pods.
  if (resource.kind === "Node") return needsOf(resource).flatMap((need) => follow(need, resource, signal, inquiry));
  if (signal.tags.has("workload-failure")) return owned;
  const served = serversOf(resource, inquiry).flatMap((server) =>
    leadsTo(inquiry.troublesOf(server), "medium", `${nameOf(server)} serves it`),
  );
  return [
    ...needsOf(resource).flatMap((need) => follow(need, resource, signal, inquiry)),
    ...owned,
    ...served,
    ...mentioned(signal, resource, inquiry),
  ];
};

/** What an object needs and does not name: it is the other that names it. */
function serversOf({ kind, name, namespace }: Resource, { graph }: Inquiry): readonly Resource[] {
  if (kind === "HostedCluster")
    return ["Deployment", "StatefulSet"].flatMap((part) => graph.all(part, `${namespace}-${name}`));
  if (kind === "Machine")
    return graph
      .all("BareMetalHost", namespace)
      .filter(({ body }) => textAt(body, "spec", "consumerRef", "name") === name);
  return graph
    .all("InstallPlan", namespace)
    .filter(({ body }) => listAt(body, "spec", "clusterServiceVersionNames").includes(name));
}

function follow(need: Need, user: Resource, signal: Signal, inquiry: Inquiry): Lead[] {
  const { to, role, key, optional } = need;
  const why = `it ${role} ${nameOf(to)}`;
  if (to.kind === "Node")
    return leadsTo(
      inquiry.troublesOf(to).filter((down) => holdsBack(down, signal)),
      "high",
      why,
    );
  // A pod that has started has all that it needs, and the scheduler says when a claim holds one back.
  if (optional || (user.kind === "Pod" && !signal.tags.has("pod-waiting"))) return [];
  const needed = inquiry.graph.get(to);
  if (needed && !lacksKey(needed, key))
    return leadsTo(inquiry.troublesOf(to), user.kind === "Node" ? "medium" : "high", why);
  // Without a class, a claim still binds to a volume of that class's name; and an error knows better than a guess.
  const provable =
    needed ||
    (LISTED_WHOLE.has(to.kind) && to.kind !== "StorageClass" && inquiry.graph.isCollected(to.kind, to.namespace));
  if (!provable || signal.error?.kind) return [];
  return leadsTo(
    [inquiry.found(absence(to, needed && key, [evidenceAt(user.origin, need.field)], inquiry))],
    "medium",
    why,
  );
}

function holdsBack(node: Signal, pod: Signal): boolean {
  if (pod.start !== null && node.start !== null && pod.start < node.start - 2 * MINUTE && !pod.tags.has("pod-waiting"))
    return false;
  // A kubelet that still reports is not ready because of its network pod, not the other way round.
  if (!node.details.silent && isNetworkPod(pod.object)) return false;
  return (
    ["pod-waiting", "pod-unready", "pod-stuck-terminating"].some((tag) => pod.tags.has(tag)) &&
    pod.error?.kind?.nature !== "answer"
  );
}

function keysOf({ body }: Resource): string[] {
  return ["data", "binaryData", "stringData"].flatMap((part) => Object.keys(objectAt(body, part)));
}

function lacksKey(holder: Resource, key: string | null): boolean {
  return key !== null && keysOf(holder).length > 0 && !keysOf(holder).includes(key);
}

/** Unwell objects that an object's own message names. Only a name that is no plain word can be told from the prose. */
function mentioned(signal: Signal, resource: Resource, inquiry: Inquiry): Lead[] {
  // An init container that runs and runs is waiting for something, which its command names.
  const waits = isInitialising(resource);
  const mayBlame = waits || signal.tags.has("object-unwell");
  if (!mayBlame && !signal.tags.has("operator-failure")) return [];
  const commands = waits
    ? inquiry.settingsOf(resource).filter(({ variable, holder }) => variable === null && holder.kind === "Pod")
    : [];
  const words = new Set(
    [signal.message, ...commands.map(({ value }) => value)].join(" ").match(/[a-z\d]+(?:[.-][a-z\d]+)+/g),
  );
  const isNamed = ({ object }: Signal): boolean =>
    object !== null && object.namespace !== null && words.has(object.name) && !sameObject(object, signal.object);
  return inquiry.signals
    .filter(
      (other) =>
        isNamed(other) &&
        inquiry.troublesOf(other.object).includes(other) &&
        (mayBlame || other.tags.has("object-unwell")),
    )
    .filter(({ object }) => !waits || object?.name !== inquiry.owner(resource).name)
    .flatMap((cause) =>
      leadsTo([cause], "medium", `its ${waits ? "init container" : "message"} names ${nameOf(cause.object)}`),
    );
}

export function isInitialising(pod: Resource): boolean {
  return (
    textAt(pod.body, "status", "phase") === "Pending" &&
    containersOf(pod).some(({ init, current }) => init && current?.running)
  );
}

/** An object, or a key of one, that is asked for and is not there. */
export function absence(object: ObjectRef, key: string | null, evidence: Evidence[], { graph }: Inquiry): Flaw {
  const { kind, name, namespace } = object;
  const holder = graph.get(object);
  const flaw = { rule: missingObject, object, evidence, key: `absent/${refKey(object)}/${key}` };
  if (key !== null) {
    const has = holder && keysOf(holder).length > 0 ? ` (it has ${listed(keysOf(holder), 4)})` : "";
    return {
      ...flaw,
      clause: `${kind} ${name} has no key ${key}${has}`,
      advice: `Add the key ${key} to ${kind} ${name}, or ask for one that it has.`,
    };
  }
  const others = graph.all(kind, namespace).map((other) => other.name);
  const like = kind === "StorageClass" && others.length > 0 ? listed(others, 4) : nearest(name, others);
  const clause = `${kind} ${name} does not exist${namespace ? ` in namespace ${namespace}` : ""}${like ? ` (there is only ${like})` : ""}`;
  const advice = `Create ${kind} ${name}, or correct the name by which it is asked for.`;
  const quota = graph.all("ResourceQuota", namespace).flatMap((one) => limitOn(kind, one) ?? [])[0];
  if (!quota) return { ...flaw, clause, advice };
  return {
    ...flaw,
    clause: `${clause}, and the quota ${quota.resource.name} (${quota.limit}) ${quota.full ? "leaves no room for it" : "may have refused it"}`,
    advice: `Create ${kind} ${name} again. If the quota refuses it, raise the quota or ask for less.`,
    evidence: [...evidence, evidenceAt(quota.resource.origin, ["status", "hard"], quota.limit.split("=")[0])],
    certainty: "medium",
    concerns: [refOf(quota.resource)],
    rival: {
      cause: "It was never created, or was deleted",
      test: "Creating it shows at once whether the quota refuses it.",
    },
  };
}

/** The API refuses an object that is over quota, and leaves no record of that. */
function limitOn(kind: string, resource: Resource): { resource: Resource; limit: string; full: boolean } | null {
  const hard = { ...objectAt(resource.body, "spec", "hard"), ...objectAt(resource.body, "status", "hard") };
  for (const name of Object.keys(hard)) {
    const full =
      (parseQuantity(textAt(resource.body, "status", "used", name)) ?? 0) >= (parseQuantity(textAt(hard, name)) ?? 0);
    const counts = name.replace(/^count\//, "").startsWith(pluralOf(kind));
    const sizes = kind === "PersistentVolumeClaim" && name.endsWith("requests.storage");
    if ((counts && full) || sizes) return { resource, limit: `${name}=${textAt(hard, name)}`, full };
  }
  return null;
}

export function sameObject(a: ObjectRef | null, b: ObjectRef | null): boolean {
  return a !== null && b !== null && refKey(a) === refKey(b);
}
