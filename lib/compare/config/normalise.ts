import { unescape as percentDecoded } from "node:querystring";
import type { NameMasker } from "../../analysis/profile/names";
import { byText } from "../../model/collections";
import { isObject, type Json, type JsonObject, textAt } from "../../model/json";
import { maskDecoded } from "../../parse/secrets";

/** Bookkeeping of the API server, at any depth. */
const BOOKKEEPING = new Set([
  "uid",
  "resourceVersion",
  "selfLink",
  "managedFields",
  "generation",
  "observedGeneration",
  "lastGeneration",
  "templateGeneration",
  "creationTimestamp",
  "generateName",
  "containerID",
]);
/** Labels and annotations that controllers stamp, and that repeat or count what the object says anyway. */
const STAMPS =
  /last-applied(?:-configuration)?$|^console\.openshift\.io\/.{1,60}-version$|[-./](?:hash|checksum|revision|generation|resource-?[vV]ersion)$|^revision$|\/dep-|rvs-hash|\/created-by$|serving-cert-signed-by$|certificate-(?:issuer|not-before|not-after)$|\/leader$|\/sa\.scc\.|\/config\.seen$/;
const STAMPED = new Set(["labels", "annotations", "matchLabels"]);
/** Lists whose order means nothing, and the field that names their items. */
const UNORDERED = new Map([
  ["conditions", "type"],
  ["containerStatuses", "name"],
  ["versions", "name"],
  ["relatedObjects", "name"],
  ["generations", "name"],
]);

/** OpenShift gives each namespace its own range of user ids, and its own SELinux categories. */
const ALLOCATED_IDS = new Set(["runAsUser", "fsGroup", "supplementalGroups"]);
const FIRST_NAMESPACE_ID = 1_000_000_000;

const TIME = /\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d(?: UTC)?)?/g;
// "-----BEGIN CERTIFICATE" and "-----BEGIN RSA PUBLIC KEY" in base64.
const ENCODED_PEM = /LS0tLS1CRUdJTiB(?:DRVJUSUZJQ0FUR|SU0EgUFVCTElDIEtFW|QVUJMSUMgS0VZ)[A-Za-z0-9+/=]*/g;
// As written, with escaped newlines, or URL-encoded. A body holds no dash, so no match can run past the next marker.
const PEM =
  /-----BEGIN(?: |%20)(?:CERTIFICATE|(?:RSA(?: |%20))?PUBLIC(?: |%20)KEY)[^-]{0,12}-----[^-]*-----END[^-]{1,32}-----/g;
const REVISION = /(revisions?=|(?:etcd|apiserver|manager|scheduler)-pod-|^audit-)\d[\d,]{0,200}/g;
const MEMBER_ID = /^[0-9a-f]{15,16}$/;
const CERTIFICATE = "<certificate>";
const CERTIFICATE_RUN = /<certificate>(?:(?:\n|\\n|%0A){0,4}(?:# [^\n]{0,200}\n)?<certificate>){1,1000}/g;

/** An object without what every cluster has differently, with its keys in order. */
export function normalise(object: JsonObject, masker: NameMasker): JsonObject {
  const visit = (value: Json | undefined, key: string, observed: boolean): Json => {
    if (typeof value === "string") {
      const embedded = embeddedObject(value);
      return embedded ? visit(embedded, key, observed) : normaliseText(value, masker, observed);
    }
    if (typeof value === "number" && value >= FIRST_NAMESPACE_ID && ALLOCATED_IDS.has(key)) return "<namespace's>";
    if (Array.isArray(value)) {
      const items = value.filter((item) => !isStampedItem(item, key)).map((item) => visit(item, key, observed));
      const field = UNORDERED.get(key);
      return field ? items.sort((a, b) => byText(textAt(a, field) ?? "", textAt(b, field) ?? "")) : items;
    }
    if (!isObject(value)) return value ?? null;
    const entries: [string, Json][] = [];
    const taken = new Map<string, number>();
    for (const [name, child] of Object.entries(value)) {
      if (child === null || isNoise(name, key, observed)) continue;
      const normalised =
        generatedValue(child, name, key, masker) ??
        visit(child, name, observed || name === "status" || name.startsWith("clusterIP"));
      if ((STAMPED.has(name) || name === "imagePullSecrets") && Object.keys(normalised ?? {}).length === 0) continue;
      // Keys that name two nodes of one role must both survive.
      const masked = MEMBER_ID.test(name)
        ? "<member>"
        : key === "data" || /[\d.]/.test(name)
          ? masker.text(name, true)
          : name;
      const earlier = taken.get(masked) ?? 0;
      taken.set(masked, earlier + 1);
      entries.push([earlier ? `${masked} (${earlier + 1})` : masked, normalised]);
    }
    return Object.fromEntries(entries.sort(([a], [b]) => byText(a, b)));
  };
  // An item of a list may leave out its type, which the pairing has settled anyway.
  const { apiVersion: _version, kind: _kind, ...content } = object;
  return visit(content, "", false) as JsonObject;
}

/** Operators keep whole configuration files as one line of JSON, in which no difference could be seen. */
function embeddedObject(text: string): JsonObject | null {
  if (!text.startsWith('{"')) return null;
  try {
    return JSON.parse(text) as JsonObject;
  } catch {
    // It only looks like JSON, or a masked secret broke it: it is compared as text.
    return null;
  }
}

/** An item that a controller added to a list, and that differs with every rollout. */
function isStampedItem(item: Json, list: string): boolean {
  if (list === "matchExpressions") return STAMPS.test(textAt(item, "key") ?? "");
  if (list === "matchFields") return textAt(item, "key") === "metadata.name";
  if (list === "imagePullSecrets") return /-dockercfg-\w{5}$/.test(textAt(item, "name") ?? "");
  return list === "env" && textAt(item, "name") === "STATIC_POD_VERSION";
}

/** The placeholder form of a field that a controller filled in; null for any other field. */
function generatedValue(value: Json | undefined, name: string, parent: string, masker: NameMasker): string | null {
  if (typeof value !== "string") return null;
  // Where the scheduler put a pod is no setting.
  if (name === "nodeName" && parent === "spec") return "<node>";
  // A checksum of another object, kept so that its change restarts a pod.
  if (parent === "data" && /\.(?:configmap|secret)$/.test(name)) return "<hash>";
  if (name === "level" && parent === "seLinuxOptions" && /^s0:c\d+,c\d+$/.test(value)) return "<namespace's>";
  const isName = name === "secretName" || (name === "name" && (parent === "metadata" || parent === "ownerReferences"));
  return isName
    ? masker.name(value).replace(/^(installer|revision-pruner|revision-status)-\d+/, "$1-<revision>")
    : null;
}

const BOOKKEEPING_PLACES = new Set(["metadata", "ownerReferences", "claimRef", "targetRef"]);

/** Elsewhere a key such as "uid" is somebody's setting: in a ConfigMap's data, say. */
function isNoise(name: string, parent: string, observed: boolean): boolean {
  if (STAMPED.has(parent)) return STAMPS.test(name);
  return BOOKKEEPING.has(name) && (observed || BOOKKEEPING_PLACES.has(parent));
}

/** A file in a MachineConfig is one URL-encoded line. */
function decoded(text: string): string {
  const prefix = /^data:[\w/=;-]{0,40},/.exec(text)?.[0];
  return prefix && !prefix.includes("base64")
    ? `${prefix}\n${maskDecoded(percentDecoded(text.slice(prefix.length)))}`
    : text;
}

function normaliseText(given: string, masker: NameMasker, observed: boolean): string {
  const text = decoded(given).replace(REVISION, "$1<revision>");
  const plain =
    text.length < 64
      ? text
      : text.replace(ENCODED_PEM, CERTIFICATE).replace(PEM, CERTIFICATE).replace(CERTIFICATE_RUN, "<certificates>");
  return masker.text(plain.replace(TIME, "<time>"), observed);
}
