import {
  ANY_FILE,
  containerLog,
  type Details,
  data,
  type Layout,
  type Names,
  PLAIN,
  RESOURCES,
  rule,
  UNKNOWN,
} from "./rule";

const DOCUMENT = /^(?<name>.+)\.(?:json|ya?ml)$/;

/** The collector's names for types, where they are not the core group's plural. */
const TYPES = new Map<string, [group: string, plural: string]>([
  ["pvs", ["", "persistentvolumes"]],
  ["pvcs", ["", "persistentvolumeclaims"]],
  ["resource-quota", ["", "resourcequotas"]],
  ["deployments", ["apps", "deployments"]],
  ["daemonsets", ["apps", "daemonsets"]],
  ["replicasets", ["apps", "replicasets"]],
  ["statefulsets", ["apps", "statefulsets"]],
  ["jobs", ["batch", "jobs"]],
  ["cronjobs", ["batch", "cronjobs"]],
  ["ingress", ["networking.k8s.io", "ingresses"]],
  ["network-policy", ["networking.k8s.io", "networkpolicies"]],
  ["pod-disruption-budgets", ["policy", "poddisruptionbudgets"]],
  ["storage-classes", ["storage.k8s.io", "storageclasses"]],
  ["custom-resource-definitions", ["apiextensions.k8s.io", "customresourcedefinitions"]],
  ...[
    "pods",
    "nodes",
    "events",
    "namespaces",
    "services",
    "endpoints",
    "configmaps",
    "limitranges",
    "serviceaccounts",
  ].map((plural): [string, [string, string]] => [plural, ["", plural]]),
]);

function objects(type = "", namespace?: string): Details {
  const known = TYPES.get(type);
  return known ? { role: "resources", resource: { group: known[0], plural: known[1], namespace } } : RESOURCES;
}

function customObjects({ type = "", name }: Names): Details {
  const [plural, ...group] = type.split(".");
  return { role: "resources", resource: { group: group.join("."), plural, namespace: name } };
}

/** A troubleshoot.sh support bundle. */
export const troubleshoot: Layout = {
  kind: "troubleshoot",
  rules: [
    rule("cluster-resources/pods/logs/:namespace/:pod", /-logs-errors\.log$/, PLAIN),
    rule("cluster-resources/pods/logs/:namespace/:pod", /^(?<container>.+?)(?<previous>-previous)?\.log$/, (names) =>
      containerLog(names),
    ),
    rule("cluster-resources/auth-cani-list|image-pull-secrets/**", ANY_FILE, PLAIN),
    rule("cluster-resources", /^(?:groups|resources|.*-errors)\.json$/, PLAIN),
    rule("cluster-resources/custom-resources/:type", DOCUMENT, customObjects),
    rule("cluster-resources/custom-resources", DOCUMENT, ({ name }) => customObjects({ type: name })),
    rule("cluster-resources/:type", DOCUMENT, ({ type, name }) => objects(type, name)),
    rule("cluster-resources", DOCUMENT, ({ name }) => objects(name)),
    rule("cluster-info", /^cluster_version\.json$/, data("cluster-version")),
    rule("cluster-resources/**", ANY_FILE, UNKNOWN),
  ],
};
