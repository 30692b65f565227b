import { groupBy } from "../../model/collections";
import { listAt, objectAt, textAt } from "../../model/json";
import { namesKind } from "../../model/short-names";
import { parseBody } from "../../parse/object-text";
import { allBut, only } from "../../parse/selection";
import type { ArchiveIndex } from "../../store/archive-index";
import { withTexts } from "../../store/resources/bodies";
import type { StoredResource } from "../../store/resources/rows";
import { readRecords } from "../../store/snapshot/files";
import { BUILT_IN_TYPES } from "./built-in-types";

/** A kind as the API offers it: in one version, that of its objects where the archive has any. */
export interface KubeType {
  group: string;
  version: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  shortNames: string[];
  categories: string[];
  /** How many the archive holds. */
  count: number;
  /** The namespaces for which the archive has a list of this kind, be it empty; null stands for all. */
  listedIn: Set<string | null>;
}

type Declared = Omit<KubeType, "count" | "listedIn">;
type Place = Pick<StoredResource, "path" | "segment">;

/** Of a CustomResourceDefinition: all but the schemas, which are nearly all of its text. */
export const DEFINITION = only({
  spec: allBut({ validation: false, conversion: false, versions: allBut({ schema: false }) }),
});
const LIST_FILE = /(?:^|\/)(?:namespaces\/([^/]+)|cluster-scoped-resources)\/([^/]+)\/([^/]+)\.(?:yaml|json)$/;

export function apiVersionOf({ group, version }: Pick<KubeType, "group" | "version">): string {
  return group ? `${group}/${version}` : version;
}

/** "pods", "deployments.apps". */
export function resourceName({ group, plural }: KubeType): string {
  return group ? `${plural}.${group}` : plural;
}

export function isProject({ group, kind }: Pick<KubeType, "group" | "kind">): boolean {
  return group === "project.openshift.io" && kind === "Project";
}

export function isListedIn({ listedIn }: KubeType, namespace: string | null): boolean {
  return listedIn.has(namespace) || listedIn.has(null);
}

export function wasCollected({ count, listedIn }: KubeType): boolean {
  return count > 0 || listedIn.size > 0;
}

/** Every kind that the cluster had, as far as the archive tells, whether or not it was collected. */
export function kubeTypes(index: ArchiveIndex): Promise<KubeType[]> {
  return index.memo("kube-types", async () => {
    const [discovered, lists] = await Promise.all([discoveredTypes(index), listFiles(index)]);
    const held = await heldTypes(index, discovered);
    const known = builtInTypes();
    const declared = discovered.length > 0 ? discovered : [...known, ...(await definedTypes(index))];
    const types = new Map<string, KubeType>();
    for (const type of declared) {
      if (!types.has(keyOf(type))) types.set(keyOf(type), { ...type, count: 0, listedIn: new Set() });
    }
    for (const { version, count, ...guessed } of held) {
      const type = types.get(keyOf(guessed)) ?? known.find((other) => keyOf(other) === keyOf(guessed)) ?? guessed;
      const usual = (type as Partial<Declared>).version ?? "v1";
      types.set(keyOf(type), { ...type, version: version ?? usual, count, listedIn: new Set() });
    }
    // Events of both APIs are stored as the core group's.
    types.delete("events.k8s.io/Event");
    const byName = new Map([...types.values()].map((type) => [`${type.group || "core"}/${type.plural}`, type]));
    for (const [, namespace = null, group, plural] of lists) byName.get(`${group}/${plural}`)?.listedIn.add(namespace);
    for (const { kind, namespace } of await otherListings(index)) {
      [...types.values()].find((type) => namesKind(kind, type.kind))?.listedIn.add(namespace);
    }
    for (const type of types.values()) if (isProject(type)) type.count ||= types.get("/Namespace")?.count ?? 0;
    return [...types.values()];
  });
}

function keyOf({ group, kind }: Pick<Declared, "group" | "kind">): string {
  return `${group}/${kind}`;
}

function pluralOf(kind: string): string {
  const lower = kind.toLowerCase();
  if (/(?:endpoints|constraints)$/.test(lower)) return lower;
  return `${lower.replace(/(?<![aeiou])y$/, "ie").replace(/(?:s|x|ch|sh)$/, "$&e")}s`;
}

function builtInTypes(): Declared[] {
  return Object.entries(BUILT_IN_TYPES).flatMap(([apiVersion, entries]) => {
    const [version = "", group = ""] = apiVersion.split("/").reverse();
    return entries.split(/,\s+/).map((entry) => {
      const [kind = "", ...shortNames] = entry.replace(/^[*+]/, "").split(" ");
      const categories = entry.startsWith("+") ? ["all"] : [];
      return { group, version, kind, plural: pluralOf(kind), namespaced: entry[0] !== "*", shortNames, categories };
    });
  });
}

function words(value: unknown, field: string): string[] {
  return listAt(value, field).filter((word) => typeof word === "string");
}

/** Empty unless the archive has both documents: that of the core group, and that of all others. */
async function discoveredTypes(index: ArchiveIndex): Promise<Declared[]> {
  const files = await index.database.all<{ id: number; parts: string }>(
    `SELECT id, parts FROM ${index.table("files")} WHERE content = 'document'
       AND regexp_matches(path, '(^|/)aggregated-discovery-apis?\\.yaml$')
     QUALIFY row_number() OVER (PARTITION BY ends_with(path, 's.yaml') ORDER BY bytes DESC, path) = 1
     ORDER BY ends_with(path, 's.yaml')`,
  );
  const groups: unknown[] = [];
  for (const { id, parts } of files) {
    const [row] = await index.database.all<{ text: string | null }>(
      `SELECT string_agg(text, '' ORDER BY segment) AS text FROM ${index.parts("documents", JSON.parse(parts))} WHERE file = ${id}`,
    );
    const items = listAt(parseBody(row?.text ?? ""), "items");
    if (files.length < 2 || items.length === 0) return [];
    groups.push(...items);
  }
  return groups.flatMap((group) =>
    listAt(group, "versions").flatMap((version) =>
      listAt(version, "resources").flatMap((resource) => {
        const [kind, plural] = [textAt(resource, "responseKind", "kind"), textAt(resource, "resource")];
        if (!kind || !plural || !words(resource, "verbs").includes("list")) return [];
        return {
          group: textAt(group, "metadata", "name") ?? "",
          version: textAt(version, "version") ?? "v1",
          kind,
          plural,
          namespaced: textAt(resource, "scope") === "Namespaced",
          shortNames: words(resource, "shortNames"),
          categories: words(resource, "categories"),
        };
      }),
    ),
  );
}

async function definedTypes(index: ArchiveIndex): Promise<Declared[]> {
  const rows = await index.database.all<Place>(
    `SELECT path, segment FROM ${index.table("resources")} WHERE kind = 'CustomResourceDefinition' ORDER BY name`,
  );
  return (await withTexts(index, rows)).flatMap(({ text }) => {
    const spec = objectAt(parseBody(text, DEFINITION), "spec");
    const [group, kind] = [textAt(spec, "group"), textAt(spec, "names", "kind")];
    if (!group || !kind) return [];
    const stored = listAt(spec, "versions").find((version) => textAt(version, "storage") === "true");
    return {
      group,
      version: textAt(stored, "name") ?? textAt(spec, "version") ?? "v1",
      kind,
      plural: textAt(spec, "names", "plural") ?? pluralOf(kind),
      namespaced: spec.scope !== "Cluster",
      shortNames: words(spec.names, "shortNames"),
      categories: words(spec.names, "categories"),
    };
  });
}

async function heldTypes(
  index: ArchiveIndex,
  discovered: readonly Declared[],
): Promise<(Omit<Declared, "version"> & { version: string | null; count: number })[]> {
  const rows = await index.database.all<Place & Pick<KubeType, "group" | "kind" | "namespaced" | "count">>(
    `SELECT "group", kind, count(*) AS count, count(namespace) > 0 AS namespaced,
       arg_min(path, file_row_number) AS path, arg_min(segment, file_row_number) AS segment
     FROM ${index.table("resources")} GROUP BY ALL ORDER BY "group", kind`,
  );
  // One object of every kind lies in nearly every row group, so only those are read whose version is in doubt.
  const served = groupBy(discovered, keyOf);
  const doubtful = await withTexts(
    index,
    rows.filter((row) => served.get(keyOf(row))?.length !== 1),
  );
  const texts = new Map(doubtful.map((row) => [keyOf(row), row.text]));
  return rows.map(({ group, kind, count, namespaced, path }) => {
    const text = texts.get(keyOf({ group, kind })) ?? "{}";
    const stated = textAt(parseBody(text, only({ apiVersion: true })), "apiVersion") ?? "";
    const [version, statedGroup = ""] = stated.split("/").reverse();
    // A must-gather names a file or folder after the plural, which no rule gives for every kind.
    const named = path.split(`/${group}/`)[1]?.split(/[./]/)[0];
    return {
      group,
      kind,
      count,
      namespaced,
      version: version && statedGroup === group ? version : null,
      plural: named?.startsWith(kind.toLowerCase().slice(0, -1)) ? named : pluralOf(kind),
      shortNames: [],
      categories: [],
    };
  });
}

/** Those that name no API group, such as a pasted `oc get secrets` that found none. */
async function otherListings(index: ArchiveIndex): Promise<{ kind: string; namespace: string | null }[]> {
  const files = index.manifest.format < 2 ? [] : await readRecords(index.dir, "data-files");
  return files
    .filter(({ kind, historic, origin }) => kind === "listing" && !historic && !LIST_FILE.test(origin.path))
    .map(({ value }) => ({ kind: textAt(value, "kind") ?? "", namespace: textAt(value, "namespace") }));
}

async function listFiles(index: ArchiveIndex): Promise<RegExpExecArray[]> {
  const files = await index.database.all<{ path: string }>(
    `SELECT path FROM ${index.table("files")} WHERE content = 'document' AND regexp_matches(path, $pattern)`,
    { pattern: LIST_FILE.source },
  );
  const damaged = new Set(index.manifest.problems.map(({ path }) => path));
  return files.filter(({ path }) => !damaged.has(path)).map(({ path }) => LIST_FILE.exec(path) as RegExpExecArray);
}
