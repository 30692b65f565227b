import { groupBy } from "../../model/collections";
import { stableId } from "../../model/ids";
import { isObject, type JsonObject } from "../../model/json";
import type { Resource } from "../../model/resources";
import { parseObject } from "../../parse/object-text";
import type { ArchiveIndex } from "../archive-index";

/** The same objects with all their text, in one query. Each is parsed when its body is first read. */
export async function wholeResources(index: ArchiveIndex, resources: readonly Resource[]): Promise<Resource[]> {
  if (resources.length === 0) return [];
  const keyOf = ({ stored }: Resource): string => `${stableId(stored.path)}:${stored.segment}`;
  const parts = Array.from({ length: index.manifest.documentParts }, (_, part) => part);
  const rows = await index.database.all<{ key: string; line: number; text: string }>(
    `SELECT key, line, text FROM (SELECT file || ':' || segment AS key, * FROM ${index.parts("documents", parts)})
     WHERE key IN (SELECT unnest(string_split($keys, ',')))`,
    { keys: resources.map(keyOf).join(",") },
  );
  const segments = groupBy(rows, ({ key }) => key);
  return resources.map((resource) => {
    const [segment] = segments.get(keyOf(resource)) ?? [];
    if (!segment) return resource;
    let body: JsonObject | undefined;
    return {
      ...resource,
      origin: { path: resource.stored.path, line: segment.line, text: segment.text },
      get body(): JsonObject {
        body ??= parsed(segment.text, resource);
        return body;
      },
    };
  });
}

/** Ingest has listed damaged text as a problem already, and kept what it could read of it. */
function parsed(text: string, salvaged: Resource): JsonObject {
  try {
    const value = parseObject(text);
    return isObject(value) ? value : salvaged.body;
  } catch {
    return salvaged.body;
  }
}
