import { byText, groupBy } from "../../model/collections";
import { stableId } from "../../model/ids";
import { isObject, type JsonObject, objectAt, textAt, valueAt } from "../../model/json";
import type { ClusterEvent, Resource } from "../../model/resources";
import { namesKind } from "../../model/short-names";
import { type Micros, parseTime } from "../../model/time";
import { formatInZone, UTC } from "../../model/zone";
import { isClusterWide, isEvent, isNamespaced, type ObjectType, typeNamed } from "../documents/object-types";
import { toEvent, toResource } from "../documents/records";
import type { ParsedUpload } from "../read/parsed";
import { fillAges, latestTime } from "./ages";
import { completeFromEvents } from "./from-events";
import { adoptByName, countReadyPods } from "./owners";
import type { PrintedObject } from "./records";

/**
 * Adds what captures printed to the upload's objects and events, each once and in its fullest form.
 * Gives the time from which their ages were counted.
 */
export function settlePrinted(parsed: ParsedUpload): Micros | null {
  const { printed, resources, events } = parsed;
  if (printed.length === 0) return null;
  printed.sort((a, b) => byText(a.origin.path, b.origin.path) || a.origin.line - b.origin.line);
  const now = latestTime(parsed);
  const objects = printed.filter(({ type }) => !isEvent(type));
  const printedEvents = printed.filter(({ type }) => isEvent(type));
  fillAges(printed, now);
  completeFromEvents(objects, printedEvents);
  settleTypes(objects, resources);
  settleNamespaces(printed, resources);

  const whole = new Set(
    resources.filter(({ uid, body }) => uid !== null || "status" in body).map((one) => keyOf(one, one)),
  );
  const copies = groupBy(objects, (one) => keyOf(one.type, one));
  const merged = [...copies].flatMap(([key, same]) => (whole.has(key) ? [] : fullest(same)));
  const all = [...resources, ...merged];
  adoptByName(merged, all);
  countReadyPods(merged, all);
  parsed.resources = resources
    .filter((one) => whole.has(keyOf(one, one)) || !copies.has(keyOf(one, one)))
    .concat(merged);
  events.add(distinctEvents(printedEvents), { printed: true });
  if (printed.some(({ ages }) => ages.length > 0)) {
    parsed.assumptions.push(
      now === null
        ? "The pasted output gives only ages, and the upload states no time to count them from: its events keep their order, and have no times."
        : `Ages in the pasted output count back from ${formatInZone(now, UTC)}, the latest time that the upload states. Output that was printed earlier than that appears later than it was.`,
    );
  }
  return now;
}

function keyOf(
  { group, kind }: ObjectType,
  { namespace, name }: { namespace: string | null; name: string | null },
): string {
  return `${group}/${kind}/${namespace ?? ""}/${name}`;
}

/** A command spells a custom kind in lower case, and mostly without its group. */
function settleTypes(objects: readonly PrintedObject[], resources: readonly Resource[]): void {
  const stated = [...resources, ...objects.filter(({ body }) => "kind" in body).map(({ type }) => type)];
  const types = [...new Map(stated.map(({ group, kind }) => [`${group}/${kind}`, { group, kind }])).values()];
  for (const object of objects) {
    if ("kind" in object.body || typeNamed(object.type.kind)) continue;
    object.type =
      types.find(({ group, kind }) => namesKind(object.type.kind, kind) && [group, ""].includes(object.type.group)) ??
      object.type;
  }
}

/** From the same object elsewhere, else from the file's path, else from the only namespace that the upload knows. */
function settleNamespaces(printed: readonly PrintedObject[], resources: readonly Resource[]): void {
  const subjectOf = ({ type, name, body }: PrintedObject): { kind: string; name: string | null } =>
    isEvent(type)
      ? { kind: textAt(body, "involvedObject", "kind") ?? "", name: textAt(body, "involvedObject", "name") }
      : { kind: type.kind, name };
  const placed = [...resources, ...printed.map((one) => ({ ...subjectOf(one), namespace: one.namespace }))].filter(
    ({ namespace }) => namespace !== null,
  );
  const homes = groupBy(placed, ({ kind, name }) => `${kind}/${name}`);
  const namespacesOf = (some: readonly { namespace: string | null }[]): string[] => [
    ...new Set(some.map(({ namespace }) => namespace ?? "")),
  ];
  const all = namespacesOf(placed);
  const only = (some: readonly string[]): string | undefined => (some.length === 1 ? some[0] : undefined);
  for (const one of printed) {
    const { kind, name } = subjectOf(one);
    const type = isEvent(one.type) ? typeNamed(kind) : one.type;
    // A whole description states its namespace if it has one.
    if (one.namespace !== null || one.partial === "described" || (type && isClusterWide(type))) continue;
    const inPath = all.filter((namespace) => `/${one.origin.path.replace(/[_.]/g, "/")}/`.includes(`/${namespace}/`));
    const guess = type && isNamespaced(type) ? (only(inPath) ?? only(all)) : undefined;
    one.namespace = only(namespacesOf(homes.get(`${kind}/${name}`) ?? [])) ?? guess ?? null;
  }
}

/** Of equally full copies, the last one printed. A table adds what a description lacks: an age, and how many are ready. */
function fullest(copies: readonly PrintedObject[]): Resource {
  const best = copies.reduce((kept, copy) => (copy.fullness >= kept.fullness ? copy : kept));
  const { type, name, namespace, origin, stored, partial, cells } = best;
  const row = copies.findLast((copy) => copy.cells !== null)?.body;
  const metadata: JsonObject = {
    ...objectAt(best.body, "metadata"),
    name,
    ...(namespace === null ? {} : { namespace }),
  };
  const created = textAt(row, "metadata", "creationTimestamp");
  const started = textAt(best.body, "status", "startTime");
  if (created)
    metadata.creationTimestamp ??= started && (parseTime(started) ?? 0) < (parseTime(created) ?? 0) ? started : created;
  const body: JsonObject = { kind: type.kind, ...best.body, metadata };
  const ready = valueAt(row, "status", "readyReplicas");
  if (isObject(body.status) && typeof ready === "number") body.status.readyReplicas = ready;
  const resource = toResource(type, name ?? "", body, { origin, stored, namespace });
  // A description does not say when a pod or a Job was created, and its start is the nearest to that.
  return { ...resource, created: resource.created ?? parseTime(started), partial, columns: cells ?? resource.columns };
}

/** A printed event has no name. It is known by its object, its words, and how many like it follow in its table. */
function distinctEvents(printed: readonly PrintedObject[]): ClusterEvent[] {
  const wording = ({ object, reason, message }: ClusterEvent): string =>
    [object?.kind, object?.namespace, object?.name, reason, message.trim().split("\n")[0]].join("\n");
  const repeats = new Map<string, number>();
  const kept = new Map<string, ClusterEvent>();
  for (const { body, namespace, origin, stored, table } of printed.toReversed()) {
    const involved = objectAt(body, "involvedObject");
    const type = typeNamed(textAt(involved, "kind") ?? "");
    if (!type || !isClusterWide(type)) involved.namespace = namespace;
    const event = toEvent(body, { origin, stored, namespace });
    const words = wording(event);
    const inTable = `${origin.path}\n${table}\n${words}`;
    repeats.set(inTable, (repeats.get(inTable) ?? 0) + 1);
    const name = `${event.object?.name ?? "event"}.${stableId(`${words}\n${repeats.get(inTable)}`).toString(16)}`;
    const other = kept.get(name);
    const isFuller =
      !other || (event.count - other.count || Number(event.reporter !== null) - Number(other.reporter !== null)) > 0;
    if (isFuller) kept.set(name, { ...event, name });
  }
  return [...kept.values()];
}
