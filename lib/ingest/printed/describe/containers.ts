import { child, descendants, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields, PRESENT } from "../draft";
import { commaList, integer, numberOrText, stated, timestamp, truth } from "../values";
import { listOf, mapOf, read, textOf } from "./entries";

export function containerSpec(container: Entry): Draft {
  return cite(container, {
    name: container.key,
    image: read(container, "Image"),
    command: listOf(child(container, "Command")),
    args: listOf(child(container, "Args")),
    ports: portsOf(container),
    resources: { limits: mapOf(child(container, "Limits")), requests: mapOf(child(container, "Requests")) },
    livenessProbe: read(container, "Liveness", probe),
    readinessProbe: read(container, "Readiness", probe),
    startupProbe: read(container, "Startup", probe),
    envFrom: listOf(child(container, "Environment Variables from"), envSource),
    env: cite(child(container, "Environment"), child(container, "Environment")?.children.map(variable)),
    volumeMounts: listOf(child(container, "Mounts"), mount),
    volumeDevices: listOf(child(container, "Devices"), (text) => {
      const [devicePath, name] = text.split(" from ");
      return { devicePath, name };
    }),
  });
}

function portsOf(container: Entry): Draft {
  const entry = child(container, "Port", "Ports");
  const hostPorts = commaList(textOf(container, "Host Port", "Host Ports"));
  const ports = commaList(entry?.value).map((text, at) => {
    const [, port, protocol, name] = /^(\d+)\/(\w*)(?: \((.*)\))?/.exec(text) ?? [];
    return {
      name,
      containerPort: integer(port),
      hostPort: integer(hostPorts[at]) || undefined,
      protocol: stated(protocol),
    };
  });
  return cite(entry, ports);
}

function probe(text: string): Draft {
  const [, action, target = "", timing = ""] = /^(\S+) (.*?) ?(delay=\d+s timeout=.*)?$/s.exec(text) ?? [];
  const setting = (name: string): number | undefined => integer(new RegExp(`${name}\\w*=(\\d+)`).exec(timing)?.[1]);
  const [, scheme, host, port, path] = /^(?:(\w+):\/\/)?(\[.*\]|[^:/]*):([^/\s]*)\s?(.*)$/.exec(target) ?? [];
  const place = { host: stated(host), port: numberOrText(port) };
  return {
    exec: action === "exec" ? { command: target.slice(1, -1).split(" ") } : undefined,
    // The client escapes the path's question mark.
    httpGet:
      action === "http-get"
        ? { ...place, path: stated(path?.replace("%3F", "?")), scheme: scheme?.toUpperCase() }
        : undefined,
    tcpSocket: action === "tcp-socket" ? place : undefined,
    grpc: action === "grpc" ? { port: place.port, service: stated(path?.trim()) } : undefined,
    initialDelaySeconds: setting("delay"),
    timeoutSeconds: setting("timeout"),
    periodSeconds: setting("period"),
    successThreshold: setting("success"),
    failureThreshold: setting("failure"),
  };
}

function envSource(text: string): Draft {
  const [, name, kind, prefix, optional] =
    /^(\S+)\s+(ConfigMap|Secret)(?: with prefix '(.*)')?\s+Optional: (\w+)/.exec(text) ?? [];
  return (
    name && {
      prefix,
      [kind === "Secret" ? "secretRef" : "configMapRef"]: { name, optional: truth(optional) || undefined },
    }
  );
}

function variable(entry: Entry): Draft {
  if (entry.key === "") return undefined;
  const value = [entry.value, ...descendants(entry).map(({ text }) => text.trim())].join("\n");
  const valueFrom = sourceOf(value);
  return cite(entry, { name: entry.key, value: valueFrom || value === "" ? undefined : value, valueFrom });
}

function sourceOf(value: string): Fields | undefined {
  const [, key, kind, name, optional] =
    /^<set to the key '(.*)' (?:in|of) (secret|config map) '(.*)'>(?:\s+Optional: (\w+))?/.exec(value) ?? [];
  if (kind)
    return {
      [kind === "secret" ? "secretKeyRef" : "configMapKeyRef"]: { name, key, optional: truth(optional) || undefined },
    };
  const [, apiVersion, fieldPath, resource] =
    /\((?:(v1|):((?:metadata|spec|status)\.\S+)|((?:limits|requests)\.[\w-]+))\)$/.exec(value) ?? [];
  if (fieldPath) return { fieldRef: { apiVersion: stated(apiVersion), fieldPath } };
  return resource ? { resourceFieldRef: { resource } } : undefined;
}

function mount(text: string): Draft {
  const [, mountPath, name, mode, subPath] = /^(.*) from (\S+) \((ro|rw)(?:,path="(.*)")?\)$/.exec(text) ?? [];
  return { name, mountPath, readOnly: mode === "ro" || undefined, subPath };
}

export function containerStatus(container: Entry): Draft {
  if (!child(container, "State", "Last State", "Restart Count")) return undefined;
  return cite(container, {
    name: container.key,
    containerID: read(container, "Container ID"),
    image: read(container, "Image"),
    imageID: read(container, "Image ID"),
    state: stateOf(child(container, "State")),
    lastState: stateOf(child(container, "Last State")),
    ready: read(container, "Ready", truth),
    restartCount: read(container, "Restart Count", integer),
  });
}

function stateOf(state: Entry | undefined): Draft {
  if (!state || !/^(?:Waiting|Running|Terminated)$/.test(state.value)) return undefined;
  const details = {
    reason: read(state, "Reason"),
    message: read(state, "Message"),
    exitCode: read(state, "Exit Code", integer),
    signal: read(state, "Signal", integer),
    startedAt: read(state, "Started", timestamp),
    finishedAt: read(state, "Finished", timestamp),
  };
  const isBare = Object.values(details).every((detail) => detail === undefined);
  return { [state.value.toLowerCase()]: cite(state, isBare ? PRESENT : details) };
}
