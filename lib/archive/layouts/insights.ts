import {
  ANY_FILE,
  containerLog,
  type Details,
  data,
  type Layout,
  log,
  type Names,
  PLAIN,
  RESOURCES,
  rule,
  UNKNOWN,
} from "./rule";

const JSON_FILE = /\.json$/;
const OPENSHIFT_CONFIG = "config.openshift.io";

/** Insights strips `kind` and `apiVersion` from most objects, so the path must supply them. */
const FOLDER_TYPES: Record<string, [group: string, plural: string]> = {
  clusteroperator: [OPENSHIFT_CONFIG, "clusteroperators"],
  schedulers: [OPENSHIFT_CONFIG, "schedulers"],
  node: ["", "nodes"],
  pod: ["", "pods"],
  persistentvolumes: ["", "persistentvolumes"],
  pdbs: ["policy", "poddisruptionbudgets"],
  machines: ["machine.openshift.io", "machines"],
  machineconfigpools: ["machineconfiguration.openshift.io", "machineconfigpools"],
  machineconfigs: ["machineconfiguration.openshift.io", "machineconfigs"],
  crd: ["apiextensions.k8s.io", "customresourcedefinitions"],
  hostsubnet: ["network.openshift.io", "hostsubnets"],
  validatingwebhookconfigurations: ["admissionregistration.k8s.io", "validatingwebhookconfigurations"],
  mutatingwebhookconfigurations: ["admissionregistration.k8s.io", "mutatingwebhookconfigurations"],
};

const CONFIG_PLURALS: Record<string, string> = {
  version: "clusterversions",
  infrastructure: "infrastructures",
  network: "networks",
  proxy: "proxies",
  ingress: "ingresses",
  featuregate: "featuregates",
  apiserver: "apiservers",
  authentication: "authentications",
  oauth: "oauths",
  image: "images",
};

function objects(group: string | undefined, plural: string | undefined, namespace?: string): Details {
  return { role: "resources", resource: { group, plural, namespace } };
}

function objectsOfFolder({ folder = "", namespace }: Names): Details {
  const [group, plural] = FOLDER_TYPES[folder] ?? [];
  return objects(group, plural, namespace);
}

const TYPED_FOLDERS = Object.keys(FOLDER_TYPES);

/** The Insights Operator's archive. Its logs are all excerpts. */
export const insights: Layout = {
  kind: "insights",
  rules: [
    rule("config/pod/:namespace/logs/:pod", /^(?<container>.+)_(?:current|(?<previous>previous))\.log$/, (names) =>
      containerLog(names, true),
    ),
    rule("config/pod/:namespace/logs/:pod", ANY_FILE, ({ namespace, pod }) =>
      log({ kind: "container", namespace, pod, excerpt: true }),
    ),
    rule("conditional/namespaces/:namespace/pods/:pod/containers/:container/logs", ANY_FILE, (names) =>
      containerLog(names, true),
    ),
    rule("conditional/namespaces/:namespace/pods/:pod/containers/:container/logs-previous", ANY_FILE, (names) =>
      containerLog({ ...names, previous: "previous" }, true),
    ),
    rule("namespaces/:namespace/pods/:pod/:container", /^(?:current|(?<previous>previous))\.log$/, (names) =>
      // A gather that was flattened has `logs` here.
      names.container === "logs" ? log({ namespace: names.namespace, pod: names.pod }) : containerLog(names, true),
    ),
    rule("config/node/logs", /^(?<node>.+)\.log$/, ({ node }) => ({
      ...log({ kind: "journal", node, unit: "kubelet", excerpt: true }),
      utc: true,
    })),
    rule("config/configmaps/**", ANY_FILE, PLAIN),
    rule("config", /^id$/, data("cluster-id")),
    rule("config", /^alerts\.json$/, data("alerts")),
    rule("config", new RegExp(`^(?<name>${Object.keys(CONFIG_PLURALS).join("|")})\\.json$`), ({ name = "" }) =>
      objects(OPENSHIFT_CONFIG, CONFIG_PLURALS[name]),
    ),
    rule(
      "config",
      /^(?:metrics|(?:serviceaccounts|workload_info|running_containers|installplans|namespaces_with_overlapping_uids)\.json)$/,
      PLAIN,
    ),
    ...TYPED_FOLDERS.map((folder) => rule(`config/${folder}`, JSON_FILE, () => objectsOfFolder({ folder }))),
    ...["pod", "pdbs", "machines"].map((folder) =>
      rule(`config/${folder}/:namespace`, JSON_FILE, ({ namespace }) => objectsOfFolder({ folder, namespace })),
    ),
    rule("config/clusteroperator/:group/**", JSON_FILE, RESOURCES),
    rule("config/storage/storageclasses", JSON_FILE, objects("storage.k8s.io", "storageclasses")),
    rule("insights-operator", /^gathers\.json$/, data("insights-gathers")),
    rule("insights-operator", /^(?:conditional-gatherer-rules|remote-configuration)\.json$/, PLAIN),
    rule("conditional/namespaces|alerts/**", ANY_FILE, UNKNOWN),
  ],
};

/** Names that other layouts use too, deeper in their own folders. */
export const insightsRemainder: Layout = {
  kind: "insights",
  rules: [
    rule("events", /^(?<namespace>.+)\.json$/, ({ namespace }) => objects("", "events", namespace)),
    rule("machinesets/:namespace", JSON_FILE, ({ namespace }) =>
      objects("machine.openshift.io", "machinesets", namespace),
    ),
    rule("aggregated", JSON_FILE, PLAIN),
  ],
};

/** The position of the folder or nested archive that by its name is a whole Insights archive; else -1. */
export function insightsRootIn(folders: readonly string[]): number {
  return folders.findLastIndex(
    (folder) => folder.startsWith("insights-") && /^insights-\d{4}-\d\d-\d\d-\d{6}/.test(folder),
  );
}
