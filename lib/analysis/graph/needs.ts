// What an object's own fields say that it depends on.
import type { ObjectRef } from "../../model/contract";
import { isObject, type JsonPath, listAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";

export interface Need {
  to: ObjectRef;
  /** The key of a ConfigMap or Secret that must be in it. */
  key: string | null;
  /** A verb for the edge: "mounts", "runs on". */
  role: string;
  /** Where the name stands. */
  field: JsonPath;
  optional: boolean;
}

/** A dotted path to a name, in which `*` is every item of a list; then the kind that is named, and the role. */
type Reference = readonly [path: string, kind: string, role: string];

const OF_CONTAINERS: readonly Reference[] = [
  ["env.*.valueFrom.configMapKeyRef.name", "ConfigMap", "reads"],
  ["env.*.valueFrom.secretKeyRef.name", "Secret", "reads"],
  ["envFrom.*.configMapRef.name", "ConfigMap", "reads"],
  ["envFrom.*.secretRef.name", "Secret", "reads"],
];
const OF_PODS: readonly Reference[] = [
  ["nodeName", "Node", "runs on"],
  ["serviceAccountName", "ServiceAccount", "runs as"],
  ["priorityClassName", "PriorityClass", "is ranked by"],
  ["runtimeClassName", "RuntimeClass", "is run by"],
  ["imagePullSecrets.*.name", "Secret", "pulls with"],
  ["volumes.*.persistentVolumeClaim.claimName", "PersistentVolumeClaim", "mounts"],
  ["volumes.*.configMap.name", "ConfigMap", "mounts"],
  ["volumes.*.secret.secretName", "Secret", "mounts"],
  ["volumes.*.projected.sources.*.configMap.name", "ConfigMap", "mounts"],
  ["volumes.*.projected.sources.*.secret.name", "Secret", "mounts"],
  ...["initContainers", "containers"].flatMap((list) =>
    OF_CONTAINERS.map(([path, kind, role]): Reference => [`${list}.*.${path}`, kind, role]),
  ),
];
const WEBHOOKS: readonly Reference[] = [["webhooks.*.clientConfig.service.name", "Service", "calls"]];

/** A `kind` or `namespace` beside the name overrides the table's kind and the object's own namespace. */
const OF_KINDS: Record<string, readonly Reference[]> = {
  PersistentVolumeClaim: [
    ["spec.volumeName", "PersistentVolume", "is bound to"],
    ["spec.storageClassName", "StorageClass", "asks for"],
  ],
  Route: [
    ["spec.to.name", "Service", "forwards to"],
    ["spec.alternateBackends.*.name", "Service", "forwards to"],
  ],
  Ingress: [
    ["spec.rules.*.http.paths.*.backend.service.name", "Service", "forwards to"],
    ["spec.defaultBackend.service.name", "Service", "forwards to"],
    ["spec.tls.*.secretName", "Secret", "serves"],
  ],
  APIService: [["spec.service.name", "Service", "is served by"]],
  ValidatingWebhookConfiguration: WEBHOOKS,
  MutatingWebhookConfiguration: WEBHOOKS,
  CustomResourceDefinition: [["spec.conversion.webhook.clientConfig.service.name", "Service", "calls"]],
  HorizontalPodAutoscaler: [["spec.scaleTargetRef.name", "Deployment", "scales"]],
  MachineConfigPool: [["spec.configuration.name", "MachineConfig", "applies"]],
  BareMetalHost: [["spec.bmc.credentialsName", "Secret", "signs in with"]],
  Machine: [["spec.providerSpec.value.credentialsSecret.name", "Secret", "signs in with"]],
  MachineSet: [["spec.template.spec.providerSpec.value.credentialsSecret.name", "Secret", "signs in with"]],
  NodePool: [["spec.clusterName", "HostedCluster", "belongs to"]],
  Subscription: [
    ["spec.source", "CatalogSource", "installs from"],
    ["status.installPlanRef.name", "InstallPlan", "waits for"],
    ["status.currentCSV", "ClusterServiceVersion", "installs"],
  ],
  ClusterServiceVersion: [["spec.install.spec.deployments.*.name", "Deployment", "runs"]],
};
const CLUSTER_SCOPED = new Set([
  "Node",
  "Namespace",
  "PersistentVolume",
  "StorageClass",
  "PriorityClass",
  "RuntimeClass",
  "MachineConfig",
]);
const POD_SPECS: readonly JsonPath[] = [
  ["spec", "template", "spec"],
  ["spec", "jobTemplate", "spec", "template", "spec"],
];

export function refTo(kind: string, namespace: string | null, name: string): ObjectRef {
  return { kind, namespace: CLUSTER_SCOPED.has(kind) ? null : namespace, name };
}

/** Where the spec of a pod, or of the pods that a workload makes, lies. */
export function podSpecField({ kind, body }: Resource): JsonPath | null {
  return kind === "Pod" ? ["spec"] : (POD_SPECS.find((field) => valueAt(body, ...field, "containers")) ?? null);
}

export interface ContainerSpec {
  name: string;
  spec: unknown;
  field: JsonPath;
}

/** Init containers first. */
export function containerSpecs(resource: Resource): ContainerSpec[] {
  const pod = podSpecField(resource);
  if (!pod) return [];
  return ["initContainers", "containers"].flatMap((list) =>
    listAt(resource.body, ...pod, list).map((spec, at) => ({
      name: textAt(spec, "name") ?? "",
      spec,
      field: [...pod, list, at],
    })),
  );
}

/** The object must have been fetched whole. */
export function needsOf(resource: Resource): Need[] {
  const pod = podSpecField(resource);
  return [
    ...(pod ? OF_PODS.flatMap((reference) => follow(resource, pod, reference)) : []),
    ...(OF_KINDS[resource.kind] ?? []).flatMap((reference) => follow(resource, [], reference)),
    ...annotated(resource, "k8s.v1.cni.cncf.io/networks", "NetworkAttachmentDefinition", "joins"),
    ...annotated(resource, "machine.openshift.io/machine", "Machine", "is made by"),
    ...annotated(resource, "metal3.io/BareMetalHost", "BareMetalHost", "runs on"),
  ];
}

function follow({ body, namespace }: Resource, base: JsonPath, [path, usualKind, role]: Reference): Need[] {
  let fields: JsonPath[] = [base];
  for (const step of path.split(".")) {
    fields = fields.flatMap((field) =>
      step === "*" ? listAt(body, ...field).map((_, at) => [...field, at]) : [[...field, step]],
    );
  }
  return fields.flatMap((field) => {
    const name = textAt(body, ...field);
    const beside = valueAt(body, ...field.slice(0, -1));
    if (name === null || !isObject(beside)) return [];
    const space = textAt(beside, "namespace") ?? textAt(beside, "sourceNamespace") ?? namespace;
    const to = refTo(textAt(beside, "kind") ?? usualKind, space, name);
    const keys = [beside, ...listAt(beside, "items")].flatMap((holder) => textAt(holder, "key") ?? []);
    // The kubelet pulls without a secret that is missing, and a public image needs none.
    const optional = beside.optional === true || role === "pulls with";
    return (keys.length > 0 ? keys : [null]).map((key) => ({ to, key, role, field, optional }));
  });
}

/** Annotations that hold "name" or "namespace/name", perhaps several. */
function annotated({ body, namespace }: Resource, annotation: string, kind: string, role: string): Need[] {
  const field = ["metadata", "annotations", annotation];
  return (textAt(body, ...field) ?? "").split(",").flatMap((item) => {
    const [, space, name] = /^\s*(?:([\w-]+)\/)?([\w.-]+)(?:@\w+)?\s*$/.exec(item) ?? [];
    return name ? { to: refTo(kind, space ?? namespace, name), key: null, role, field, optional: false } : [];
  });
}
