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

function ofNode({ node }: Names): Details {
  return { role: "unknown", source: { node } };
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
      /^(?:ls(?:cpu|pci)|proc_cmdline|sysinfo\.log|ethtool_\w+|(?:\w+_affinities|podresources|pods_info)\.json)$/,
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
    rule("machine_config_termination_logs/:node/**", ANY_FILE, ({ node }) =>
      log({ node, container: "machine-config-daemon" }),
    ),
    rule("nodes/:node/sysinfo.tgz/**", ANY_FILE, PLAIN),
    rule("machine_config_ondisk/**", ANY_FILE, PLAIN),
    rule("ingress_controllers/:controller/:pod", /^haproxy\.config$/, PLAIN),
    rule("pod_network_connectivity_check|web_hooks", DOCUMENT, RESOURCES),
    rule("host_service_logs/windows/log_files/:node/**", ANY_FILE, ofNode),
  ],
};

/** Tried after every other layout, as these folders' names alone prove little. */
export const mustGatherRemainder: Layout = {
  kind: "must-gather",
  rules: [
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
