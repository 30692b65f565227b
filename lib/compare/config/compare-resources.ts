import { setImmediate as breathe } from "node:timers/promises";
import { dump } from "js-yaml";
import { NameMasker } from "../../analysis/profile/names";
import type { Profile } from "../../analysis/profile/profile";
import { awaitBoth, byText } from "../../model/collections";
import {
  type Both,
  type DiffLine,
  mapBoth,
  RESOURCE_CHANGES,
  type ResourceChange,
  type ResourceDiff,
  type ResourcePair,
  type ResourcePairs,
  SIDES,
  sideName,
} from "../../model/compare";
import { type JsonObject, objectAt } from "../../model/json";
import { MASK } from "../../parse/secrets";
import type { ArchiveIndex } from "../../store/archive-index";
import { readProfiles } from "../compare-profiles";
import { memoPair } from "../pair-memo";
import { type Changes, changesBetween } from "./changed-fields";
import { inCommon } from "./in-common";
import { normalise } from "./normalise";
import { type ObjectPair, pairObjects, type StoredObject } from "./pairing";
import { sideBySide } from "./side-by-side";
import { rawLines, readObjectTexts, type StoredText, tryParsing } from "./stored-text";

const OBJECTS_PER_QUERY = 500;
const LONGEST_TURN_MS = 20;
const FIELDS_SHOWN = 3;
/** Where administrators set things, before what operators render from it. */
const GROUP_ORDER = ["config.openshift.io", "operator.openshift.io", "machineconfiguration.openshift.io", "apps", ""];
/** Cluster-scoped groups of which collectors take every object, and not only those that an operator names. */
const WHOLE_GROUPS = new Set(["config.openshift.io", "machineconfiguration.openshift.io"]);

interface Paired {
  profiles: Both<Profile>;
  maskers: Both<NameMasker>;
  pairs: ObjectPair[];
}

function paired(indexes: Both<ArchiveIndex>): Promise<Paired> {
  return memoPair(indexes, "object-pairs", async () => {
    const profiles = await readProfiles(indexes);
    const maskers = mapBoth(profiles, ({ names }) => new NameMasker(names));
    return { profiles, maskers, pairs: await pairObjects(indexes, profiles) };
  });
}

export interface ResourceQuery {
  /** A literal in the kind, group, namespace or name, ignoring case. */
  q?: string;
  change?: readonly ResourceChange[];
  limit: number;
}

export async function listResourcePairs(indexes: Both<ArchiveIndex>, query: ResourceQuery): Promise<ResourcePairs> {
  const all = await memoPair(indexes, "resource-changes", () => judgePairs(indexes));
  const words = (query.q ?? "").toLowerCase().split(/\s+/);
  const matching = all.filter(({ id, names }) => {
    const text = `${id} ${names.a ?? ""} ${names.b ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const counts = Object.fromEntries(RESOURCE_CHANGES.map((change) => [change, 0])) as ResourcePairs["counts"];
  for (const { change } of matching) counts[change] += 1;
  const pairs = matching.filter(({ change }) => query.change?.includes(change) ?? change !== "same");
  return { total: pairs.length, pairs: pairs.slice(0, query.limit), counts };
}

async function judgePairs(indexes: Both<ArchiveIndex>): Promise<ResourcePair[]> {
  const pairing = await paired(indexes);
  const { profiles, pairs } = pairing;
  const types = mapBoth(
    profiles,
    (_, side) => new Set(pairs.flatMap(({ objects }) => (objects[side] ? typeOf(objects[side]) : []))),
  );
  const judged = pairs.flatMap((pair) => {
    const lacking = SIDES.find((side) => !pair.objects[side]);
    if (!lacking) return [];
    const object = (pair.objects.a ?? pair.objects.b) as StoredObject;
    const collected = types[lacking].has(typeOf(object)) && wouldHold(profiles[lacking], object);
    return describePair(pair, { change: collected ? "only" : "not-collected", fields: [] });
  });

  // In file order, each query reads few row groups.
  const whole = pairs
    .filter(({ objects }) => objects.a && objects.b)
    .sort((x, y) => byText(x.objects.a?.path ?? "", y.objects.a?.path ?? ""));
  let turnStarted = performance.now();
  for (let from = 0; from < whole.length; from += OBJECTS_PER_QUERY) {
    const batch = whole.slice(from, from + OBJECTS_PER_QUERY);
    const texts = await awaitBoth(indexes, (index, side) =>
      readObjectTexts(
        index,
        batch.map(({ objects }) => objects[side] as StoredObject),
      ),
    );
    for (const [position, pair] of batch.entries()) {
      const pairTexts = mapBoth(texts, (list) => list[position] as StoredText);
      judged.push(describePair(pair, changesIn(pairTexts, pair, pairing)));
      if (performance.now() - turnStarted < LONGEST_TURN_MS) continue;
      await breathe();
      turnStarted = performance.now();
    }
  }
  return judged.sort(
    (a, b) =>
      RESOURCE_CHANGES.indexOf(a.change) - RESOURCE_CHANGES.indexOf(b.change) ||
      placeOf(a) - placeOf(b) ||
      byText(a.id, b.id),
  );
}

function typeOf({ group, kind }: StoredObject): string {
  return `${group}/${kind}`;
}

function placeOf({ group }: ResourcePair): number {
  return GROUP_ORDER.includes(group) ? GROUP_ORDER.indexOf(group) : GROUP_ORDER.length;
}

function wouldHold({ collected }: Profile, { group, kind, namespace }: StoredObject): boolean {
  if (namespace !== null) return collected.podNamespaces.includes(namespace) && ["", "apps", "batch"].includes(group);
  return kind === "Node" && group === "" ? collected.allNodes : collected.wholeLists && WHOLE_GROUPS.has(group);
}

function describePair(
  { id, part, objects }: ObjectPair,
  { change, fields }: { change: ResourceChange; fields: string[] },
): ResourcePair {
  const { group, kind, namespace } = (objects.a ?? objects.b) as StoredObject;
  const names = mapBoth(objects, (object) => object?.name ?? null);
  return {
    id,
    group,
    kind,
    namespace,
    name: part,
    names,
    change,
    fields: fields.slice(0, FIELDS_SHOWN),
    fieldCount: fields.length,
  };
}

function changesIn(texts: Both<StoredText>, pair: ObjectPair, { maskers, profiles }: Paired): Changes {
  if (texts.a.text === texts.b.text) return { change: "same", fields: [] };
  const versions = mapBoth(profiles, ({ archive }) => archive.cluster.version);
  const { a, b } = inCommon(
    texts,
    mapBoth(texts, (text, side) => normalised(text, pair, maskers[side])),
  );
  return a && b ? changesBetween({ a, b }, versions) : { change: "configuration", fields: ["(compared as text)"] };
}

/** Both sides go by the name under which they were paired. */
function normalised(
  { text, printed }: StoredText,
  { id, part: name }: ObjectPair,
  masker: NameMasker,
): JsonObject | null {
  const object = printed ? { ...printed.body, printed: undefined } : tryParsing(text);
  if (!object) return null;
  // A collector leaves only the length of a Secret's values, which says nothing.
  const keys = id.startsWith("/Secret/") ? Object.keys(objectAt(object, "data") ?? {}) : [];
  const secret: JsonObject = keys.length > 0 ? { data: Object.fromEntries(keys.map((key) => [key, MASK])) } : {};
  return normalise({ ...object, ...secret, metadata: { ...objectAt(object, "metadata"), name } }, masker);
}

/** Null if neither archive has a resource with this id. */
export async function diffResource(
  indexes: Both<ArchiveIndex>,
  id: string,
  raw: boolean,
  signal?: AbortSignal,
): Promise<ResourceDiff | null> {
  const { maskers, pairs } = await paired(indexes);
  const pair = pairs.find((candidate) => candidate.id === id);
  if (!pair) return null;
  const { objects } = pair;
  const texts = await awaitBoth(objects, async (object, side) =>
    object ? ((await readObjectTexts(indexes[side], [object], signal))[0] ?? null) : null,
  );
  const bodies = inCommon(
    texts,
    mapBoth(texts, (text, side) => (text && !raw ? normalised(text, pair, maskers[side]) : null)),
  );
  const unreadable = raw ? [] : SIDES.filter((side) => texts[side] && !bodies[side]);
  const lines = mapBoth(texts, (text, side) => {
    const body = unreadable.length === 0 && bodies[side];
    return body ? yamlLines(body) : text ? rawLines(text) : [];
  });
  const { rows, aligned } = sideBySide(lines);
  const notes = [
    ...unreadable.map((side) => `The text in ${sideName(side)} could not be parsed, so both sides are shown raw.`),
    ...(aligned ? [] : ["The two texts differ too much to align, so their lines face each other in order."]),
    ...(SIDES.some((side) => lines[side].some(({ text }) => text.includes(MASK)))
      ? ["Secrets are masked on both sides, so a difference between them does not show."]
      : []),
  ];
  const sides = mapBoth(objects, (object, side) => {
    if (!object) return null;
    const { kind, namespace, name, path } = object;
    return { object: { kind, namespace, name }, path, line: texts[side]?.line ?? 1 };
  });
  return { id, group: ((objects.a ?? objects.b) as StoredObject).group, sides, rows, notes };
}

function yamlLines(body: JsonObject): DiffLine[] {
  const lines = dump(body, { lineWidth: -1, noRefs: true }).trimEnd().split("\n");
  return lines.map((text, position) => ({ line: position + 1, text }));
}
