import { type JsonObject, listAt, numberAt, objectAt, textAt, valueAt } from "../../../model/json";
import { formatDuration, parseTime } from "../../../model/time";
import {
  type Cells,
  condition,
  conditionStatus,
  count,
  firstThree,
  joined,
  keyCount,
  NONE,
  type Printers,
  text,
  texts,
} from "./cells";
import { podCells } from "./pods";

const ROLE_LABEL = "node-role.kubernetes.io/";
const ACCESS_MODES = new Map([
  ["ReadWriteOnce", "RWO"],
  ["ReadOnlyMany", "ROX"],
  ["ReadWriteMany", "RWX"],
  ["ReadWriteOncePod", "RWOP"],
]);

function nodeCells(node: JsonObject): Cells {
  const ready = conditionStatus(node, "Ready");
  const labels = objectAt(node, "metadata", "labels");
  const roles = Object.keys(labels).flatMap((label) =>
    label.startsWith(ROLE_LABEL) ? label.slice(ROLE_LABEL.length) : [],
  );
  const addresses = listAt(node, "status", "addresses");
  const info = objectAt(node, "status", "nodeInfo");
  const cordon = valueAt(node, "spec", "unschedulable") === true ? ",SchedulingDisabled" : "";
  return {
    STATUS: (ready === "True" ? "Ready" : ready === "" ? "Unknown" : "NotReady") + cordon,
    ROLES: joined([...new Set([...roles, ...texts([labels], "kubernetes.io/role")])].sort()),
    VERSION: text(info, "kubeletVersion"),
    "INTERNAL-IP":
      textAt(
        addresses.find((address) => textAt(address, "type") === "InternalIP"),
        "address",
      ) ?? NONE,
    "OS-IMAGE": text(info, "osImage"),
    "KERNEL-VERSION": text(info, "kernelVersion"),
    "CONTAINER-RUNTIME": text(info, "containerRuntimeVersion"),
  };
}

function balancerAddresses(object: JsonObject): string[] {
  return listAt(object, "status", "loadBalancer", "ingress").flatMap(
    (entry) => textAt(entry, "ip") ?? textAt(entry, "hostname") ?? [],
  );
}

function serviceCells(service: JsonObject): Cells {
  const spec = objectAt(service, "spec");
  const external = [
    ...balancerAddresses(service),
    ...texts(listAt(spec, "externalIPs")),
    ...texts([spec], "externalName"),
  ];
  const ports = listAt(spec, "ports").map(
    (port) => `${[text(port, "port"), ...texts([port], "nodePort")].join(":")}/${textAt(port, "protocol") ?? "TCP"}`,
  );
  return {
    TYPE: textAt(spec, "type") ?? "ClusterIP",
    "CLUSTER-IP": textAt(spec, "clusterIP") ?? NONE,
    "EXTERNAL-IP": joined(external, spec.type === "LoadBalancer" ? "<pending>" : NONE),
    "PORT(S)": joined(ports),
  };
}

function endpointsCells(endpoints: JsonObject): Cells {
  const targets = listAt(endpoints, "subsets").flatMap((subset) => {
    const addresses = texts(listAt(subset, "addresses"), "ip");
    const ports = texts(listAt(subset, "ports"), "port").slice(0, 100);
    if (ports.length === 0) return addresses;
    return ports.flatMap((port) => addresses.map((ip) => `${ip.includes(":") ? `[${ip}]` : ip}:${port}`));
  });
  return { ENDPOINTS: firstThree(targets) };
}

function accessModes(value: unknown): string {
  return joined(
    texts(listAt(value, "accessModes")).map((mode) => ACCESS_MODES.get(mode) ?? mode),
    "",
  );
}

function phaseOf(object: JsonObject): string {
  return textAt(object, "metadata", "deletionTimestamp") === null ? text(object, "status", "phase") : "Terminating";
}

function jobCells(job: JsonObject): Cells {
  const state = ["Complete", "Failed", "Suspended"].find((type) => conditionStatus(job, type) === "True");
  const start = parseTime(valueAt(job, "status", "startTime"));
  const end = parseTime(valueAt(job, "status", "completionTime"));
  return {
    STATUS: state ?? (end === null ? "Running" : "Complete"),
    COMPLETIONS: `${count(job, "status", "succeeded")}/${numberAt(job, "spec", "completions") ?? 1}`,
    DURATION: start === null || end === null ? "" : formatDuration(end - start),
  };
}

function csrCells(csr: JsonObject): Cells {
  const decision = ["Denied", "Approved"].find((type) => condition(csr, type)) ?? "Pending";
  const issued = "certificate" in objectAt(csr, "status");
  return {
    SIGNERNAME: textAt(csr, "spec", "signerName") ?? NONE,
    REQUESTOR: text(csr, "spec", "username"),
    CONDITION: decision + (condition(csr, "Failed") ? ",Failed" : "") + (issued ? ",Issued" : ""),
  };
}

function apiServiceCells(api: JsonObject): Cells {
  const service = valueAt(api, "spec", "service");
  const status = conditionStatus(api, "Available") || "Unknown";
  const reason = status === "True" ? null : textAt(condition(api, "Available"), "reason");
  return {
    SERVICE: service ? `${text(service, "namespace")}/${text(service, "name")}` : "Local",
    AVAILABLE: reason === null ? status : `${status} (${reason})`,
  };
}

export function replicaCells(set: JsonObject): Cells {
  return {
    DESIRED: count(set, "spec", "replicas"),
    CURRENT: count(set, "status", "replicas"),
    READY: count(set, "status", "readyReplicas"),
  };
}

function readyOfDesired(workload: JsonObject): string {
  return `${count(workload, "status", "readyReplicas")}/${numberAt(workload, "spec", "replicas") ?? 1}`;
}

function bindingCells(binding: JsonObject): Cells {
  return { ROLE: `${text(binding, "roleRef", "kind")}/${text(binding, "roleRef", "name")}` };
}

export const KUBERNETES_PRINTERS: Printers = {
  "/Pod": podCells,
  "/Node": nodeCells,
  "/Service": serviceCells,
  "/Endpoints": endpointsCells,
  "/Namespace": (namespace) => ({ STATUS: text(namespace, "status", "phase") }),
  "/ConfigMap": (map) => ({ DATA: keyCount(map, "data", "binaryData") }),
  "/Secret": (secret) => ({ TYPE: textAt(secret, "type") ?? "Opaque", DATA: keyCount(secret, "data", "stringData") }),
  "/ServiceAccount": (account) => ({ SECRETS: String(listAt(account, "secrets").length) }),
  "/ReplicationController": replicaCells,
  "/PersistentVolume": (volume) => ({
    CAPACITY: text(volume, "spec", "capacity", "storage"),
    "ACCESS MODES": accessModes(volume.spec),
    "RECLAIM POLICY": text(volume, "spec", "persistentVolumeReclaimPolicy"),
    STATUS: phaseOf(volume),
    CLAIM: ["namespace", "name"].flatMap((field) => textAt(volume, "spec", "claimRef", field) ?? []).join("/"),
    STORAGECLASS: text(volume, "spec", "storageClassName"),
    REASON: text(volume, "status", "reason"),
  }),
  "/PersistentVolumeClaim": (claim) => ({
    STATUS: phaseOf(claim),
    VOLUME: text(claim, "spec", "volumeName"),
    CAPACITY: text(claim, "status", "capacity", "storage"),
    "ACCESS MODES": accessModes(claim.status),
    STORAGECLASS: text(claim, "spec", "storageClassName"),
  }),
  "apps/Deployment": (deployment) => ({
    READY: readyOfDesired(deployment),
    "UP-TO-DATE": count(deployment, "status", "updatedReplicas"),
    AVAILABLE: count(deployment, "status", "availableReplicas"),
  }),
  "apps/ReplicaSet": replicaCells,
  "apps/StatefulSet": (set) => ({ READY: readyOfDesired(set) }),
  "apps/DaemonSet": (set) => {
    const selector = objectAt(set, "spec", "template", "spec", "nodeSelector");
    return {
      DESIRED: count(set, "status", "desiredNumberScheduled"),
      CURRENT: count(set, "status", "currentNumberScheduled"),
      READY: count(set, "status", "numberReady"),
      "UP-TO-DATE": count(set, "status", "updatedNumberScheduled"),
      AVAILABLE: count(set, "status", "numberAvailable"),
      "NODE SELECTOR": joined(Object.keys(selector).map((label) => `${label}=${text(selector, label)}`)),
    };
  },
  "batch/Job": jobCells,
  "batch/CronJob": (job) => ({
    SCHEDULE: text(job, "spec", "schedule"),
    SUSPEND: valueAt(job, "spec", "suspend") === true ? "True" : "False",
    ACTIVE: String(listAt(job, "status", "active").length),
    "LAST SCHEDULE": textAt(job, "status", "lastScheduleTime") ?? NONE,
  }),
  "autoscaling/HorizontalPodAutoscaler": (scaler) => ({
    REFERENCE: `${text(scaler, "spec", "scaleTargetRef", "kind")}/${text(scaler, "spec", "scaleTargetRef", "name")}`,
    MINPODS: text(scaler, "spec", "minReplicas"),
    MAXPODS: text(scaler, "spec", "maxReplicas"),
    REPLICAS: count(scaler, "status", "currentReplicas"),
  }),
  "policy/PodDisruptionBudget": (budget) => ({
    "MIN AVAILABLE": textAt(budget, "spec", "minAvailable") ?? "N/A",
    "MAX UNAVAILABLE": textAt(budget, "spec", "maxUnavailable") ?? "N/A",
    "ALLOWED DISRUPTIONS": count(budget, "status", "disruptionsAllowed"),
  }),
  "certificates.k8s.io/CertificateSigningRequest": csrCells,
  "apiregistration.k8s.io/APIService": apiServiceCells,
  "coordination.k8s.io/Lease": (lease) => ({ HOLDER: text(lease, "spec", "holderIdentity") }),
  "discovery.k8s.io/EndpointSlice": (slice) => ({
    ADDRESSTYPE: text(slice, "addressType"),
    PORTS: firstThree(texts(listAt(slice, "ports"), "port")),
    ENDPOINTS: firstThree(listAt(slice, "endpoints").flatMap((endpoint) => texts(listAt(endpoint, "addresses")))),
  }),
  "networking.k8s.io/Ingress": (ingress) => ({
    CLASS: textAt(ingress, "spec", "ingressClassName") ?? NONE,
    HOSTS: joined(texts(listAt(ingress, "spec", "rules"), "host"), "*"),
    ADDRESS: joined(balancerAddresses(ingress), ""),
  }),
  "storage.k8s.io/StorageClass": (storage) => ({
    PROVISIONER: text(storage, "provisioner"),
    RECLAIMPOLICY: textAt(storage, "reclaimPolicy") ?? "Delete",
    VOLUMEBINDINGMODE: textAt(storage, "volumeBindingMode") ?? "Immediate",
    ALLOWVOLUMEEXPANSION: textAt(storage, "allowVolumeExpansion") ?? "false",
  }),
  "rbac.authorization.k8s.io/RoleBinding": bindingCells,
  "rbac.authorization.k8s.io/ClusterRoleBinding": bindingCells,
};
