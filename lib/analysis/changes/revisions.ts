// A workload keeps its earlier pod templates, as ReplicaSets, ReplicationControllers or ControllerRevisions.
import { isObject, type JsonPath, numberAt, textAt, valueAt } from "../../model/json";
import { type Resource, refOf } from "../../model/resources";
import { evidenceAt } from "../../parse/locate";
import type { Graph } from "../graph/graph";
import type { Change, FieldChange } from "./change";

const MOST_TOLD = 3;
const MOST_CITED = 8;
const LONGEST_VALUE = 80;
/** They differ in every revision, or are defaults that come with any new container or probe. */
const GENERATED =
  /pod-template-hash|terminationMessage|successThreshold|creationTimestamp|\$patch|metadata\.(?:labels|annotations)\.(?:deployment$|openshift\.io\/deployment)/;

type Leaves = Map<string, { value: string; field: JsonPath }>;

/** Oldest first. The revisions must have been fetched whole. */
export function revisionChanges(workload: Resource, graph: Graph): Change[] {
  const revisions = graph
    .owned(workload, 1)
    .filter(({ kind }) => kind !== "Pod")
    .flatMap((revision) => {
      const number = numberOf(revision);
      return number === null ? [] : { revision, number };
    })
    .sort((a, b) => a.number - b.number);
  return revisions.flatMap(({ revision, number }, at) => {
    const earlier = revisions[at - 1]?.revision;
    if (!earlier) return [];
    const [before, after] = [leavesOf(earlier, graph), leavesOf(revision, graph)];
    if (before.size === 0 || after.size === 0) return [];
    const differences = [...new Set([...after.keys(), ...before.keys()])]
      .map((field) => ({ field, before: before.get(field)?.value ?? null, after: after.get(field)?.value ?? null }))
      .filter((difference) => difference.before !== difference.after);
    if (differences.length === 0) return [];
    const more = differences.length > MOST_TOLD ? ` and ${differences.length - MOST_TOLD} more` : "";
    const shown = differences.slice(0, MOST_TOLD);
    const lineOf = ({ field }: FieldChange): Change["evidence"][number] =>
      after.has(field)
        ? evidenceAt(revision.origin, after.get(field)?.field)
        : evidenceAt(earlier.origin, before.get(field)?.field);
    return {
      object: refOf(workload),
      // A rollback revives an old revision, whose age is not that of the change.
      time: (revision.created ?? 0) >= (earlier.created ?? 0) ? revision.created : null,
      who: null,
      what: `revision ${number} of ${workload.kind} ${workload.name} ${shown.map(inWords).join(", ")}${more}`,
      differences,
      evidence: differences.slice(0, MOST_CITED).map(lineOf),
    };
  });
}

function numberOf({ body }: Resource): number | null {
  const annotated = ["deployment.kubernetes.io/revision", "openshift.io/deployment-config.latest-version"].flatMap(
    (name) => textAt(body, "metadata", "annotations", name) ?? [],
  );
  return numberAt(body, "revision") ?? (annotated[0] ? Number(annotated[0]) : null);
}

function inWords({ field, before, after }: FieldChange): string {
  const brief = (value: string): string =>
    value.length > LONGEST_VALUE ? `${[...value].slice(0, LONGEST_VALUE).join("")}…` : value;
  if (after === null) return `removed ${field}`;
  return before === null
    ? `set ${field} to ${brief(after)}`
    : `changed ${field} from ${brief(before)} to ${brief(after)}`;
}

/** A template's fields by names that survive reordering: "containers.api.image", "variable DB_PORT". */
function leavesOf(revision: Resource, graph: Graph): Leaves {
  const leaves: Leaves = new Map();
  const add = (name: string, value: string, field: JsonPath): void => {
    if (!GENERATED.test(name)) leaves.set(name.replace(/^spec\./, ""), { value, field });
  };
  const visit = (value: unknown, name: string, field: JsonPath): void => {
    if (field.at(-2) === "env") {
      const variable = textAt(value, "name");
      const stem = field.includes("containers") && field.at(-3) === 0 ? "variable " : `${name.replace(/[^.]*$/, "")}`;
      add(`${stem}${variable}`, variableValue(value, revision, graph), [...field, "name"]);
    } else if (Array.isArray(value) && value.some(isObject)) {
      for (const [at, item] of value.entries()) visit(item, `${name}.${textAt(item, "name") ?? at}`, [...field, at]);
    } else if (isObject(value)) {
      for (const [key, inner] of Object.entries(value)) {
        if (key !== "name" || typeof field.at(-1) !== "number")
          visit(inner, name ? `${name}.${key}` : key, [...field, key]);
      }
    } else if (value !== null && value !== undefined)
      add(name, Array.isArray(value) ? value.join(" ") : String(value), field);
  };
  const template = revision.kind === "ControllerRevision" ? ["data", "spec", "template"] : ["spec", "template"];
  visit(valueAt(revision.body, ...template), "", template);
  return leaves;
}

function variableValue(entry: unknown, { namespace }: Resource, graph: Graph): string {
  const [source = "", reference] = Object.entries(valueAt(entry, "valueFrom") ?? {})[0] ?? [];
  if (!reference) return textAt(entry, "value") ?? "";
  const [name, key] = [
    textAt(reference, "name") ?? "",
    textAt(reference, "key") ?? textAt(reference, "fieldPath") ?? "",
  ];
  const map = source === "configMapKeyRef" ? graph.get({ kind: "ConfigMap", namespace, name }) : null;
  return textAt(map?.body, "data", key) ?? (name ? `key ${key} of ${name}` : key);
}
