import { QueryError } from "../../model/errors";
import { type JsonObject, textAt } from "../../model/json";
import type { Parameters } from "../../store/database";
import type { KubeType } from "./types";

export interface FieldTerm {
  field: string;
  value: string;
  negated: boolean;
}

/** What a live server lets a kind be selected by, besides name and namespace. A mistyped field must not match nothing. */
const SELECTABLE: Readonly<Record<string, string>> = {
  "/Pod":
    "spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName spec.hostNetwork status.phase status.podIP status.nominatedNodeName",
  "/Event":
    "involvedObject.kind involvedObject.namespace involvedObject.name involvedObject.uid involvedObject.apiVersion involvedObject.resourceVersion involvedObject.fieldPath reason reportingComponent source type",
  "/Node": "spec.unschedulable",
  "/Namespace": "status.phase",
  "/Secret": "type",
  "/Service": "spec.clusterIP spec.type",
  "/ReplicationController": "status.replicas",
  "apps/ReplicaSet": "status.replicas",
  "batch/Job": "status.successful",
  "certificates.k8s.io/CertificateSigningRequest": "spec.signerName",
  "route.openshift.io/Route": "spec.host spec.path spec.to.name",
};
const PATHS: Readonly<Record<string, string>> = { source: "source.component", "status.successful": "status.succeeded" };
/** Go leaves these values out of an object. */
const ZERO_VALUES: Readonly<Record<string, string>> = {
  "spec.hostNetwork": "false",
  "spec.unschedulable": "false",
  "status.replicas": "0",
  "status.successful": "0",
};
/** The fields that are columns of the resources table, and so need no object parsed. */
const COLUMNS: Readonly<Record<string, string>> = {
  "metadata.name": "name",
  "metadata.namespace": "namespace",
  "spec.nodeName": "node",
  "involvedObject.kind": "(owners->>'$[0].kind')",
  "involvedObject.name": "(owners->>'$[0].name')",
};

export function parseFieldSelector(selector: string, { group, kind }: KubeType, own: readonly string[]): FieldTerm[] {
  const fields = ["metadata.name", "metadata.namespace", ...(SELECTABLE[`${group}/${kind}`]?.split(" ") ?? own)];
  return (selector.match(/(?:\\.|[^,])+/g) ?? []).map((term) => {
    const [, field, operator, value = ""] = /^\s*([^!=\s]+)\s*(!=|==?)(.*)$/.exec(term) ?? [];
    if (!field) throw new QueryError(`"${term}" is not a field selector. Write field=value or field!=value.`);
    if (!fields.includes(field)) {
      throw new QueryError(`field label not supported: ${field}. For a ${kind}, use ${fields.join(", ")}.`);
    }
    return { field, value: value.replace(/\\(.)/g, "$1"), negated: operator === "!=" };
  });
}

/** The terms that SQL can test, and the others. */
export function fieldSelectorSql(terms: readonly FieldTerm[]): {
  conditions: string[];
  parameters: Parameters;
  rest: FieldTerm[];
} {
  const parameters: Parameters = {};
  const conditions = terms.flatMap(({ field, value, negated }, position) => {
    if (!COLUMNS[field]) return [];
    parameters[`field${position}`] = value;
    return `coalesce(${COLUMNS[field]}, '') ${negated ? "<>" : "="} $field${position}`;
  });
  return { conditions, parameters, rest: terms.filter(({ field }) => !COLUMNS[field]) };
}

export function matchesFields(object: JsonObject, terms: readonly FieldTerm[]): boolean {
  return terms.every(({ field, value, negated }) => {
    const found = textAt(object, ...(PATHS[field] ?? field).split(".")) ?? ZERO_VALUES[field] ?? "";
    // `describe` asks for events by UID as well as by name, and some archives keep only the name.
    if (field === "involvedObject.uid" && found === "") return true;
    return (found === value) !== negated;
  });
}
