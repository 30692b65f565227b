import { type JsonObject, listAt, objectAt, textAt, valueAt } from "../../model/json";
import { parseTime } from "../../model/time";
import { allBut, only, type Selection } from "../../parse/selection";
import { ageAt } from "./age";
import { valuesAt } from "./json-path";

export type Cells = Record<string, string>;

/** How a live server prints a built-in kind. Most cells were worked out at ingest; `cells` adds the others. */
export interface Layout {
  /** In order, between bars. "+" marks those of `-o wide`. NAME comes first unless it is placed. */
  headings: string;
  cells?(object: JsonObject, stored: Cells, age: (time: unknown) => string): Cells;
  /** What `cells` reads, where parsing all would be slow. */
  reads?: Selection;
}

const NONE = "<none>";
const TEMPLATE = "+CONTAINERS|+IMAGES";

function all(object: unknown, path: string, separator = ","): string {
  return valuesAt(object, path).join(separator);
}

function pairs(labels: JsonObject): string[] {
  return Object.keys(labels).map((key) => `${key}=${textAt(labels, key) ?? ""}`);
}

function selectorText(selector: JsonObject): string {
  if (!("matchLabels" in selector || "matchExpressions" in selector)) return pairs(selector).sort().join(",") || NONE;
  const expressions = listAt(selector, "matchExpressions").map((term) => {
    const [key, operator] = [all(term, ".key"), all(term, ".operator")];
    if (operator === "Exists" || operator === "DoesNotExist") return operator === "Exists" ? key : `!${key}`;
    return `${key} ${operator.toLowerCase()} (${all(term, ".values[*]")})`;
  });
  return [...pairs(objectAt(selector, "matchLabels")), ...expressions].sort().join(",") || NONE;
}

function workloadCells(workload: JsonObject): Cells {
  const spec = valueAt(workload, "spec", "jobTemplate", "spec") ?? workload.spec;
  return {
    CONTAINERS: all(spec, ".template.spec.containers[*].name"),
    IMAGES: all(spec, ".template.spec.containers[*].image"),
    SELECTOR: selectorText(objectAt(spec, "selector")),
  };
}

function workload(headings: string): Layout {
  return { headings: `${headings}|AGE|${TEMPLATE}|+SELECTOR`, cells: workloadCells };
}

/** A layout whose further cells are each the values at a path. */
function paths(headings: string, cells: Record<string, [path: string, absent?: string]>): Layout {
  return {
    headings,
    cells: (object) =>
      Object.fromEntries(
        Object.entries(cells).map(([name, [path, absent = ""]]) => [name, all(object, path) || absent]),
      ),
  };
}

const CONTAINER_STATE = only({
  name: true,
  restartCount: true,
  lastState: only({ terminated: only({ finishedAt: true }) }),
});

const POD: Layout = {
  headings: "READY|STATUS|RESTARTS|AGE|+IP|+NODE|+NOMINATED NODE|+READINESS GATES",
  reads: only({
    spec: only({ readinessGates: true }),
    status: only({
      nominatedNodeName: true,
      conditions: only({ type: true, status: true }),
      containerStatuses: CONTAINER_STATE,
      initContainerStatuses: CONTAINER_STATE,
    }),
  }),
  cells(pod, { RESTARTS = "", STATUS }, age): Cells {
    const counted = STATUS?.startsWith("Init:") ? "initContainerStatuses" : "containerStatuses";
    const ended = valuesAt(pod, `.status.${counted}[*].lastState.terminated.finishedAt`).sort().at(-1);
    const gates = valuesAt(pod, ".spec.readinessGates[*].conditionType");
    const met = valuesAt(pod, '.status.conditions[?(@.status=="True")].type').filter((type) => gates.includes(type));
    return {
      RESTARTS: ended && /^[1-9]\d*$/.test(RESTARTS) ? `${RESTARTS} (${age(ended)} ago)` : RESTARTS,
      "NOMINATED NODE": textAt(pod, "status", "nominatedNodeName") ?? NONE,
      "READINESS GATES": gates.length > 0 ? `${met.length}/${gates.length}` : NONE,
    };
  },
};

const EVENT: Layout = {
  headings: "LAST SEEN|TYPE|REASON|OBJECT|+SUBOBJECT|+SOURCE|MESSAGE|+FIRST SEEN|+COUNT|+NAME",
  reads: allBut({ metadata: false, message: false, note: false }),
  cells(event, stored, age): Cells {
    const reporter = all(event, ".source.component") || all(event, ".reportingComponent");
    const host = all(event, ".source.host") || all(event, ".reportingInstance");
    return {
      "LAST SEEN": age(stored["LAST SEEN"]),
      SUBOBJECT: all(event, ".involvedObject.fieldPath"),
      SOURCE: host ? `${reporter}, ${host}` : reporter,
      MESSAGE: stored.MESSAGE?.trim() ?? "",
      "FIRST SEEN": age(event.firstTimestamp ?? event.eventTime),
    };
  },
};

const BINDING = paths("ROLE|AGE|+USERS|+GROUPS|+SERVICEACCOUNTS", {
  USERS: ['.subjects[?(@.kind=="User")].name'],
  GROUPS: ['.subjects[?(@.kind=="Group")].name'],
  SERVICEACCOUNTS: ['.subjects[?(@.kind=="ServiceAccount")].name'],
});
const WEBHOOKS: Layout = {
  headings: "WEBHOOKS|AGE",
  cells: (configuration) => ({ WEBHOOKS: String(listAt(configuration, "webhooks").length) }),
};
const CREATED: Layout = {
  ...paths("CREATED AT", { "CREATED AT": [".metadata.creationTimestamp"] }),
  reads: only({ metadata: only({ creationTimestamp: true }) }),
};

/** By "group/Kind". Any other kind has its definition's columns or, failing that, the stored cells and its age. */
export const LAYOUTS: ReadonlyMap<string, Layout> = new Map(
  Object.entries<Layout>({
    "/Pod": POD,
    "/Event": EVENT,
    "/Node": paths("STATUS|ROLES|AGE|VERSION|+INTERNAL-IP|+EXTERNAL-IP|+OS-IMAGE|+KERNEL-VERSION|+CONTAINER-RUNTIME", {
      "EXTERNAL-IP": ['.status.addresses[?(@.type=="ExternalIP")].address', NONE],
    }),
    "/Service": { headings: "TYPE|CLUSTER-IP|EXTERNAL-IP|PORT(S)|AGE|+SELECTOR", cells: workloadCells },
    "/ReplicationController": workload("DESIRED|CURRENT|READY"),
    "/PersistentVolumeClaim": paths(
      "STATUS|VOLUME|CAPACITY|ACCESS MODES|STORAGECLASS|VOLUMEATTRIBUTESCLASS|AGE|+VOLUMEMODE",
      {
        VOLUMEATTRIBUTESCLASS: [".spec.volumeAttributesClassName", "<unset>"],
        VOLUMEMODE: [".spec.volumeMode", "<unset>"],
      },
    ),
    "/PersistentVolume": paths(
      "CAPACITY|ACCESS MODES|RECLAIM POLICY|STATUS|CLAIM|STORAGECLASS|VOLUMEATTRIBUTESCLASS|REASON|AGE|+VOLUMEMODE",
      {
        VOLUMEATTRIBUTESCLASS: [".spec.volumeAttributesClassName", "<unset>"],
        VOLUMEMODE: [".spec.volumeMode", "<unset>"],
      },
    ),
    "/ResourceQuota": {
      headings: "REQUEST|LIMIT|AGE",
      cells(quota): Cells {
        const uses = Object.keys(objectAt(quota, "status", "hard")).map(
          (name) => `${name}: ${textAt(quota, "status", "used", name) ?? 0}/${textAt(quota, "status", "hard", name)}`,
        );
        const among = (limits: boolean): string =>
          uses.filter((use) => use.startsWith("limits.") === limits).join(", ");
        return { REQUEST: among(false), LIMIT: among(true) };
      },
    },
    "apps/Deployment": workload("READY|UP-TO-DATE|AVAILABLE"),
    "apps/ReplicaSet": workload("DESIRED|CURRENT|READY"),
    "apps/DaemonSet": workload("DESIRED|CURRENT|READY|UP-TO-DATE|AVAILABLE|NODE SELECTOR"),
    "apps/StatefulSet": { headings: `READY|AGE|${TEMPLATE}`, cells: workloadCells },
    "batch/Job": {
      ...workload("STATUS|COMPLETIONS|DURATION"),
      cells: (job, _, age) => ({ ...workloadCells(job), DURATION: jobDuration(job, age) }),
    },
    "batch/CronJob": {
      ...workload("SCHEDULE|TIMEZONE|SUSPEND|ACTIVE|LAST SCHEDULE"),
      cells: (job) => ({ ...workloadCells(job), TIMEZONE: textAt(job, "spec", "timeZone") ?? NONE }),
    },
    "certificates.k8s.io/CertificateSigningRequest": paths("AGE|SIGNERNAME|REQUESTOR|REQUESTEDDURATION|CONDITION", {
      REQUESTEDDURATION: [".spec.expirationSeconds", NONE],
    }),
    "networking.k8s.io/NetworkPolicy": {
      headings: "POD-SELECTOR|AGE",
      cells: (policy) => ({ "POD-SELECTOR": selectorText(objectAt(policy, "spec", "podSelector")) }),
    },
    "scheduling.k8s.io/PriorityClass": paths("VALUE|GLOBAL-DEFAULT|AGE|PREEMPTIONPOLICY", {
      VALUE: [".value"],
      "GLOBAL-DEFAULT": [".globalDefault", "false"],
      PREEMPTIONPOLICY: [".preemptionPolicy"],
    }),
    "storage.k8s.io/VolumeAttachment": paths("ATTACHER|PV|NODE|ATTACHED|AGE", {
      ATTACHER: [".spec.attacher"],
      PV: [".spec.source.persistentVolumeName"],
      NODE: [".spec.nodeName"],
      ATTACHED: [".status.attached", "false"],
    }),
    "storage.k8s.io/StorageClass": {
      headings: "PROVISIONER|RECLAIMPOLICY|VOLUMEBINDINGMODE|ALLOWVOLUMEEXPANSION|AGE",
      cells(storage): Cells {
        const chosen = textAt(storage, "metadata", "annotations", "storageclass.kubernetes.io/is-default-class");
        return chosen === "true" ? { NAME: `${textAt(storage, "metadata", "name")} (default)` } : {};
      },
    },
    "rbac.authorization.k8s.io/Role": CREATED,
    "rbac.authorization.k8s.io/ClusterRole": CREATED,
    "rbac.authorization.k8s.io/RoleBinding": BINDING,
    "rbac.authorization.k8s.io/ClusterRoleBinding": BINDING,
    "admissionregistration.k8s.io/MutatingWebhookConfiguration": WEBHOOKS,
    "admissionregistration.k8s.io/ValidatingWebhookConfiguration": WEBHOOKS,
    "apiextensions.k8s.io/CustomResourceDefinition": CREATED,
    "config.openshift.io/ClusterOperator": { headings: "VERSION|AVAILABLE|PROGRESSING|DEGRADED|SINCE|MESSAGE" },
    "config.openshift.io/ClusterVersion": { headings: "VERSION|AVAILABLE|PROGRESSING|SINCE|STATUS" },
    "route.openshift.io/Route": { headings: "HOST/PORT|PATH|SERVICES|PORT|TERMINATION|WILDCARD" },
    "project.openshift.io/Project": paths("DISPLAY NAME|STATUS", {
      "DISPLAY NAME": [".metadata.annotations['openshift.io/display-name']"],
    }),
  }),
);

function jobDuration(job: JsonObject, age: (time: unknown) => string): string {
  const [start, end] = [textAt(job, "status", "startTime"), parseTime(textAt(job, "status", "completionTime"))];
  return start === null ? "" : end === null ? age(start) : ageAt(end, start);
}
