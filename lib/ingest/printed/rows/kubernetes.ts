import { ingressPoints } from "../describe/network";
import { signingStatus } from "../describe/nodes";
import type { Draft, Fields } from "../draft";
import {
  accessModes,
  ago,
  claimRef,
  commaList,
  integer,
  labelMap,
  labelSelector,
  numberOrText,
  reference,
  subsetOf,
  truth,
} from "../values";
import { podOfRow } from "./pods";
import { type Cells, condition, containersIn, fraction, type TableKind } from "./row";

function workloadSpec(cells: Cells, replicas?: number): Fields {
  return {
    replicas,
    selector: labelSelector(cells.SELECTOR),
    template: { spec: { containers: containersIn(cells), nodeSelector: labelMap(cells["NODE SELECTOR"]) } },
  };
}

function replicaSet(cells: Cells): Fields {
  return {
    spec: workloadSpec(cells, integer(cells.DESIRED)),
    status: { replicas: integer(cells.CURRENT), readyReplicas: integer(cells.READY) },
  };
}

function node(cells: Cells): Fields {
  const words = commaList(cells.STATUS);
  const ready = words.includes("Ready") ? "True" : words.includes("NotReady") ? "False" : "Unknown";
  return {
    metadata: {
      labels: Object.fromEntries(commaList(cells.ROLES).map((role) => [`node-role.kubernetes.io/${role}`, ""])),
    },
    spec: { unschedulable: words.includes("SchedulingDisabled") || undefined },
    status: {
      conditions: [condition("Ready", ready)],
      addresses: [
        cells["INTERNAL-IP"] && { type: "InternalIP", address: cells["INTERNAL-IP"] },
        cells["EXTERNAL-IP"] && { type: "ExternalIP", address: cells["EXTERNAL-IP"] },
      ],
      nodeInfo: {
        kubeletVersion: cells.VERSION,
        osImage: cells["OS-IMAGE"],
        kernelVersion: cells["KERNEL-VERSION"],
        containerRuntimeVersion: cells["CONTAINER-RUNTIME"],
      },
    },
  };
}

function service(cells: Cells): Fields {
  const ports = commaList(cells["PORT(S)"]).map((text): Draft => {
    const [, port, nodePort, protocol] = /^(\d+)(?::(\d+))?\/(\w+)$/.exec(text) ?? [];
    return { port: integer(port), nodePort: integer(nodePort), protocol };
  });
  const external = cells["EXTERNAL-IP"];
  return {
    spec: {
      type: cells.TYPE,
      clusterIP: cells["CLUSTER-IP"],
      externalName: cells.TYPE === "ExternalName" ? external : undefined,
      ports,
      selector: labelMap(cells.SELECTOR),
    },
    status: { loadBalancer: { ingress: cells.TYPE === "LoadBalancer" ? ingressPoints(external) : undefined } },
  };
}

function storage(cells: Cells): Fields {
  return {
    storageClassName: cells.STORAGECLASS,
    accessModes: accessModes(cells["ACCESS MODES"]),
    volumeMode: cells.VOLUMEMODE,
  };
}

/** "pods: 1/10, requests.cpu: 2/1" */
function quota(cells: Cells): Fields {
  const amounts = [...`${cells.REQUEST ?? ""} ${cells.LIMIT ?? ""}`.matchAll(/([\w./-]+): ([\w.]+)\/([\w.]+)/g)];
  const hard = Object.fromEntries(amounts.map(([, name, , most]) => [name, most]));
  return { spec: { hard }, status: { hard, used: Object.fromEntries(amounts.map(([, name, used]) => [name, used])) } };
}

const nothing = (): Fields => ({});

/** The first whose headings a table has is its kind. */
export const KUBERNETES_TABLES: Record<string, TableKind> = {
  Pod: {
    telling: ["READY", "STATUS"],
    usual: "READY,STATUS,RESTARTS,AGE,IP,NODE,NOMINATED NODE,READINESS GATES",
    read: podOfRow,
  },
  Node: {
    telling: ["STATUS", "ROLES"],
    usual: "STATUS,ROLES,AGE,VERSION,INTERNAL-IP,EXTERNAL-IP,OS-IMAGE,KERNEL-VERSION,CONTAINER-RUNTIME",
    read: node,
  },
  DaemonSet: {
    telling: ["DESIRED", "NODE SELECTOR"],
    read: (cells) => ({
      spec: workloadSpec(cells),
      status: {
        desiredNumberScheduled: integer(cells.DESIRED),
        currentNumberScheduled: integer(cells.CURRENT),
        numberReady: integer(cells.READY),
        updatedNumberScheduled: integer(cells["UP-TO-DATE"]),
        numberAvailable: integer(cells.AVAILABLE),
      },
    }),
  },
  Deployment: {
    telling: ["UP-TO-DATE", "AVAILABLE"],
    usual: "READY,UP-TO-DATE,AVAILABLE,AGE,CONTAINERS,IMAGES,SELECTOR",
    read: (cells) => ({
      spec: workloadSpec(cells, fraction(cells.READY)[1] ?? integer(cells.DESIRED)),
      status: {
        readyReplicas: fraction(cells.READY)[0],
        updatedReplicas: integer(cells["UP-TO-DATE"]),
        availableReplicas: integer(cells.AVAILABLE),
      },
    }),
  },
  ReplicaSet: { telling: ["DESIRED", "CURRENT", "READY"], read: replicaSet },
  ReplicationController: { telling: [], read: replicaSet },
  StatefulSet: {
    telling: [],
    read: (cells) => ({
      spec: workloadSpec(cells, fraction(cells.READY)[1]),
      status: { readyReplicas: fraction(cells.READY)[0] },
    }),
  },
  Job: {
    telling: ["COMPLETIONS", "DURATION"],
    read: (cells) => ({
      spec: { ...workloadSpec(cells), completions: fraction(cells.COMPLETIONS)[1] },
      status: {
        succeeded: fraction(cells.COMPLETIONS)[0],
        conditions: /^(?:Complete|Failed|Suspended)$/.test(cells.STATUS ?? "")
          ? [condition(cells.STATUS ?? "", "True")]
          : [],
      },
    }),
  },
  CronJob: {
    telling: ["SCHEDULE", "SUSPEND"],
    read: (cells) => ({
      spec: { schedule: cells.SCHEDULE, suspend: truth(cells.SUSPEND) },
      status: { lastScheduleTime: ago(cells["LAST SCHEDULE"]) },
    }),
  },
  Service: { telling: ["CLUSTER-IP"], usual: "TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE,SELECTOR", read: service },
  EndpointSlice: {
    telling: ["ADDRESSTYPE"],
    read: (cells) => ({
      addressType: cells.ADDRESSTYPE,
      ports: commaList(cells.PORTS).map((port) => ({ port: integer(port) })),
      endpoints: commaList(cells.ENDPOINTS).map((address) => ({ addresses: [address] })),
    }),
  },
  Endpoints: { telling: ["ENDPOINTS"], read: (cells) => ({ subsets: [subsetOf(cells.ENDPOINTS)] }) },
  Ingress: {
    telling: ["HOSTS", "ADDRESS"],
    read: (cells) => ({
      spec: {
        ingressClassName: cells.CLASS,
        rules: commaList(cells.HOSTS).map((host) => ({ host: host === "*" ? undefined : host })),
      },
      status: { loadBalancer: { ingress: ingressPoints(cells.ADDRESS) } },
    }),
  },
  NetworkPolicy: {
    telling: ["POD-SELECTOR"],
    read: (cells) => ({ spec: { podSelector: labelSelector(cells["POD-SELECTOR"] ?? "") } }),
  },
  PersistentVolume: {
    telling: ["RECLAIM POLICY", "CLAIM"],
    read: (cells) => ({
      spec: {
        ...storage(cells),
        capacity: { storage: cells.CAPACITY },
        persistentVolumeReclaimPolicy: cells["RECLAIM POLICY"],
        claimRef: claimRef(cells.CLAIM),
      },
      status: { phase: cells.STATUS, reason: cells.REASON },
    }),
  },
  PersistentVolumeClaim: {
    telling: ["VOLUME", "CAPACITY"],
    read: (cells) => ({
      spec: { ...storage(cells), volumeName: cells.VOLUME },
      status: { phase: cells.STATUS, capacity: { storage: cells.CAPACITY } },
    }),
  },
  StorageClass: {
    telling: ["PROVISIONER"],
    read: (cells) => ({
      metadata: {
        annotations: {
          "storageclass.kubernetes.io/is-default-class": cells.NAME?.endsWith("(default)") ? "true" : undefined,
        },
      },
      provisioner: cells.PROVISIONER,
      reclaimPolicy: cells.RECLAIMPOLICY,
      volumeBindingMode: cells.VOLUMEBINDINGMODE,
      allowVolumeExpansion: truth(cells.ALLOWVOLUMEEXPANSION),
    }),
  },
  ResourceQuota: { telling: ["REQUEST", "LIMIT"], read: quota },
  PodDisruptionBudget: {
    telling: ["ALLOWED DISRUPTIONS"],
    read: (cells) => {
      const given = (cell: string | undefined): Draft => (cell === "N/A" ? undefined : numberOrText(cell));
      return {
        spec: { minAvailable: given(cells["MIN AVAILABLE"]), maxUnavailable: given(cells["MAX UNAVAILABLE"]) },
        status: { disruptionsAllowed: integer(cells["ALLOWED DISRUPTIONS"]) },
      };
    },
  },
  HorizontalPodAutoscaler: {
    telling: ["MINPODS", "MAXPODS"],
    read: (cells) => ({
      spec: {
        scaleTargetRef: reference(cells.REFERENCE),
        minReplicas: integer(cells.MINPODS),
        maxReplicas: integer(cells.MAXPODS),
      },
      status: { currentReplicas: integer(cells.REPLICAS) },
    }),
  },
  CertificateSigningRequest: {
    telling: ["REQUESTOR", "CONDITION"],
    read: (cells) => ({
      spec: { signerName: cells.SIGNERNAME, username: cells.REQUESTOR },
      status: signingStatus(cells.CONDITION),
    }),
  },
  APIService: {
    telling: ["SERVICE", "AVAILABLE"],
    read: (cells) => {
      const [, status, reason] = /^(\w+)(?: \((.*)\))?/.exec(cells.AVAILABLE ?? "") ?? [];
      const [namespace, name] = cells.SERVICE?.split("/") ?? [];
      return {
        spec: { service: name && { namespace, name } },
        status: { conditions: [condition("Available", status, { reason })] },
      };
    },
  },
  Secret: { telling: ["TYPE", "DATA"], read: (cells) => ({ type: cells.TYPE }) },
  ConfigMap: { telling: ["DATA", "AGE"], read: nothing },
  ServiceAccount: { telling: ["SECRETS", "AGE"], read: nothing },
  RoleBinding: { telling: ["ROLE", "AGE"], read: (cells) => ({ roleRef: reference(cells.ROLE) }) },
};
