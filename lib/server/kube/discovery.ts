import { groupBy } from "../../model/collections";
import type { JsonObject } from "../../model/json";
import type { ArchiveIndex } from "../../store/archive-index";
import { apiVersionOf, type KubeType, wasCollected } from "./types";

const VERBS = ["get", "list"];

/** `oc get all` would fail on each kind that was not collected. */
function categoriesOf(type: KubeType): string[] {
  return wasCollected(type) ? type.categories : [];
}

function byVersion(types: readonly KubeType[]): [string, KubeType[]][] {
  return [...groupBy(types, ({ version }) => version)];
}

/** All of /api or /apis in one answer, for clients from 1.27 on. */
export function aggregatedDiscovery(types: readonly KubeType[], version: string): JsonObject {
  return {
    kind: "APIGroupDiscoveryList",
    apiVersion: `apidiscovery.k8s.io/${version}`,
    metadata: {},
    items: [...groupBy(types, ({ group }) => group)].map(([name, members]) => ({
      metadata: { name },
      versions: byVersion(members).map(([version, served]) => ({
        version,
        freshness: "Current",
        resources: served.map((type) => ({
          resource: type.plural,
          singularResource: type.kind.toLowerCase(),
          responseKind: { group: type.group, version, kind: type.kind },
          scope: type.namespaced ? "Namespaced" : "Cluster",
          verbs: VERBS,
          shortNames: type.shortNames,
          categories: categoriesOf(type),
        })),
      })),
    })),
  };
}

export function groupList(types: readonly KubeType[]): JsonObject {
  const groups = [...groupBy(types, ({ group }) => group)].map(([name, members]) => apiGroup(name, members));
  return { kind: "APIGroupList", apiVersion: "v1", groups };
}

export function apiGroup(group: string, members: readonly KubeType[]): JsonObject {
  const versions = byVersion(members).map(([version]) => ({ groupVersion: apiVersionOf({ group, version }), version }));
  return { kind: "APIGroup", apiVersion: "v1", name: group, versions, preferredVersion: versions[0] };
}

export function resourceList(groupVersion: string, types: readonly KubeType[]): JsonObject {
  const resources = types.map((type) => ({
    name: type.plural,
    singularName: type.kind.toLowerCase(),
    kind: type.kind,
    namespaced: type.namespaced,
    verbs: VERBS,
    shortNames: type.shortNames,
    categories: categoriesOf(type),
  }));
  return { kind: "APIResourceList", apiVersion: "v1", groupVersion, resources };
}

/** No archive records the API server's version, so this is the newest kubelet's. */
export async function serverVersion(index: ArchiveIndex): Promise<JsonObject> {
  const [node] = await index.database.all<{ version: string }>(
    `SELECT try("columns"->>'VERSION') AS version FROM ${index.table("resources")}
     WHERE kind = 'Node' AND "group" = '' AND regexp_matches(version, '^v\\d+\\.\\d+\\.\\d')
     ORDER BY try_cast(split_part(version, '.', 2) AS INTEGER) DESC, version DESC LIMIT 1`,
  );
  const gitVersion = node?.version ?? "v0.0.0-unknown";
  const [major, minor] = gitVersion.slice(1).split(".");
  return { major, minor, gitVersion };
}
