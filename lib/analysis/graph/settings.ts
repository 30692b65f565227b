// What a pod is told, and the addresses among it.
import type { Evidence, ObjectRef } from "../../model/contract";
import { type JsonPath, listAt, objectAt, textAt } from "../../model/json";
import { type Resource, refOf } from "../../model/resources";
import { evidenceAt } from "../../parse/locate";
import { type Graph, serviceNamed } from "./graph";
import { type ContainerSpec, containerSpecs, needsOf } from "./needs";

export interface Setting {
  /** For people: "variable DB_HOST", "ConfigMap web (key nginx.conf)". */
  label: string;
  variable: string | null;
  value: string;
  /** The object whose text holds the value. */
  holder: ObjectRef;
  evidence(words?: string): Evidence;
}

export interface Address {
  host: string;
  port: string | null;
  setting: Setting;
  /** The setting that gives the port, which may be another. */
  portSetting: Setting;
}

const LONGEST_FILE = 20_000;
const ADDRESS =
  /(?<scheme>:\/\/(?:[^\s/@]{1,200}@)?)?(?<![\w.-])(?<host>[a-z][a-z\d.-]{0,252})(?::(?<port>\d{2,5}))?(?![\w-])/g;
const NAMES_HOST = /HOST|ADDR|URL|URI|ENDPOINT|SERVER|UPSTREAM|BROKER/i;

/** Variables, arguments and mounted ConfigMaps. A Secret's values are masked, and so are left out. */
export function settingsOf(pod: Resource, graph: Graph): Setting[] {
  const mounted = needsOf(pod).filter(({ to, role }) => to.kind === "ConfigMap" && role === "mounts");
  return [
    ...containerSpecs(pod).flatMap((container) => [
      ...variablesOf(pod, container, graph),
      ...argumentsOf(pod, container),
    ]),
    ...mounted.flatMap(({ to }) => entriesOf(graph.get(to), (key) => [`ConfigMap ${to.name} (key ${key})`, null])),
  ].filter(({ value }) => value.length <= LONGEST_FILE && !value.includes("-----BEGIN"));
}

export function variablesOf(pod: Resource, { spec, field }: ContainerSpec, graph: Graph): Setting[] {
  const configMap = (name: string | null): Resource | null =>
    graph.get({ kind: "ConfigMap", namespace: pod.namespace, name: name ?? "" });
  const fromMap = (name: string | null, variable: string): [string, string] => [
    `variable ${variable}, from ConfigMap ${name}`,
    variable,
  ];
  const single = listAt(spec, "env").flatMap((entry, at) => {
    const variable = textAt(entry, "name") ?? "";
    const [name, key] = ["name", "key"].map((part) => textAt(entry, "valueFrom", "configMapKeyRef", part));
    if (!name) return settingAt(pod, [...field, "env", at, "value"], `variable ${variable}`, variable);
    const map = configMap(name);
    return map ? settingAt(map, ["data", key ?? ""], ...fromMap(name, variable)) : [];
  });
  const wholesale = listAt(spec, "envFrom").flatMap((entry) => {
    const name = textAt(entry, "configMapRef", "name");
    return entriesOf(configMap(name), (key) => fromMap(name, key));
  });
  return [...single, ...wholesale];
}

function argumentsOf(pod: Resource, { name, spec, field }: ContainerSpec): Setting[] {
  return ["command", "args"].flatMap((list) =>
    listAt(spec, list).flatMap((_, at) =>
      settingAt(pod, [...field, list, at], `the command of container ${name}`, null),
    ),
  );
}

function entriesOf(map: Resource | null, name: (key: string) => [label: string, variable: string | null]): Setting[] {
  return map
    ? Object.keys(objectAt(map.body, "data")).flatMap((key) => settingAt(map, ["data", key], ...name(key)))
    : [];
}

function settingAt(holder: Resource, field: JsonPath, label: string, variable: string | null): Setting[] {
  const value = textAt(holder.body, ...field);
  return value === null
    ? []
    : [{ label, variable, value, holder: refOf(holder), evidence: (words) => evidenceAt(holder.origin, field, words) }];
}

/** The hosts that the settings name. A bare word counts only as the value of a variable, or in a command. */
export function addressesIn(settings: readonly Setting[], namespace: string | null, graph: Graph): Address[] {
  return settings.flatMap((setting) =>
    [...setting.value.matchAll(ADDRESS)].flatMap(({ groups: { scheme, host = "", port } = {} }) => {
      const { variable, value, holder } = setting;
      const isService = graph.get(serviceNamed(host, namespace)) !== null;
      const bare =
        variable === null
          ? isService && holder.kind !== "ConfigMap" && value !== host
          : value === host && NAMES_HOST.test(variable);
      if (!scheme && !port && !bare) return [];
      const stem = variable?.replace(/(?:HOST(?:NAME)?|ADDR(?:ESS)?|SERVER)$/i, "");
      const partner =
        port || !variable
          ? undefined
          : settings.find((other) => other.variable?.toUpperCase() === `${stem}PORT`.toUpperCase());
      return { host, port: port ?? partner?.value ?? null, setting, portSetting: partner ?? setting };
    }),
  );
}
