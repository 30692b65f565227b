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

const DOCUMENT = /\.(?:ya?ml|json)$/;
const LIST = /^(?<plural>.+)\.(?:ya?ml|json)$/;
const DATABASE_OR_METRICS = /(?:_[ns]bdb|(?:ovn[ns]b_db|conf)\.db|\.openmetrics)$/;
const RUN = /^(?:current|(?<previous>previous))(?:\.insecure)?\.log$/;

function objects({ group, plural, namespace }: Names): Details {
  return { role: "resources", resource: { group: group === "core" ? "" : group, plural, namespace } };
}

/** `oc adm node-logs` runs journalctl with --utc. */
export function nodeLogs({ node, unit }: Names): Details {
  return { ...log({ kind: "journal", node: node ?? null, unit }), utc: true };
}

function auditLog({ server, node }: Names): Details {
  return log({ kind: "audit", node, unit: server });
}

/** A Windows service's log file, which `oc adm node-logs --path` prints with the node before each line. */
function windowsLog({ service }: Names): Details {
  return { ...log({ kind: "journal", unit: service }), hostPrefix: true };
}

function daemonLog({ node, folder = "" }: Names): Details {
  const [namespace, pod] = folder.split("_");
  return log({ node, container: "machine-config-daemon", ...(pod ? { kind: "container", namespace, pod } : {}) });
}

/** `oc adm must-gather` and `oc adm inspect`. The root is one image's folder. */
export const mustGather: Layout = {
  kind: "must-gather",
  rules: [
    rule("namespaces/:namespace/pods/:pod/:outer/:container/logs", RUN, (names) => containerLog(names)),
    rule("namespaces/:namespace/pods/:pod/:outer/:container/logs/rotated", ANY_FILE, ({ namespace, pod, container }) =>
      log({ kind: "container", namespace, pod, container, run: "rotated" }),
    ),
    rule("namespaces/:namespace/pods/:pod", DOCUMENT, ({ namespace }) =>
      objects({ group: "", plural: "pods", namespace }),
    ),
    // Dumps of a container's endpoints: metrics, health checks, priority and fairness queues.
    rule("namespaces/:namespace/pods/:pod/:outer/**", /(?<!\.log)$/, PLAIN),
    rule("namespaces/:namespace/pods/:pod/**", ANY_FILE, ({ namespace, pod }) => log({ namespace, pod })),
    rule("cluster-scoped-resources/:group/:plural", DOCUMENT, objects),
    rule("cluster-scoped-resources/:group", LIST, objects),
    rule("namespaces/:namespace", DOCUMENT, RESOURCES),
    rule("namespaces/:namespace/:group", LIST, objects),
    rule("namespaces/:namespace/:group/:plural", DOCUMENT, objects),
    rule("host_service_logs/:role", /^(?<unit>.+)_service\.log$/, nodeLogs),
    rule("nodes/:node", /_logs_(?<unit>[^_]+)$/, nodeLogs),
    rule("nodes/:node", /^dmesg$/, ({ node }) => log({ node })),
    rule(
      "nodes/:node",
      /^(?:ls(?:cpu|pci)|proc_cmdline|ethtool_\w+|(?:\w+_affinities|podresources|pods_info)\.json)$/,
      PLAIN,
    ),
    rule("audit_logs/:server", /^(?<node>.+?)-audit(?:-[\dT.-]+)?\.log$/, auditLog),
    rule("audit_logs/:server", /^(?<node>.+)-termination(?:-[\dT.-]+)?\.log$/, ({ server, node }) =>
      log({ kind: "static-pod", node, container: server }),
    ),
    rule(
      "static-pods/:container",
      /^(?<node>.+)-(?:startup|termination)(?:-[\dT.-]+)?\.log(?:\.\d+)?$/,
      ({ node, container }) => ({
        ...log({ kind: "static-pod", node, container }),
        utc: true,
      }),
    ),
    rule("etcd_info", /\.json$/, data("etcd-info")),
    rule("monitoring", /^alerts\.json$/, data("alerts")),
    rule("monitoring/prometheus", /^rules\.json$/, data("alerts")),
    rule("monitoring/prometheus|alertmanager/**", /\.(?:json|stderr)$/, PLAIN),
    rule("monitoring", /\.stderr$/, PLAIN),
    rule("machine_config_termination_logs/:node/:folder/**", ANY_FILE, daemonLog),
    rule("machine_config_termination_logs/:node", ANY_FILE, daemonLog),
    rule("nodes/:node/sysinfo.tgz/**", ANY_FILE, PLAIN),
    rule("machine_config_ondisk/**", ANY_FILE, PLAIN),
    rule("ingress_controllers/:controller/:pod", /^haproxy\.config$/, PLAIN),
    rule("pod_network_connectivity_check|web_hooks", DOCUMENT, RESOURCES),
    rule("host_service_logs/windows/log_files/:service/**", ANY_FILE, windowsLog),
    rule("host_service_logs/windows/log_winevent", /^(?<service>[^_.]+)/, windowsLog),
    // Where they lay before they had a folder of their own.
    ...["kubelet", "kube-proxy", "hybrid-overlay"].map((service) =>
      rule(`host_service_logs/${service}`, ANY_FILE, windowsLog({ service })),
    ),
    rule("audit_logs/monitoring/:pod", /^audit.*\.log$/, ({ pod }) =>
      log({ kind: "audit", namespace: "openshift-monitoring", pod, unit: "metrics-server" }),
    ),
    rule("audit_logs", /_listing$/, PLAIN),
    rule("nodes", /^debug$/, PLAIN),
    rule("nodes/:node", /^sysinfo\.log$/, ({ node }) => ({ role: "unknown", source: { node } })),
  ],
};

/** Tried after every other layout, as these folders' names alone prove little. */
export const mustGatherRemainder: Layout = {
  kind: "must-gather",
  rules: [
    rule("network_logs|etcd_info|monitoring/**", DATABASE_OR_METRICS, PLAIN),
    rule(
      "cluster-scoped-resources|host_service_logs|network_logs|audit_logs|static-pods|etcd_info|insights-data/**",
      ANY_FILE,
      UNKNOWN,
    ),
    rule("namespaces/:namespace/**", ANY_FILE, UNKNOWN),
    // Pieces that someone copied out of a gather.
    rule(":namespace/pods/:pod/:outer/:container/logs", RUN, (names) => containerLog(names)),
    rule("pods/:pod/:outer/:container/logs", RUN, (names) => containerLog(names)),
  ],
};
