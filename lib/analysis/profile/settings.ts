import { distinct } from "../../model/collections";
import type { DifferenceArea } from "../../model/compare";
import { type JsonPath, listAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { clusterVersionOf } from "../facts";
import type { Fact, Setting } from "./profile";
import { factAt, textFact } from "./sightings";

export const CONFIG_GROUP = "config.openshift.io";
export const CLUSTER_VERSION = "Cluster version";

interface Rule {
  subject: string;
  area: DifferenceArea;
  score: number;
  kind: string;
  /** The first field that is set gives the value. */
  fields: JsonPath[];
  /** What it means that none is set. Without it the value is unknown. */
  unset?: string;
  read?(value: unknown): string | null;
}

const ranges = (value: unknown): string | null =>
  listAt(value)
    .map((entry) => textAt(entry, "cidr") ?? textAt(entry))
    .join(", ") || null;
const isSet = (value: unknown): string | null => (textAt(value) ? "configured" : null);
const inStatusOrSpec = (field: string): JsonPath[] => [
  ["status", field],
  ["spec", field],
];
const topology = (subject: string, score: number, kind: string, fields: JsonPath[]): Rule => ({
  subject,
  area: "topology",
  score,
  kind,
  fields,
});
const setting = (subject: string, score: number, kind: string, field: JsonPath, unset: string): Rule => ({
  subject,
  area: "settings",
  score,
  kind,
  fields: [field],
  unset,
});

const RULES: readonly Rule[] = [
  topology("Platform", 61, "Infrastructure", [
    ["status", "platformStatus", "type"],
    ["status", "platform"],
  ]),
  topology("Network type", 61, "Network", inStatusOrSpec("networkType")),
  topology("Control plane topology", 58, "Infrastructure", [["status", "controlPlaneTopology"]]),
  topology("Network MTU", 44, "Network", [["status", "clusterNetworkMTU"]]),
  { ...topology("Pod network", 42, "Network", inStatusOrSpec("clusterNetwork")), read: ranges },
  { ...topology("Service network", 42, "Network", inStatusOrSpec("serviceNetwork")), read: ranges },
  {
    ...setting("Proxy", 58, "Proxy", ["spec", "httpProxy"], "none"),
    fields: [
      ["spec", "httpProxy"],
      ["spec", "httpsProxy"],
    ],
    read: isSet,
  },
  { ...setting("Extra trusted CAs", 45, "Proxy", ["spec", "trustedCA", "name"], "none"), read: isSet },
  setting("Feature set", 58, "FeatureGate", ["spec", "featureSet"], "Default"),
  setting("etcd encryption", 48, "APIServer", ["spec", "encryption", "type"], "identity"),
  setting("API TLS profile", 48, "APIServer", ["spec", "tlsSecurityProfile", "type"], "Intermediate"),
  setting("Audit profile", 40, "APIServer", ["spec", "audit", "profile"], "Default"),
  setting("Schedulable control plane", 46, "Scheduler", ["spec", "mastersSchedulable"], "false"),
  setting("Update channel", 30, "ClusterVersion", ["spec", "channel"], "none"),
  {
    ...setting("Unmanaged components", 57, "ClusterVersion", ["spec", "overrides"], "none"),
    read: (overrides) => {
      const unmanaged = listAt(overrides).filter((override) => valueAt(override, "unmanaged") === true);
      return distinct(unmanaged.map((override) => textAt(override, "name") ?? "?")).join(", ") || null;
    },
  },
];

export function settingsOf(snapshot: Snapshot): Setting[] {
  const ruled = RULES.flatMap((rule) => {
    const resource = snapshot.ofKind(CONFIG_GROUP, rule.kind)[0];
    const fact = resource ? factOf(resource, rule) : null;
    return fact ? { subject: rule.subject, area: rule.area, score: rule.score, ...fact } : [];
  });
  return [...versionSettings(snapshot), ...ruled, ...mirrorSettings(snapshot)];
}

function factOf(resource: Resource, rule: Rule): Fact | null {
  // Without its body an object's fields are unknown, not unset.
  if (Object.keys(resource.body).length === 0) return null;
  for (const field of rule.fields) {
    const value = (rule.read ?? textAt)(valueAt(resource.body, ...field));
    if (value !== null) return factAt(resource, field, value);
  }
  return rule.unset === undefined ? null : factAt(resource, ["spec"], rule.unset);
}

function versionSettings(snapshot: Snapshot): Setting[] {
  const { version } = snapshot.manifest.cluster;
  if (version === null) return [];
  const row = { subject: CLUSTER_VERSION, area: "versions", score: 62 } as const;
  const resource = clusterVersionOf(snapshot);
  if (!resource) return [{ ...row, value: version, object: null, evidence: [], time: null }];
  const history = listAt(resource.body, "status", "history");
  const position = history.findIndex((entry) => textAt(entry, "version") === version);
  const desired = ["status", "desired", "version"];
  const current = factAt(resource, position < 0 ? desired : ["status", "history", position, "version"], version);
  const target = textFact(resource, desired);
  if (!target || target.value === version) return [{ ...row, ...current }];
  const value = `${version}, upgrading to ${target.value}`;
  return [{ ...row, ...current, value, evidence: [...current.evidence, ...target.evidence] }];
}

function mirrorSettings(snapshot: Snapshot): Setting[] {
  const policies = [
    ...snapshot.ofKind("operator.openshift.io", "ImageContentSourcePolicy"),
    ...snapshot.ofKind(CONFIG_GROUP, "ImageDigestMirrorSet"),
    ...snapshot.ofKind(CONFIG_GROUP, "ImageTagMirrorSet"),
  ];
  const row = { subject: "Image mirrors", area: "settings", score: 57 } as const;
  if (!policies[0]) {
    // A must-gather takes mirror policies along with the image configuration, but leaves no trace if there are none.
    const gathered = snapshot.manifest.layouts.some(({ kind }) => kind === "must-gather");
    const collected = gathered && snapshot.ofKind(CONFIG_GROUP, "Image").length > 0;
    return collected ? [{ ...row, value: "none in the archive", object: null, evidence: [], time: null }] : [];
  }
  const sources = policies.flatMap((policy) =>
    ["repositoryDigestMirrors", "imageDigestMirrors", "imageTagMirrors"]
      .flatMap((list) => listAt(policy.body, "spec", list))
      .flatMap((mirror) => textAt(mirror, "source") ?? []),
  );
  const value = sources.length ? `for ${distinct(sources).join(", ")}` : "configured";
  return [{ ...row, ...factAt(policies[0], ["metadata", "name"], value) }];
}
