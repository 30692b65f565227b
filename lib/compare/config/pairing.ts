import { isCollectorNamespace } from "../../analysis/health";
import { NameMasker } from "../../analysis/profile/names";
import type { Profile } from "../../analysis/profile/profile";
import { POD_WORKLOADS_FILE, type PodWorkloads } from "../../analysis/profile/workloads";
import { awaitBoth, byText, matchMembers, pairGroups } from "../../model/collections";
import { type Both, mapBoth } from "../../model/compare";
import type { ArchiveIndex } from "../../store/archive-index";
import { relationOf } from "../relation";
import type { ObjectPlace } from "./stored-text";

/** Records of what happened, and objects that controllers derive from others: neither is configuration. */
const DERIVED_KINDS = [
  "Event",
  "ReplicaSet",
  "ControllerRevision",
  "Endpoints",
  "EndpointSlice",
  "Lease",
  "CertificateSigningRequest",
  "APIRequestCount",
  "PodNetworkConnectivityCheck",
  "InstallPlan",
  "PackageManifest",
];
/** The same among kinds that otherwise are configuration. */
const DERIVED_NAMES = new Map([
  ["Secret", /-(?:token|dockercfg)-[a-z0-9]{5}$/],
  ["ConfigMap", /^revision-status-\d+$/],
]);
const REVISIONED_KINDS = new Set(["ConfigMap", "Secret"]);

export interface StoredObject extends ObjectPlace {
  created: number | null;
}

interface Candidate extends StoredObject {
  /** Its name as any cluster would have it. */
  part: string;
}

export interface ObjectPair {
  id: string;
  part: string;
  objects: Both<StoredObject | null>;
}

/**
 * Objects pair by type, namespace and name less what is particular to the cluster. Where many share such a name
 * (a workload's pods, a role's nodes, a ConfigMap's revisions) the newest stands for them; but within one cluster
 * every node meets itself.
 */
export async function pairObjects(indexes: Both<ArchiveIndex>, profiles: Both<Profile>): Promise<ObjectPair[]> {
  const sameCluster = relationOf(profiles).sameCluster === true;
  const candidates = await awaitBoth(indexes, (index, side) => candidatesOf(index, profiles[side]));
  const typeOf = ({ group, kind, namespace }: Candidate): string => `${group}/${kind}/${namespace ?? ""}`;
  return pairGroups(candidates, (object) => `${typeOf(object)}/${object.part}`).flatMap(([id, groups]) => {
    const newestFirst = mapBoth(groups, (group) =>
      group.toSorted((a, b) => (b.created ?? 0) - (a.created ?? 0) || byText(a.name, b.name)),
    );
    const first = (newestFirst.a[0] ?? newestFirst.b[0]) as Candidate;
    if (!sameCluster || !/<(?!id|hash|revision|uid)/.test(first.part) || first.kind === "Pod") {
      return { id, part: first.part, objects: mapBoth(newestFirst, (group) => group[0] ?? null) };
    }
    return matchMembers(newestFirst, ({ name }) => name, false).map((objects) => {
      const { name } = (objects.a ?? objects.b) as Candidate;
      return { id: `${typeOf(first)}/${name}`, part: name, objects };
    });
  });
}

async function candidatesOf(index: ArchiveIndex, profile: Profile): Promise<Candidate[]> {
  const [objects, workloads] = await Promise.all([
    index.database.all<StoredObject>(
      `SELECT "group", kind, namespace, name, created, path, segment FROM ${index.table("resources")}
       WHERE kind NOT IN (SELECT unnest(string_split($derived, ',')))`,
      { derived: DERIVED_KINDS.join() },
    ),
    index.json<PodWorkloads>(POD_WORKLOADS_FILE),
  ]);
  const masker = new NameMasker(profile.names);
  const partOf = ({ group, kind, namespace, name }: StoredObject): string => {
    const workload = kind === "Pod" && group === "" ? workloads[`${namespace}/${name}`] : undefined;
    if (workload) return workload.slice(workload.indexOf("/") + 1);
    // A static pod's operator keeps a numbered copy of each input.
    const revisioned =
      REVISIONED_KINDS.has(kind) && /^openshift-(?:etcd|kube-|(?:oauth-)?apiserver)/.test(namespace ?? "");
    const masked = masker.name(name);
    return revisioned ? masked.replace(/-\d{1,4}$/, "-<revision>") : masked;
  };
  return objects
    .filter(({ kind, namespace, name }) => !isCollectorNamespace(kind === "Namespace" ? name : namespace))
    .filter(({ kind, name }) => !DERIVED_NAMES.get(kind)?.test(name))
    .map((object) => ({ ...object, part: partOf(object) }));
}
