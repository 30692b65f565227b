import { allBut, type Choice, KEYS_ONLY, only, type Selection } from "../../parse/selection";
import type { ObjectType } from "./object-types";

// What is parsed of each kind. Everything else stays text.

export interface KindReading {
  selection: Selection;
  /** Analysis reads this kind, so what was parsed is kept as the resource's body. */
  keepsBody: boolean;
}

const IDENTITY = { name: true, namespace: true, uid: true, creationTimestamp: true };
const BRIEF_METADATA = only({
  ...IDENTITY,
  resourceVersion: true,
  labels: true,
  ownerReferences: true,
  deletionTimestamp: true,
});
const METADATA = allBut({
  managedFields: false,
  selfLink: false,
  annotations: allBut({ "kubectl.kubernetes.io/last-applied-configuration": false }),
});
/** Insights writes operator configuration with a top-level `name` and no metadata. */
const TYPE = { apiVersion: true, kind: true, name: true };

function body(fields: Record<string, Choice> = {}): KindReading {
  return { selection: only({ ...TYPE, metadata: METADATA, spec: true, status: true, ...fields }), keepsBody: true };
}

function brief(fields: Record<string, Choice>): KindReading {
  return { selection: only({ ...TYPE, metadata: BRIEF_METADATA, ...fields }), keepsBody: false };
}

const CONTAINER = only({ name: true, image: true, resources: true, restartPolicy: true });
const WORKLOAD = body({ spec: allBut({ template: false, volumeClaimTemplates: false }) });
const CONDITIONS = only({ type: true, status: true });
const CONFIGURATION = body({ spec: allBut({ observedConfig: false }) });
const OTHER = brief({ spec: "key", status: only({ phase: true, state: true, conditions: CONDITIONS }) });

const READINGS = new Map<string, KindReading>(
  Object.entries({
    "/Pod": body({
      spec: only({
        nodeName: true,
        nodeSelector: true,
        hostNetwork: true,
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
    "/PersistentVolume": brief({ spec: true, status: true }),
    "/ServiceAccount": brief({ secrets: true }),
    "/ReplicationController": brief({ spec: only({ replicas: true }), status: true }),
    "apps.openshift.io/DeploymentConfig": brief({ spec: only({ replicas: true }), status: true }),
    "autoscaling/HorizontalPodAutoscaler": brief({ spec: true, status: only({ currentReplicas: true }) }),
    "batch/CronJob": brief({ spec: only({ schedule: true, suspend: true }), status: true }),
    "coordination.k8s.io/Lease": brief({ spec: only({ holderIdentity: true }) }),
    "discovery.k8s.io/EndpointSlice": brief({ addressType: true, ports: true, endpoints: only({ addresses: true }) }),
    "route.openshift.io/Route": brief({
      spec: allBut({ tls: only({ termination: true, insecureEdgeTerminationPolicy: true }) }),
    }),
    "networking.k8s.io/Ingress": brief({
      spec: only({ ingressClassName: true, rules: only({ host: true }) }),
      status: true,
    }),
    "storage.k8s.io/StorageClass": brief({
      provisioner: true,
      reclaimPolicy: true,
      volumeBindingMode: true,
      allowVolumeExpansion: true,
    }),
    "rbac.authorization.k8s.io/RoleBinding": brief({ roleRef: true }),
    "rbac.authorization.k8s.io/ClusterRoleBinding": brief({ roleRef: true }),
    "machine.openshift.io/MachineSet": brief({ spec: only({ replicas: true }), status: true }),
    "machineconfiguration.openshift.io/MachineConfig": brief({
      metadata: METADATA,
      spec: only({ config: only({ ignition: only({ version: true }) }) }),
    }),
    "operators.coreos.com/ClusterServiceVersion": brief({
      spec: only({ displayName: true, version: true, replaces: true }),
      status: only({ phase: true }),
    }),
    "operators.coreos.com/Subscription": brief({ spec: only({ name: true, source: true, channel: true }) }),
  }),
);

/** Workloads lived in `extensions` until Kubernetes 1.16. */
export function typeKey({ group, kind }: ObjectType): string {
  return `${group === "extensions" ? (kind === "Ingress" ? "networking.k8s.io" : "apps") : group}/${kind}`;
}

export function readingOf(type: ObjectType): KindReading {
  const isConfiguration = type.group === "config.openshift.io" || type.group === "operator.openshift.io";
  return READINGS.get(typeKey(type)) ?? (isConfiguration ? CONFIGURATION : OTHER);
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
