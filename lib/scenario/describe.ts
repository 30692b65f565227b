import { isObject, type Json, type JsonObject, listAt, objectAt, textAt, valueAt } from "../model/json";
import { type Micros, parseTime, SECOND } from "../model/time";

// Prints objects as `oc describe` does: pods, their controllers, services and nodes in their own forms, all else in that of custom kinds.

type Lines = string[];

const indent = (lines: Lines, width = 2): Lines => lines.map((line) => " ".repeat(width) + line);
const entry = (key: string, value: unknown): Lines =>
  value === null || value === undefined ? [] : [`${`${key}:`.padEnd(16)}  ${value}`];
const section = (key: string, lines: Lines): Lines =>
  lines.length === 0 ? entry(key, "<none>") : [`${key}:`, ...indent(lines)];
const pairs = (map: JsonObject, sign = "="): Lines =>
  Object.entries(map).map(([key, value]) => `${key}${sign}${value}`);
const members = (map: JsonObject): Lines => Object.entries(map).flatMap(([key, value]) => entry(key, value));
const count = (value: unknown, ...path: string[]): string => textAt(value, ...path) ?? "0";

function list(key: string, [first = "<none>", ...others]: Lines): Lines {
  return [...entry(key, first), ...indent(others, Math.max(key.length + 1, 16) + 2)];
}

function table(rows: Lines[]): Lines {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)) + 2);
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("")
      .trimEnd(),
  );
}

function time(value: unknown): string | null {
  const at = parseTime(value);
  return at === null ? null : new Date(at / 1000).toUTCString().replace("GMT", "+0000");
}

function age(value: unknown, now: Micros): string {
  const seconds = Math.floor((now - (parseTime(value) ?? now)) / SECOND);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 120) return `${seconds}s`;
  if (minutes < 10) return `${minutes}m${seconds % 60 ? `${seconds % 60}s` : ""}`;
  return minutes < 180 ? `${minutes}m` : `${Math.floor(minutes / 60)}h`;
}

function conditions(object: JsonObject, ...headings: string[]): Lines {
  const cell = (condition: unknown, heading: string): string => {
    const value = textAt(condition, heading.charAt(0).toLowerCase() + heading.slice(1));
    return (heading.endsWith("Time") ? time(value) : value) ?? "";
  };
  const rows = listAt(object, "status", "conditions").map((one) => headings.map((heading) => cell(one, heading)));
  return rows.length === 0 ? [] : section("Conditions", table([headings, ...rows]));
}

function state(key: string, value: JsonObject): Lines {
  const [[phase, run] = []] = Object.entries(value);
  if (!phase) return [];
  const details = [
    ...entry("Reason", textAt(run, "reason")),
    ...entry("Message", phase === "terminated" ? textAt(run, "message") : null),
    ...entry("Exit Code", textAt(run, "exitCode")),
    ...entry("Started", time(textAt(run, "startedAt"))),
    ...entry("Finished", time(textAt(run, "finishedAt"))),
  ];
  return [...entry(key, phase.charAt(0).toUpperCase() + phase.slice(1)), ...indent(details)];
}

function variable(one: unknown): Lines {
  const [secret, config] = ["secretKeyRef", "configMapKeyRef"].map((kind) => valueAt(one, "valueFrom", kind));
  const reference = `<set to the key '${textAt(secret ?? config, "key")}' ${secret ? "in secret" : "of config map"} '${textAt(secret ?? config, "name")}'>  Optional: false`;
  return entry(textAt(one, "name") ?? "", secret || config ? reference : (textAt(one, "value") ?? ""));
}

function container(spec: unknown, statuses: readonly unknown[]): Lines {
  const status = statuses.find((one) => textAt(one, "name") === textAt(spec, "name"));
  const ports = listAt(spec, "ports").map(
    (port) => `${textAt(port, "containerPort")}/${textAt(port, "protocol") ?? "TCP"}`,
  );
  const limits = objectAt(spec, "resources", "limits");
  return section(textAt(spec, "name") ?? "", [
    ...entry("Image", textAt(spec, "image")),
    ...entry(ports.length > 1 ? "Ports" : "Port", ports.join(", ") || "<none>"),
    ...state("State", objectAt(status, "state")),
    ...state("Last State", objectAt(status, "lastState")),
    ...(status
      ? [
          ...entry("Ready", valueAt(status, "ready") ? "True" : "False"),
          ...entry("Restart Count", count(status, "restartCount")),
        ]
      : []),
    ...(Object.keys(limits).length > 0 ? section("Limits", members(limits)) : []),
    ...section("Environment", listAt(spec, "env").flatMap(variable)),
  ]);
}

function containers(pod: unknown): Lines {
  const of = (list: string): Lines =>
    listAt(pod, "spec", `${list}s`).flatMap((spec) => container(spec, listAt(pod, "status", `${list}Statuses`)));
  return [
    ...(of("initContainer").length > 0 ? section("Init Containers", of("initContainer")) : []),
    ...section("Containers", of("container")),
  ];
}

function template(workload: JsonObject): Lines {
  const pod = objectAt(workload, "spec", "template");
  return [
    ...entry("Selector", pairs(objectAt(workload, "spec", "selector", "matchLabels")).join() || "<unset>"),
    ...section("Pod Template", [...list("Labels", pairs(objectAt(pod, "metadata", "labels"))), ...containers(pod)]),
  ];
}

const FORMS: Record<string, (object: JsonObject) => Lines> = {
  Pod: (pod) => [
    ...entry(
      "Node",
      textAt(pod, "spec", "nodeName")
        ? `${textAt(pod, "spec", "nodeName")}/${textAt(pod, "status", "hostIP") ?? ""}`
        : "<none>",
    ),
    ...entry("Start Time", time(textAt(pod, "status", "startTime"))),
    ...entry("Status", textAt(pod, "status", "phase")),
    ...entry("IP", textAt(pod, "status", "podIP")),
    ...containers(pod),
    ...conditions(pod, "Type", "Status"),
    ...list("Node-Selectors", pairs(objectAt(pod, "spec", "nodeSelector"))),
  ],
  Deployment: (one) => [
    ...entry("CreationTimestamp", time(textAt(one, "metadata", "creationTimestamp"))),
    ...entry(
      "Replicas",
      `${count(one, "spec", "replicas")} desired | ${count(one, "status", "updatedReplicas")} updated | ${count(one, "status", "replicas")} total | ${count(one, "status", "availableReplicas")} available`,
    ),
    ...entry("StrategyType", "RollingUpdate"),
    ...template(one),
    ...conditions(one, "Type", "Status", "Reason"),
  ],
  ReplicaSet: (one) => [
    ...entry("Replicas", `${count(one, "status", "replicas")} current / ${count(one, "spec", "replicas")} desired`),
    ...entry("Pods Status", `${count(one, "status", "replicas")} Running / 0 Waiting / 0 Succeeded / 0 Failed`),
    ...template(one),
    ...conditions(one, "Type", "Status", "Reason"),
  ],
  Service: (service) => [
    ...entry("Selector", pairs(objectAt(service, "spec", "selector")).join() || "<none>"),
    ...entry("IP", textAt(service, "spec", "clusterIP")),
    ...listAt(service, "spec", "ports").flatMap((port) => [
      ...entry("Port", `${textAt(port, "name") ?? "<unset>"}  ${textAt(port, "port")}/TCP`),
      ...entry("TargetPort", `${textAt(port, "targetPort") ?? textAt(port, "port")}/TCP`),
    ]),
    ...entry("Session Affinity", "None"),
  ],
  Node: (node) => [
    ...entry("CreationTimestamp", time(textAt(node, "metadata", "creationTimestamp"))),
    ...list(
      "Taints",
      listAt(node, "spec", "taints").map((taint) => `${textAt(taint, "key")}:${textAt(taint, "effect")}`),
    ),
    ...entry("Unschedulable", textAt(node, "spec", "unschedulable") ?? "false"),
    ...conditions(node, "Type", "Status", "LastTransitionTime", "Reason", "Message"),
    ...section(
      "Addresses",
      listAt(node, "status", "addresses").flatMap((one) => entry(textAt(one, "type") ?? "", textAt(one, "address"))),
    ),
  ],
};

function generic(value: Json | undefined): Lines {
  if (Array.isArray(value)) return value.flatMap(generic);
  if (!isObject(value)) return [String(value)];
  return Object.keys(value)
    .sort()
    .flatMap((key) => {
      const words = key
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .replace(/^(?:api|uid|url)\b|^./, (head) => head.toUpperCase());
      const label = /^[A-Za-z]+$/.test(key) ? words : key;
      const member = value[key];
      return typeof member === "object" && member !== null
        ? [`${label}:`, ...indent(generic(member))]
        : entry(label, member);
    });
}

function eventsTable(events: readonly JsonObject[], now: Micros): Lines {
  const rows = events.map((event) => {
    const repeats = Number(event.count) > 1 ? ` (x${event.count} over ${age(event.firstTimestamp, now)})` : "";
    return [
      event.type,
      event.reason,
      age(event.lastTimestamp, now) + repeats,
      textAt(event, "source", "component"),
      event.message,
    ].map(String);
  });
  return section(
    "Events",
    rows.length === 0
      ? []
      : table([["Type", "Reason", "Age", "From", "Message"], ["----", "------", "----", "----", "-------"], ...rows]),
  );
}

export function describeObject(object: JsonObject, events: readonly JsonObject[], now: Micros): string {
  const { name, namespace, labels, annotations, ...metadata } = objectAt(object, "metadata");
  const form = FORMS[String(object.kind)];
  const owner = valueAt(metadata, "ownerReferences", 0);
  const own = events.filter(
    ({ involvedObject: about }) =>
      textAt(about, "kind") === object.kind &&
      textAt(about, "name") === name &&
      valueAt(about, "namespace") === namespace,
  );
  const lines = [
    ...entry("Name", name),
    ...entry("Namespace", namespace),
    ...list("Labels", pairs(objectAt(labels))),
    ...list("Annotations", pairs(objectAt(annotations), ": ")),
    ...(form && owner ? entry("Controlled By", `${textAt(owner, "kind")}/${textAt(owner, "name")}`) : []),
    ...(form ? form(object) : generic({ ...object, metadata })),
    ...eventsTable(own, now),
  ];
  return `${lines.join("\n")}\n`;
}
