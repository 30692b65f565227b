import { listAt, textAt, valueAt } from "../../model/json";
import { kindOfShortName } from "../../model/short-names";
import type { Placement } from "../../model/upload";
import type { ListType } from "../../parse/pieces";

// Go clients drop `kind` and `apiVersion` from what they list, so many archives hold objects that do not name their type.

export interface ObjectType {
  group: string;
  kind: string;
}

const NAMESPACED_KINDS: Record<string, string> = {
  "": "Pod Event Service Endpoints ConfigMap Secret ServiceAccount PersistentVolumeClaim ReplicationController LimitRange ResourceQuota",
  apps: "Deployment DaemonSet ReplicaSet StatefulSet",
  batch: "Job CronJob",
  policy: "PodDisruptionBudget",
  autoscaling: "HorizontalPodAutoscaler",
  "coordination.k8s.io": "Lease",
  "discovery.k8s.io": "EndpointSlice",
  "networking.k8s.io": "Ingress NetworkPolicy",
  "rbac.authorization.k8s.io": "Role RoleBinding",
  "route.openshift.io": "Route",
  "apps.openshift.io": "DeploymentConfig",
  "image.openshift.io": "ImageStream",
  "machine.openshift.io": "Machine MachineSet MachineHealthCheck ControlPlaneMachineSet",
  "operators.coreos.com": "ClusterServiceVersion Subscription InstallPlan CatalogSource OperatorGroup",
  "metal3.io": "BareMetalHost",
  "controlplane.operator.openshift.io": "PodNetworkConnectivityCheck",
};

const CLUSTER_KINDS: Record<string, string> = {
  "": "Node Namespace PersistentVolume",
  "config.openshift.io":
    "ClusterOperator ClusterVersion Infrastructure Network Proxy APIServer Authentication FeatureGate Image Ingress OAuth Scheduler DNS Node ImageDigestMirrorSet ImageTagMirrorSet",
  "operator.openshift.io": "ImageContentSourcePolicy KubeAPIServer KubeControllerManager KubeScheduler Etcd",
  "machineconfiguration.openshift.io": "MachineConfigPool MachineConfig ControllerConfig",
  "certificates.k8s.io": "CertificateSigningRequest",
  "apiregistration.k8s.io": "APIService",
  "apiextensions.k8s.io": "CustomResourceDefinition",
  "admissionregistration.k8s.io": "ValidatingWebhookConfiguration MutatingWebhookConfiguration",
  "rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding",
  "storage.k8s.io": "StorageClass VolumeAttachment CSIDriver CSINode",
  "scheduling.k8s.io": "PriorityClass",
  "security.openshift.io": "SecurityContextConstraints",
  "network.openshift.io": "HostSubnet NetNamespace",
};

function typesOf(table: Record<string, string>): ObjectType[] {
  return Object.entries(table).flatMap(([group, kinds]) => kinds.split(" ").map((kind) => ({ group, kind })));
}

const NAMESPACED_TYPES = typesOf(NAMESPACED_KINDS);
const KNOWN_TYPES = [...NAMESPACED_TYPES, ...typesOf(CLUSTER_KINDS)];

export function isClusterWide(type: ObjectType): boolean {
  return KNOWN_TYPES.some(({ group, kind }) => type.kind === kind && type.group === group) && !isNamespaced(type);
}

export function isNamespaced({ group, kind }: ObjectType): boolean {
  return NAMESPACED_TYPES.some((type) => type.kind === kind && type.group === group);
}

/** An absent `apiVersion` leaves the group to the kind's usual one. */
export function statedType(kind: string, apiVersion: string | null, placement?: Placement): ObjectType {
  if (apiVersion !== null) return { group: apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/"))), kind };
  const placed = placement && placedGroup(placement);
  const known = KNOWN_TYPES.filter((type) => type.kind === kind);
  return known.find((type) => type.group === placed) ?? known[0] ?? { group: placed ?? "", kind };
}

export function listedType(list: ListType | null, placement: Placement): ObjectType | null {
  const kind = list?.kind?.endsWith("List") ? list.kind.slice(0, -"List".length) : "";
  return list && kind !== "" ? statedType(kind, list.apiVersion, placement) : null;
}

function placedGroup(placement: Placement): string | undefined {
  return placement.resource?.group === "core" ? "" : placement.resource?.group;
}

function singular(plural: string): string {
  return plural.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "");
}

function namedType(name: string, group: string | undefined): ObjectType | undefined {
  const word = name.toLowerCase().replace(/[-_]/g, "");
  const forms = [word, singular(word), word.replace(/e?s$/, ""), kindOfShortName(singular(word))?.toLowerCase()];
  return KNOWN_TYPES.find((type) => forms.includes(type.kind.toLowerCase()) && (group ?? type.group) === type.group);
}

function unknownType(plural: string, group = ""): ObjectType {
  const guess = singular(plural);
  return { group, kind: guess.charAt(0).toUpperCase() + guess.slice(1) };
}

const typesByWord = new Map<string, ObjectType | null>();

/** The known type that a command would mean by `pods`, `deploy` or `machines.machine.openshift.io`. */
export function typeNamed(word: string): ObjectType | null {
  const known = typesByWord.get(word);
  if (known !== undefined) return known;
  const [name = "", ...group] = word.split(".").filter((part) => !/^v\d\w*$|^extensions$/.test(part));
  const inGroup = KNOWN_TYPES.find((type) => group.length > 0 && `${type.group}.`.startsWith(`${group.join(".")}.`));
  const found = group.length > 0 && !inGroup ? undefined : namedType(kindOfShortName(name) ?? name, inGroup?.group);
  if (typesByWord.size < 1000) typesByWord.set(word, found ?? null);
  return found ?? null;
}

export function guessedType(word: string): ObjectType {
  const [name = "", ...group] = word.split(".");
  return typeNamed(word) ?? unknownType(name, group.join("."));
}

/** Of `oc-get-pods.txt` or `describe_co`. */
export function typeInFileName(path: string): ObjectType | null {
  const words = path.slice(path.lastIndexOf("/") + 1).split(/[^A-Za-z]+/);
  const types = words.filter((word) => !/^(?:no|ip|ns)$/.test(word)).flatMap((word) => typeNamed(word) ?? []);
  return types.length === 1 ? (types[0] ?? null) : null;
}

/** The type that the layout gives this file, or that its name or folder spells out. */
export function placedType(path: string, placement: Placement): ObjectType | null {
  const plural = placement.resource?.plural;
  const group = placedGroup(placement);
  if (plural) return namedType(plural, group) ?? unknownType(plural, group);
  const [file = "", folder = ""] = path.split("/").reverse();
  return namedType(folder, group) ?? namedType(file.replace(/\..*/, ""), group) ?? null;
}

function has(value: unknown, ...path: string[]): boolean {
  return (valueAt(value, ...path) ?? null) !== null;
}

/** Only shapes that no other kind has. */
const SHAPES: readonly [kind: string, test: (value: unknown) => boolean][] = [
  ["Event", (value) => has(value, "involvedObject") || has(value, "regarding") || isReducedEvent(value)],
  ["Pod", (value) => listAt(value, "spec", "containers").length > 0 || has(value, "status", "containerStatuses")],
  ["Node", (value) => has(value, "status", "nodeInfo")],
  ["ClusterVersion", (value) => has(value, "spec", "clusterID") && has(value, "status", "desired")],
  ["ClusterOperator", (value) => has(value, "status", "relatedObjects") && !has(value, "metadata", "namespace")],
  ["Infrastructure", (value) => has(value, "status", "infrastructureName")],
  ["MachineConfigPool", (value) => has(value, "spec", "machineConfigSelector")],
  ["Machine", (value) => has(value, "spec", "providerSpec")],
  ["DaemonSet", (value) => has(value, "status", "desiredNumberScheduled")],
  ["Deployment", (value) => has(value, "spec", "progressDeadlineSeconds")],
  ["StatefulSet", (value) => has(value, "spec", "podManagementPolicy")],
  [
    "ReplicaSet",
    (value) =>
      textAt(value, "metadata", "ownerReferences", 0, "kind") === "Deployment" && has(value, "spec", "template"),
  ],
  ["Job", (value) => has(value, "spec", "backoffLimit")],
  ["Service", (value) => has(value, "spec", "clusterIP")],
  ["PodDisruptionBudget", (value) => has(value, "status", "disruptionsAllowed")],
  ["CertificateSigningRequest", (value) => has(value, "spec", "signerName")],
  ["CustomResourceDefinition", (value) => has(value, "spec", "names", "plural")],
  ["Secret", (value) => has(value, "type") && (has(value, "data") || has(value, "stringData"))],
];

/** Insights keeps five fields of an event, and no metadata. */
export function isReducedEvent(value: unknown): boolean {
  return has(value, "lastTimestamp") && (has(value, "message") || has(value, "reason"));
}

export function shapedType(value: unknown): ObjectType | null {
  const kind = SHAPES.find(([, test]) => test(value))?.[0];
  return KNOWN_TYPES.find((type) => type.kind === kind) ?? null;
}

export function isEvent({ group, kind }: ObjectType): boolean {
  return kind === "Event" && (group === "" || group === "events.k8s.io");
}

const REPLIES = new Set(["Status", "APIGroup", "APIVersions", "APIGroupDiscovery", "Table", "AdmissionReview"]);

/** As against the API's replies, discovery documents and reviews. */
export function isStored({ group, kind }: ObjectType): boolean {
  if (REPLIES.has(kind)) return group.includes(".") && !group.endsWith(".k8s.io");
  return !(kind.endsWith("Review") && /^(?:authorization|authentication|security)\./.test(group));
}
