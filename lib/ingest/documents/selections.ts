import { allBut, type Choice, KEYS_ONLY, only, type Selection } from "../../parse/selection";
import type { ObjectType } from "./object-types";

// What is parsed of each kind, and kept as its light body. Everything else stays text.

const IDENTITY = { name: true, namespace: true, uid: true, creationTimestamp: true };
const BRIEF_METADATA = only({
  ...IDENTITY,
  resourceVersion: true,
  labels: true,
  ownerReferences: true,
  generation: true,
  deletionTimestamp: true,
  finalizers: true,
});
const METADATA = allBut({
  managedFields: false,
  selfLink: false,
  annotations: allBut({ "kubectl.kubernetes.io/last-applied-configuration": false }),
});
/** Insights writes operator configuration with a top-level `name` and no metadata. */
const TYPE = { apiVersion: true, kind: true, name: true };

/** Health reads the status of every kind. These members of it are long lists of other things. */
const STATUS = allBut({
  bundleLookups: only({ conditions: true }),
  channels: false,
  components: false,
  currentHour: false,
  images: false,
  last24h: false,
  plan: false,
  relatedObjects: false,
  resources: false,
  tags: only({ tag: true, conditions: true }),
});

function body(fields: Record<string, Choice> = {}): Selection {
  return only({ ...TYPE, metadata: METADATA, spec: true, status: true, ...fields });
}

function brief(fields: Record<string, Choice>): Selection {
  return only({ ...TYPE, metadata: BRIEF_METADATA, status: STATUS, ...fields });
}

const CONTAINER = only({ name: true, image: true, resources: true, restartPolicy: true });
const WORKLOAD = body({ spec: allBut({ template: false, volumeClaimTemplates: false }) });
const CONFIGURATION = body({ spec: allBut({ observedConfig: false }) });
const OTHER = brief({ spec: only({ replicas: true, paused: true, suspend: true }) });

const SELECTIONS = new Map<string, Selection>(
  Object.entries({
    "/Pod": body({
      spec: only({
        nodeName: true,
        nodeSelector: true,
        hostNetwork: true,
        overhead: true,
        resources: true,
        restartPolicy: true,
        containers: CONTAINER,
        initContainers: CONTAINER,
      }),
    }),
    "/Node": body({ status: allBut({ images: false }) }),
    "/Namespace": body(),
    "/Service": body(),
    "/PersistentVolumeClaim": body(),
    "apps/Deployment": WORKLOAD,
    "apps/ReplicaSet": WORKLOAD,
    "apps/StatefulSet": WORKLOAD,
    "apps/DaemonSet": body({ spec: allBut({ template: only({ spec: only({ nodeSelector: true }) }) }) }),
    "batch/Job": WORKLOAD,
    "policy/PodDisruptionBudget": body(),
    "certificates.k8s.io/CertificateSigningRequest": body({
      status: allBut({ certificate: "key" }),
    }),
    "apiregistration.k8s.io/APIService": body({ spec: allBut({ caBundle: false }) }),
    "machine.openshift.io/Machine": body(),
    "machineconfiguration.openshift.io/MachineConfigPool": body(),
    "controlplane.operator.openshift.io/PodNetworkConnectivityCheck": body({
      status: allBut({ successes: false, failures: false }),
    }),

    "/ConfigMap": brief({ data: KEYS_ONLY, binaryData: KEYS_ONLY }),
    "/Secret": brief({ data: KEYS_ONLY, stringData: KEYS_ONLY, type: true }),
    "/Endpoints": brief({ subsets: only({ addresses: only({ ip: true }), ports: only({ port: true }) }) }),
    "/PersistentVolume": brief({ spec: true }),
    "/ServiceAccount": brief({ secrets: true }),
    "/ReplicationController": brief({ spec: only({ replicas: true }) }),
    "apps.openshift.io/DeploymentConfig": brief({ spec: only({ replicas: true }) }),
    "autoscaling/HorizontalPodAutoscaler": brief({ spec: true }),
    "batch/CronJob": brief({ spec: only({ schedule: true, suspend: true }) }),
    "coordination.k8s.io/Lease": brief({ spec: only({ holderIdentity: true }) }),
    "discovery.k8s.io/EndpointSlice": brief({ addressType: true, ports: true, endpoints: only({ addresses: true }) }),
    "route.openshift.io/Route": brief({
      spec: allBut({ tls: only({ termination: true, insecureEdgeTerminationPolicy: true }) }),
    }),
    "networking.k8s.io/Ingress": brief({
      spec: only({ ingressClassName: true, rules: only({ host: true }) }),
    }),
    "storage.k8s.io/StorageClass": brief({
      provisioner: true,
      reclaimPolicy: true,
      volumeBindingMode: true,
      allowVolumeExpansion: true,
    }),
    "rbac.authorization.k8s.io/RoleBinding": brief({ roleRef: true }),
    "rbac.authorization.k8s.io/ClusterRoleBinding": brief({ roleRef: true }),
    "machine.openshift.io/MachineSet": brief({ spec: only({ replicas: true }) }),
    "machineconfiguration.openshift.io/MachineConfig": brief({
      metadata: METADATA,
      spec: only({ config: only({ ignition: only({ version: true }) }) }),
    }),
    "operators.coreos.com/ClusterServiceVersion": brief({
      spec: only({ displayName: true, version: true, replaces: true }),
      status: only({ phase: true, reason: true, message: true, lastTransitionTime: true }),
    }),
    "operators.coreos.com/Subscription": brief({ spec: only({ name: true, source: true, channel: true }) }),
  }),
);

/** Workloads lived in `extensions` until Kubernetes 1.16. */
export function typeKey({ group, kind }: ObjectType): string {
  return `${group === "extensions" ? (kind === "Ingress" ? "networking.k8s.io" : "apps") : group}/${kind}`;
}

export function selectionOf(type: ObjectType): Selection {
  const isConfiguration = type.group === "config.openshift.io" || type.group === "operator.openshift.io";
  return SELECTIONS.get(typeKey(type)) ?? (isConfiguration ? CONFIGURATION : OTHER);
}

const INVOLVED = only({ kind: true, namespace: true, name: true, fieldPath: true });

export const EVENT_SELECTION = allBut({
  apiVersion: false,
  kind: false,
  metadata: only(IDENTITY),
  involvedObject: INVOLVED,
  regarding: INVOLVED,
  related: false,
});

/** Enough to tell the type of an object that does not state it. */
export const PROBE_SELECTION = allBut({
  metadata: BRIEF_METADATA,
  data: KEYS_ONLY,
  spec: allBut({ template: KEYS_ONLY, versions: false, validation: false, config: false, containers: KEYS_ONLY }),
});
