import { stableId } from "../../model/ids";
import { isObject, type JsonObject, type JsonPath, listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { fieldOrigin } from "../../parse/locate";
import { objectText } from "../../parse/object-text";
import { ItemAnchors } from "../../parse/yaml/full-parser";
import { type ArchiveIndex, amongIds } from "../archive-index";
import { SharedQuery } from "../shared-query";
import { LazyBodies, type Reading } from "./lazy-bodies";
import { printedObject } from "./records";

interface Segment {
  file: number;
  segment: number;
  line: number;
  text: string;
}

const USES_ANCHOR = /[:,[-] ?\*\w[\w-]{0,100}(?:[,\]}]|$)/m;

/** Fetches objects with all their text. Each is parsed when it is first read, and shared for as long as it is held. */
export class WholeResources {
  private readonly held = new WeakMap<Resource, WeakRef<Resource>>();
  private readonly bodies = new LazyBodies();
  private readonly queries = new SharedQuery((resources: Resource[]) => this.query(resources));

  constructor(private readonly index: ArchiveIndex) {}

  async fetch(resources: readonly Resource[]): Promise<Resource[]> {
    const known = this.known(resources);
    const missing = resources.filter((resource) => !resource.partial && !known.has(resource));
    const fetched = missing.length > 0 ? await this.queries.ask(missing) : known;
    return resources.map((resource) => known.get(resource) ?? fetched.get(resource) ?? resource);
  }

  private known(resources: readonly Resource[]): Map<Resource, Resource> {
    const known = new Map<Resource, Resource>();
    for (const resource of resources) {
      const whole = this.held.get(resource)?.deref();
      if (whole) known.set(resource, whole);
    }
    return known;
  }

  private async query(resources: readonly Resource[]): Promise<Map<Resource, Resource>> {
    const found = this.known(resources);
    const wanted = resources
      .filter((resource) => !found.has(resource))
      .map((resource) => ({ resource, file: stableId(resource.stored.path), segment: resource.stored.segment }));
    const rows = await this.segments(
      wanted,
      amongIds(
        "(file + segment)",
        wanted.map(({ file, segment }) => file + segment),
      ),
    );
    const byPlace = new Map(rows.map((row) => [`${row.file}:${row.segment}`, row]));
    const anchors = await this.anchorsOf(rows.filter(({ text }) => USES_ANCHOR.test(text)));
    for (const { resource, file, segment } of wanted) {
      const row = byPlace.get(`${file}:${segment}`);
      if (!row) continue;
      const printed = await printedObject(this.index, resource, row.text);
      // A closure made here would keep every object of this query alive.
      const whole = printed ?? this.bodies.lazily(resource, read.bind(null, resource, row, anchors.get(file)));
      for (const key of [resource, whole]) this.held.set(key, new WeakRef(whole));
      found.set(resource, whole);
    }
    return found;
  }

  /** By file: an item of a list may use what an earlier one defined. */
  private async anchorsOf(items: readonly Segment[]): Promise<Map<number, ItemAnchors>> {
    const anchors = new Map(items.map(({ file }) => [file, new ItemAnchors()]));
    const defining = await this.segments(items, "regexp_matches(text, '[:-] &\\w') ORDER BY segment");
    for (const { file, text } of defining) anchors.get(file)?.remember(text);
    return anchors;
  }

  private async segments(within: readonly { file: number }[], condition: string): Promise<Segment[]> {
    if (within.length === 0) return [];
    const { index } = this;
    const files = [...new Set(within.map(({ file }) => file))];
    const listed = await index.database.all<{ parts: string }>(
      `SELECT DISTINCT parts FROM ${index.table("files")} WHERE ${amongIds("id", files)}`,
    );
    const parts = new Set(listed.flatMap((row) => JSON.parse(row.parts) as number[]));
    return index.database.all<Segment>(
      `SELECT file, segment, line, text FROM ${index.parts("documents", parts)}
       WHERE ${amongIds("file", files)} AND ${condition}`,
    );
  }
}

function read(resource: Resource, { line, text }: Segment, anchors: ItemAnchors | undefined): Reading {
  const origin = { path: resource.stored.path, line, text };
  let value: unknown;
  try {
    value = objectText(text, anchors).parse(true);
  } catch {
    // Damage in a part that ingest had no need to parse. What it did read still holds.
    return resource;
  }
  if (isObject(value) && !Array.isArray(value.items)) return { body: value, origin };
  const { body, path } = itemOf(value, resource) ?? {};
  if (!body || !path) return resource;
  return { body, origin: path.length > 0 ? fieldOrigin(origin, path) : origin };
}

/** The items of a list that could not be split share its segment. */
function itemOf(value: unknown, resource: Resource): { body: JsonObject; path: JsonPath } | undefined {
  const agrees = (body: JsonObject, expected: string | null, ...path: string[]): boolean =>
    (textAt(body, ...path) ?? expected) === expected;
  const items = Array.isArray(value) ? value : listAt(value, "items");
  const candidates = items.map((body, at) => ({ body, path: Array.isArray(value) ? [at] : ["items", at] }));
  for (const { body, path } of [...candidates, { body: value, path: [] }]) {
    if (
      isObject(body) &&
      (textAt(body, "metadata", "name") ?? textAt(body, "name")) === resource.name &&
      agrees(body, resource.kind, "kind") &&
      agrees(body, resource.namespace, "metadata", "namespace") &&
      agrees(body, resource.uid, "metadata", "uid")
    )
      return { body, path };
  }
  return undefined;
}
