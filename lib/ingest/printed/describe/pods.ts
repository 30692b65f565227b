import { child, descendants, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields } from "../draft";
import { integer, labelSelector, stated, timestamp } from "../values";
import { containerSpec, containerStatus } from "./containers";
import { annotationsOf, conditionsOf, type Describer, labelsOf, listOf, read, rowsOf } from "./entries";
import { volumeSource } from "./volumes";

function each(parent: Entry | undefined, key: string, convert: (entry: Entry) => Draft): Draft {
  const list = child(parent, key);
  return cite(list, list?.children.filter((entry) => entry.key !== "").map(convert));
}

function podSpec(pod: Entry | undefined): Fields {
  return {
    serviceAccountName: read(pod, "Service Account"),
    priority: read(pod, "Priority", integer),
    priorityClassName: read(pod, "Priority Class Name") ?? read(pod, "PriorityClassName"),
    runtimeClassName: read(pod, "Runtime Class Name"),
    initContainers: each(pod, "Init Containers", containerSpec),
    containers: each(pod, "Containers", containerSpec),
    ephemeralContainers: each(pod, "Ephemeral Containers", containerSpec),
    volumes: each(pod, "Volumes", (volume) => cite(volume, { name: volume.key, ...volumeSource(volume) })),
    nodeSelector: labelsOf(child(pod, "Node-Selectors")),
    tolerations: listOf(child(pod, "Tolerations"), toleration),
    topologySpreadConstraints: listOf(child(pod, "Topology Spread Constraints"), spreadConstraint),
  };
}

function toleration(text: string): Draft {
  const [, key, value, effect, exists, seconds] =
    /^(?!op=Exists)([^=:\s]*)(?:=([^:\s]*))?(?::(\w+))?( op=Exists)?(?: for (\d+)s)?$/.exec(text) ?? [];
  const operator = exists || key === undefined ? "Exists" : value ? "Equal" : undefined;
  return { key: stated(key), operator, value, effect, tolerationSeconds: integer(seconds) };
}

function spreadConstraint(text: string): Draft {
  const [, topologyKey, whenUnsatisfiable, skew, selector] =
    /^(\S+):(\w+) when max skew (\d+) is exceeded(?: for selector (.*))?$/.exec(text) ?? [];
  return { topologyKey, whenUnsatisfiable, maxSkew: integer(skew), labelSelector: labelSelector(selector) };
}

export function podTemplate(template: Entry | undefined, spec: Fields = {}): Draft {
  const own = podSpec(template);
  return cite(template, {
    metadata: {
      labels: labelsOf(child(template, "Labels")),
      annotations: annotationsOf(child(template, "Annotations")),
    },
    spec: child(template, "Node-Selectors") ? own : { ...own, ...spec },
  });
}

export const describePod: Describer = (pod) => ({
  spec: {
    nodeName: read(pod, "Node", (text) => stated(text.split("/")[0])),
    ...podSpec(pod),
    readinessGates: rowsOf(descendants(child(pod, "Readiness Gates"))).map((row) =>
      cite(row, { conditionType: row.cells.Type }),
    ),
  },
  status: {
    phase: read(pod, "Status", (text) => (text.startsWith("Terminating") ? undefined : stated(text))),
    reason: read(pod, "Reason"),
    message: read(pod, "Message"),
    hostIP: read(pod, "Node", (text) => stated(text.split("/")[1])),
    podIP: read(pod, "IP"),
    podIPs: each(pod, "IPs", (entry) => cite(entry, { ip: entry.value })),
    startTime: read(pod, "Start Time", timestamp),
    nominatedNodeName: read(pod, "NominatedNodeName"),
    qosClass: read(pod, "QoS Class"),
    conditions: conditionsOf(pod),
    initContainerStatuses: each(pod, "Init Containers", containerStatus),
    containerStatuses: each(pod, "Containers", containerStatus),
  },
});
