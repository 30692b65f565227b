import type { ResourceKind } from "@/lib/model/api/explore";

/** The OpenShift console's menus. Each has the kinds that it lists, in that order, and then the rest of its API groups. */
const MENUS: readonly (readonly [title: string, kinds: string, groups?: RegExp])[] = [
  ["Home", "ClusterOperator ClusterVersion Event Namespace Project"],
  [
    "Workloads",
    "Pod Deployment DeploymentConfig StatefulSet Secret ConfigMap CronJob Job DaemonSet ReplicaSet ReplicationController HorizontalPodAutoscaler PodDisruptionBudget",
    /^apps\b|^batch$/,
  ],
  [
    "Compute",
    "Node Machine MachineSet MachineConfig MachineConfigPool BareMetalHost",
    /^machine|^autoscaling\.openshift|metal3\.io$|^tuned\.|^performance\./,
  ],
  [
    "Networking",
    "Service Route Ingress NetworkPolicy Endpoints EndpointSlice",
    /network|^k8s\.(?:ovn|cni)\.|\.cni\.cncf\.io$|^ingress\.|nmstate|metallb/,
  ],
  ["Storage", "PersistentVolume PersistentVolumeClaim StorageClass", /storage\.k8s\.io$|rook\.io$|^ocs\.|noobaa/],
  ["Operators", "ClusterServiceVersion Subscription InstallPlan CatalogSource", /operators\.coreos\.com$|^olm\./],
  ["Builds", "BuildConfig Build ImageStream", /^(?:build|image|template)\.openshift\.io$|tekton/],
  ["Observe", "", /^monitoring\.|logging|^observability\./],
  ["User management", "User Group ServiceAccount Role RoleBinding", /^(?:rbac|user|oauth|security)\.|^authorization\./],
  ["Cluster settings", "", /^config\.openshift\.io$|operator\.openshift\.io$/],
  [
    "Administration",
    "ResourceQuota LimitRange CustomResourceDefinition",
    /\.k8s\.io$|^(?:apiserver|quota|console)\.openshift\.io$/,
  ],
];
const OTHERS = "Others";
/** These reuse the names of kinds that the menus list. */
const NAMESAKES = /^config\.openshift\.io$|knative|^messaging\./;

function menuOf({ group, kind }: ResourceKind): string {
  const byName = !NAMESAKES.test(group) || kind.startsWith("Cluster");
  const menu =
    MENUS.find(([, kinds]) => byName && kinds.split(" ").includes(kind)) ??
    MENUS.find(([, , groups]) => groups?.test(group));
  return menu?.[0] ?? OTHERS;
}

export function groupKinds(types: readonly ResourceKind[]): [title: string, types: ResourceKind[]][] {
  return [...MENUS, [OTHERS, ""] as const].map(([title, kinds]) => {
    const listed = kinds.split(" ");
    const place = ({ kind }: ResourceKind): number => (listed.includes(kind) ? listed.indexOf(kind) : listed.length);
    return [title, types.filter((type) => menuOf(type) === title).sort((a, b) => place(a) - place(b))];
  });
}
