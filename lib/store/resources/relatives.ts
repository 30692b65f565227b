import type { Relative, ResourceRow } from "../../model/api/explore";
import { textAt } from "../../model/json";
import type { ArchiveIndex } from "../archive-index";
import type { Parameters } from "../database";
import { IS_EVENT, STORED_SQL, type StoredResource, toResourceRow } from "./rows";
import { resolveType } from "./table";

export interface ResourceAddress {
  group?: string;
  kind: string;
  namespace?: string | null;
  name: string;
}

export interface ResourceList {
  total: number;
  resources: ResourceRow[];
}

const MOST_LISTED = 500;
const DEEPEST_OWNER = 8;
const MOST_MENTIONS = 20;

/** Without a group, the core one is preferred. Without a namespace, a name that only one namespace has is enough. */
export async function findResource(
  index: ArchiveIndex,
  address: ResourceAddress,
  signal?: AbortSignal,
): Promise<StoredResource | null> {
  const type = await resolveType(index, address.kind, address.group);
  if (!type) return null;
  const [first, second] = await index.database.all<StoredResource>(
    `SELECT ${STORED_SQL} FROM ${index.table("resources")}
     WHERE kind = $kind AND name = $name ${address.group === undefined ? "" : `AND "group" = $group`}
       ${address.namespace ? "AND (namespace = $namespace OR namespace IS NULL)" : ""}
     ORDER BY "group" <> $group, namespace NULLS FIRST LIMIT 2`,
    { kind: type.kind, group: type.group, name: address.name, namespace: address.namespace ?? null },
    signal,
  );
  const ambiguous = first?.namespace && second?.group === first.group && second.namespace !== first.namespace;
  return first && !ambiguous ? first : null;
}

export function relativeOf(
  address: ResourceAddress,
  found: Pick<StoredResource, "group" | "kind" | "namespace"> | null,
): Relative {
  const { group = null, kind, namespace = null } = found ?? address;
  return { group, kind, namespace, name: address.name, collected: found !== null };
}

/** The objects that `owners` names: for an event, the one that it is about. */
export function referencesOf(resource: StoredResource): ResourceAddress[] {
  const owners: unknown = JSON.parse(resource.owners ?? "[]");
  return [owners].flat().flatMap((owner) => {
    const [kind, name] = [textAt(owner, "kind"), textAt(owner, "name")];
    return kind && name ? { kind, name, namespace: textAt(owner, "namespace") ?? resource.namespace } : [];
  });
}

/** Owners, then their owners. */
export async function ownersOf(
  index: ArchiveIndex,
  resource: StoredResource,
  signal?: AbortSignal,
): Promise<Relative[]> {
  const owners = new Map<string, Relative>();
  const waiting = referencesOf(resource);
  for (const address of waiting) {
    const key = `${address.kind}/${address.name}`;
    if (owners.has(key) || owners.size >= DEEPEST_OWNER) continue;
    const found = await findResource(index, address, signal);
    owners.set(key, relativeOf(address, found));
    if (found) waiting.push(...referencesOf(found));
  }
  return [...owners.values()];
}

const NAMES_IT = `contains(owners, $quoted)
  AND list_contains(list_transform(try(from_json(owners, '[{"kind": "VARCHAR", "name": "VARCHAR"}]')), lambda owner: owner.kind || '/' || owner.name), $reference)`;

/** What an object owns, at any depth; for a node its pods, and for a namespace the pods in it. */
export async function childrenOf(
  index: ArchiveIndex,
  resource: StoredResource,
  signal?: AbortSignal,
): Promise<ResourceList> {
  const { group, kind, name } = resource;
  const place = group === "" && kind === "Node" ? "node" : group === "" && kind === "Namespace" ? "namespace" : null;
  if (place) return listWhere(index, `kind = 'Pod' AND ${place} = $name`, "file_row_number", { name }, signal);
  const owned = (owner: Pick<ResourceRow, "kind" | "namespace" | "name">): Promise<ResourceList> =>
    listWhere(index, `kind <> 'Event' AND ${aboutSql(owner)}`, "created DESC, name", aboutParameters(owner), signal);
  const direct = await owned(resource);
  // Whoever opens a Deployment or a CronJob is after its pods.
  const intermediaries = direct.resources.filter((child) => child.kind === "ReplicaSet" || child.kind === "Job");
  const lists = [...(await Promise.all(intermediaries.slice(0, DEEPEST_OWNER).map(owned))), direct];
  return {
    total: lists.reduce((sum, { total }) => sum + total, 0),
    resources: lists.flatMap(({ resources }) => resources),
  };
}

export function eventsOf(
  index: ArchiveIndex,
  about: Pick<ResourceRow, "kind" | "namespace" | "name">,
  signal?: AbortSignal,
): Promise<ResourceList> {
  return listWhere(
    index,
    `${IS_EVENT} AND ${aboutSql(about)}`,
    "created DESC, name DESC",
    aboutParameters(about),
    signal,
  );
}

/** The pods, nodes, operators and workloads that each message names. */
export async function mentionedIn(
  index: ArchiveIndex,
  messages: readonly string[],
  signal?: AbortSignal,
): Promise<Relative[][]> {
  const wordsOf = messages.map((message) => new Set(message.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, ""))));
  const words = [...new Set(wordsOf.flatMap((set) => [...set]))].filter(Boolean);
  if (words.length === 0) return messages.map(() => []);
  const named = await index.database.all<Pick<StoredResource, "group" | "kind" | "namespace" | "name">>(
    `SELECT "group", kind, namespace, name FROM ${index.table("resources")}
     WHERE kind IN ('Pod', 'Node', 'ClusterOperator', 'Deployment', 'DaemonSet', 'StatefulSet', 'MachineConfigPool')
       AND (kind <> 'Node' OR "group" = '') AND name IN (SELECT unnest(string_split($words, ' ')))
     ORDER BY kind <> 'Pod', kind, namespace, name`,
    { words: words.join(" ") },
    signal,
  );
  return wordsOf.map((own, position) => {
    const message = messages[position]?.toLowerCase() ?? "";
    // A plain word such as "network" or "master" names an object only if the message also says of what kind.
    const spoken = (kind: string): string =>
      kind === "ClusterOperator" ? "cluster operator" : kind === "MachineConfigPool" ? "pool" : kind.toLowerCase();
    return named
      .filter(
        ({ kind, name }) =>
          own.has(name) && (kind === "Pod" || kind === "Node" ? /[\d-]/.test(name) : message.includes(spoken(kind))),
      )
      .slice(0, MOST_MENTIONS)
      .map((found) => relativeOf(found, found));
  });
}

function aboutSql({ namespace }: Pick<ResourceRow, "namespace">): string {
  return namespace === null ? NAMES_IT : `namespace = $namespace AND ${NAMES_IT}`;
}

function aboutParameters({ kind, namespace, name }: Pick<ResourceRow, "kind" | "namespace" | "name">): Parameters {
  return { namespace, quoted: JSON.stringify(name), reference: `${kind}/${name}` };
}

async function listWhere(
  index: ArchiveIndex,
  condition: string,
  order: string,
  parameters: Parameters,
  signal?: AbortSignal,
): Promise<ResourceList> {
  const rows = await index.database.all<StoredResource & { total: number }>(
    `SELECT ${STORED_SQL}, count(*) OVER () AS total FROM ${index.table("resources")}
     WHERE ${condition} ORDER BY ${order} LIMIT ${MOST_LISTED}`,
    parameters,
    signal,
  );
  return { total: rows[0]?.total ?? 0, resources: rows.map(toResourceRow) };
}
