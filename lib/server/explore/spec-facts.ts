import { containerSpecs, podSpecField } from "../../analysis/graph/needs";
import { labelsText, selectorText } from "../../analysis/graph/selectors";
import type { ResourceDetail } from "../../model/api/explore";
import { isObject, type JsonObject, listAt, objectAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";

// What `oc describe` prints: a pod's spec in its words, and any other field by its path.

type Section = ResourceDetail["sections"][number];
type Fact = [label: string, value: string | null];

const MOST_FACTS = 80;
const LONGEST_VALUE = 2000;
/** Panels of their own show these, or they are long lists of other things. */
const SHOWN_ELSEWHERE =
  /^(?:conditions|\w*[cC]ontainerStatuses|relatedObjects|images|kubectl\.kubernetes\.io\/last-applied-configuration)$/;

function section(title: string, facts: readonly Fact[]): Section[] {
  const stated = facts.flatMap(([label, value]) =>
    value ? { label, value: value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value } : [],
  );
  return stated.length > 0
    ? [{ title, facts: stated.slice(0, MOST_FACTS), more: Math.max(0, stated.length - MOST_FACTS) }]
    : [];
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return value.map(inline).join(", ");
  if (!isObject(value)) return String(value ?? "");
  const members = Object.entries(value).map(([key, member]) =>
    typeof member === "object" && member ? `${key}={${inline(member)}}` : `${key}=${member}`,
  );
  return members.join(" ");
}

/** A mapping as one fact for each leaf, and a list as one line for each item. */
function flatten(object: JsonObject, prefix = ""): Fact[] {
  return Object.entries(object).flatMap(([key, value]): Fact[] => {
    if (SHOWN_ELSEWHERE.test(key)) return [];
    if (/[sS]elector$/.test(key) && isObject(value)) return [[prefix + key, selectorText(value) || labelsText(value)]];
    if (isObject(value)) return flatten(value, `${prefix}${key}.`);
    return [[prefix + key, Array.isArray(value) ? value.map(inline).join("\n") : inline(value)]];
  });
}

function lines(list: readonly unknown[], write: (item: unknown) => string): string {
  return list.map(write).join("\n");
}

function probeText(probe: unknown): string | null {
  if (!probe) return null;
  const at = (...path: string[]): string | null => textAt(probe, ...path);
  const http =
    at("httpGet", "port") &&
    `http-get ${(at("httpGet", "scheme") ?? "HTTP").toLowerCase()}://${at("httpGet", "host") ?? ""}:${at("httpGet", "port")}/${(at("httpGet", "path") ?? "").replace(/^\//, "")}`;
  const tcp = at("tcpSocket", "port") && `tcp-socket :${at("tcpSocket", "port")}`;
  const grpc = at("grpc", "port") && `grpc :${at("grpc", "port")}`;
  const action = http ?? tcp ?? grpc ?? `exec [${listAt(probe, "exec", "command").join(" ")}]`;
  const timing = `delay=${at("initialDelaySeconds") ?? 0}s timeout=${at("timeoutSeconds") ?? 1}s period=${at("periodSeconds") ?? 10}s`;
  return `${action} ${timing} #success=${at("successThreshold") ?? 1} #failure=${at("failureThreshold") ?? 3}`;
}

function variableText(variable: unknown): string {
  const from = valueAt(variable, "valueFrom");
  return `${textAt(variable, "name")}${from ? ` from ${inline(from)}` : `=${textAt(variable, "value") ?? ""}`}`;
}

function containerFacts(spec: unknown): Fact[] {
  const mountText = (mount: unknown): string =>
    `${textAt(mount, "mountPath")} from ${[textAt(mount, "name"), textAt(mount, "subPath")].filter(Boolean).join("/")} (${valueAt(mount, "readOnly") ? "ro" : "rw"})`;
  const portText = (port: unknown): string =>
    [
      `${textAt(port, "containerPort")}/${textAt(port, "protocol") ?? "TCP"}`,
      textAt(port, "name"),
      textAt(port, "hostPort") && `on the host ${textAt(port, "hostPort")}`,
    ]
      .filter(Boolean)
      .join(" ");
  return [
    ["Image", textAt(spec, "image")],
    ["Requests", inline(valueAt(spec, "resources", "requests")) || "none"],
    ["Limits", inline(valueAt(spec, "resources", "limits")) || "none"],
    ["Ports", lines(listAt(spec, "ports"), portText)],
    ["Startup", probeText(valueAt(spec, "startupProbe"))],
    ["Liveness", probeText(valueAt(spec, "livenessProbe"))],
    ["Readiness", probeText(valueAt(spec, "readinessProbe"))],
    ["Command", [...listAt(spec, "command"), ...listAt(spec, "args")].join(" ")],
    ["Environment from", lines(listAt(spec, "envFrom"), inline)],
    ["Environment", lines(listAt(spec, "env"), variableText)],
    ["Mounts", lines(listAt(spec, "volumeMounts"), mountText)],
    ["Security", inline(valueAt(spec, "securityContext"))],
  ];
}

function volumeFact(volume: unknown): Fact {
  const { name, ...source } = objectAt(volume);
  return [
    String(name),
    Object.entries(source)
      .map(([type, settings]) => `${type} ${inline(settings)}`.trim())
      .join(" "),
  ];
}

export function sectionsOf(resource: Resource): Section[] {
  const { apiVersion: _, kind, metadata, spec: __, status, ...others } = resource.body;
  if (kind === "Event") return [];
  const podField = podSpecField(resource);
  const { containers: _c, initContainers: _i, volumes, ...pod } = podField ? objectAt(resource.body, ...podField) : {};
  const own = flatten(objectAt(resource.body, "spec")).filter(
    ([label]) => !podField || !`spec.${label}`.startsWith(`${podField.join(".")}.`),
  );
  return [
    ...section("Spec", own),
    ...containerSpecs(resource).flatMap(({ name, spec, field }) => {
      const init = field.at(-2) === "initContainers";
      const role = !init ? "Container" : textAt(spec, "restartPolicy") === "Always" ? "Sidecar" : "Init container";
      return section(`${role} ${name}`, containerFacts(spec));
    }),
    ...section("Volumes", listAt(volumes).map(volumeFact)),
    ...section(resource.kind === "Pod" ? "Spec" : "Pod template", flatten(pod)),
    ...section("Contents", flatten(others)),
    ...section("Status", flatten(objectAt(status))),
    ...section("Annotations", flatten(objectAt(metadata, "annotations"))),
  ];
}
