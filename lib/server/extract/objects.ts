import { dump } from "js-yaml";
import type { ArchiveIndex } from "../../store/archive-index";
import { readBodies } from "../../store/resources/bodies";
import { IS_EVENT, STORED_SQL, type StoredResource } from "../../store/resources/rows";
import { asServed } from "../kube/objects";
import { apiVersionOf, isListedIn, type KubeType, kubeTypes } from "../kube/types";
import type { Piece, Places } from "./places";
import type { Scope } from "./scope";

const BATCH = 200;

function yaml(value: unknown): string {
  return dump(value, { seqNoIndent: true, lineWidth: -1, skipInvalid: true });
}

function folderOf({ group }: KubeType, namespace: string | null): string[] {
  return [...(namespace === null ? ["cluster-scoped-resources"] : ["namespaces", namespace]), group || "core"];
}

/** A list file says that there are no others, so only what was listed whole becomes one. */
export async function* objectPieces(index: ArchiveIndex, scope: Scope, places: Places): AsyncGenerator<Piece> {
  const types = new Map((await kubeTypes(index)).map((type) => [`${type.group}/${type.kind}`, type]));
  const lists = new Map<string, string>();
  const startList = (type: KubeType, namespace: string | null, items: string): Piece => {
    const path = places.claim(...folderOf(type, namespace), `${type.plural}.yaml`);
    lists.set(`${type.group}/${type.kind}/${namespace}`, path);
    return { path, text: `---\n${yaml({ apiVersion: apiVersionOf(type), kind: `${type.kind}List` })}items:${items}\n` };
  };
  for await (const rows of chosenRows(index, scope)) {
    for (const { row, body } of await readBodies(index, rows)) {
      const { group, kind, namespace, name } = row;
      const type = types.get(`${group}/${kind}`) as KubeType;
      const object = asServed(type, body);
      const core = group === "" ? kind : null;
      if (core === "Event" || (core !== "Namespace" && isListedIn(type, namespace) && scope.covers(namespace))) {
        const key = `${group}/${kind}/${namespace}`;
        if (!lists.has(key)) yield startList(type, namespace, "");
        yield { path: lists.get(key) as string, text: yaml([object]) };
        continue;
      }
      const usual = [...folderOf(type, namespace), type.plural];
      const folder =
        core === "Namespace"
          ? ["namespaces", name]
          : core === "Pod" && namespace
            ? ["namespaces", namespace, "pods", name]
            : usual;
      yield { path: places.claim(...folder, `${name}.yaml`), text: `---\n${yaml(object)}` };
    }
  }
  for (const [key, type] of types) {
    for (const namespace of key === "/Namespace" ? [] : type.listedIn) {
      if (type.namespaced && namespace === null) continue;
      if (scope.covers(namespace) && !lists.has(`${key}/${namespace}`)) yield startList(type, namespace, " []");
    }
  }
}

async function* chosenRows(index: ArchiveIndex, scope: Scope): AsyncGenerator<StoredResource[]> {
  const among = (value: string, list: string): string =>
    `${value} IN (SELECT unnest(from_json($${list}, '["VARCHAR"]')))`;
  const place = [
    among("namespace", "namespaces"),
    `(namespace IS NULL AND ${among("kind || '/' || name", "named")})`,
    among("path", "cited"),
  ];
  const time = `(NOT ${IS_EVENT} OR (created <= ${scope.to} AND coalesce(lastSeen, created) >= ${scope.from}))`;
  const lists = (["namespaces", "named", "cited"] as const).map((name) => [name, JSON.stringify([...scope[name]])]);
  const batches = index.database.batches<StoredResource>(
    `SELECT ${STORED_SQL} FROM ${index.table("resources")}
     WHERE (${scope.everywhere || place.join(" OR ")}) AND ${!scope.timed || time}
     ORDER BY kind, "group", namespace, name, path, segment`,
    Object.fromEntries(lists),
  );
  for await (const rows of batches) for (let at = 0; at < rows.length; at += BATCH) yield rows.slice(at, at + BATCH);
}
