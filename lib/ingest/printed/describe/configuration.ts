import { child, descendants, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields } from "../draft";
import { bracketList, commaList, integer, truth } from "../values";
import { conditionsOf, type Describer, listOf, looseRowsOf, type Row, read, rowsOf } from "./entries";

/** A value is printed as it is, so only the next key's underline shows where it ends. */
const describeConfigMap: Describer = (configMap) => {
  const lines = configMap.text.split("\n").map((line) => line.slice(configMap.children[0]?.indent));
  const binary = lines.findLastIndex((line, at) => line === "BinaryData" && lines[at + 1] === "====");
  const events = lines.findLastIndex((line) => line.startsWith("Events:"));
  const last = binary >= 0 ? binary : events >= 0 ? events : lines.length;
  const starts = lines.flatMap((line, at) =>
    at < last && /^[\w.-]+:$/.test(line) && lines[at + 1] === "----" ? at : [],
  );
  const data = starts.map((line, position) => {
    const end = starts[position + 1] ?? last;
    const value = lines.slice(line + 2, end).join("\n");
    return [lines[line]?.slice(0, -1), cite({ line, end: end - 1 }, value.trimEnd())];
  });
  return { data: Object.fromEntries(data), binaryData: binary < 0 ? undefined : keysAfter(configMap, binary) };
};

/** Only the size of each value is printed. */
function keysAfter(description: Entry, line: number): Fields {
  const entries = description.children.filter(
    (entry) => entry.line > line && /^[\w.-]+$/.test(entry.key) && entry.key !== "Events",
  );
  return Object.fromEntries(entries.map((entry) => [entry.key, cite(entry, "")]));
}

const describeSecret: Describer = (secret) => {
  const data = secret.children.find(({ value }) => value === "====");
  return { type: read(secret, "Type"), data: data && keysAfter(secret, data.line) };
};

const describeServiceAccount: Describer = (account) => {
  const named = (text: string): Draft => ({ name: text.split(" ")[0] });
  return {
    imagePullSecrets: listOf(child(account, "Image pull secrets"), named),
    secrets: listOf(child(account, "Mountable secrets"), named),
  };
};

function byResource(rows: readonly Row[], heading: string): Fields {
  const given = rows.filter(({ cells }) => cells[heading] !== "-");
  return Object.fromEntries(given.map((row) => [row.cells.Resource, cite(row, row.cells[heading])]));
}

const describeQuota: Describer = (quota) => {
  const rows = looseRowsOf(quota, /^\s*Resource\s+Used\s+Hard/);
  return {
    spec: { hard: byResource(rows, "Hard"), scopes: read(quota, "Scopes", commaList) },
    status: { hard: byResource(rows, "Hard"), used: byResource(rows, "Used") },
  };
};

const describeLimitRange: Describer = (range) => {
  const rows = looseRowsOf(range, /^\s*Type\s+Resource\s+Min/);
  const limits = [...new Set(rows.map(({ cells }) => cells.Type))].map((type) => {
    const own = rows.filter(({ cells }) => cells.Type === type);
    return {
      type,
      min: byResource(own, "Min"),
      max: byResource(own, "Max"),
      defaultRequest: byResource(own, "Default Request"),
      default: byResource(own, "Default Limit"),
      maxLimitRequestRatio: byResource(own, "Max Limit/Request Ratio"),
    };
  });
  return { spec: { limits } };
};

const describeNamespace: Describer = (namespace) => ({
  status: { phase: read(namespace, "Status"), conditions: conditionsOf(namespace) },
});

const describeRole: Describer = (role) => ({
  rules: rowsOf(descendants(child(role, "PolicyRule"))).map(({ cells, ...row }) => {
    const [, resource, group = "", part = ""] = /^([^./]+)(?:\.([^/]+))?(\/.*)?$/.exec(cells.Resources ?? "") ?? [];
    return cite(row, {
      apiGroups: resource && [group],
      resources: resource && [resource + part],
      nonResourceURLs: bracketList(cells["Non-Resource URLs"]),
      resourceNames: bracketList(cells["Resource Names"]),
      verbs: bracketList(cells.Verbs),
    });
  }),
});

const describeBinding: Describer = (binding) => ({
  roleRef: { kind: read(child(binding, "Role"), "Kind"), name: read(child(binding, "Role"), "Name") },
  subjects: rowsOf(descendants(child(binding, "Subjects"))).map(({ cells, ...row }) =>
    cite(row, { kind: cells.Kind, name: cells.Name, namespace: cells.Namespace }),
  ),
});

const describePriorityClass: Describer = (priority) => ({
  value: read(priority, "Value", integer),
  globalDefault: read(priority, "GlobalDefault", truth),
  preemptionPolicy: read(priority, "PreemptionPolicy"),
});

export const CONFIGURATION_DESCRIBERS: Record<string, Describer> = {
  ConfigMap: describeConfigMap,
  Secret: describeSecret,
  ServiceAccount: describeServiceAccount,
  ResourceQuota: describeQuota,
  LimitRange: describeLimitRange,
  Namespace: describeNamespace,
  Role: describeRole,
  ClusterRole: describeRole,
  RoleBinding: describeBinding,
  ClusterRoleBinding: describeBinding,
  PriorityClass: describePriorityClass,
};
