// Who last wrote an object, by its managedFields and by the audit log.
import { listAt, objectAt, textAt, valueAt } from "../../model/json";
import type { AuditWrite } from "../../model/logs";
import { type Resource, refOf } from "../../model/resources";
import { parseTime, SECOND } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import type { Change } from "./change";

/** Clients that people and their pipelines use. Controllers write all day, and change nothing of their own accord. */
const CLIENTS = String.raw`(?:kubectl|oc\b|openshift-client|helm|argocd|Mozilla|Terraform|HashiCorp|OpenAPI-Generator|kustomize|k9s|curl|python)`;
const BY_HAND = new RegExp(`^${CLIENTS}`, "i");
const HAS_SUCH_WRITER = new RegExp(`manager"?: ?"?${CLIENTS}`, "i");
const SAME_WRITE = 2 * SECOND;
const MOST_NAMED = 3;
const VERBS: Record<string, string> = { create: "created", delete: "deleted", deletecollection: "deleted" };

/** Oldest first. `writes` are the audit log's for this object, which must have been fetched whole. */
export function editsOf(resource: Resource, writes: readonly AuditWrite[]): Change[] {
  const { kind, name, created } = resource;
  // Looking at the text spares most objects their parsing.
  const entries = HAS_SUCH_WRITER.test(resource.origin.text) ? listAt(resource.body, "metadata", "managedFields") : [];
  const managed = entries.flatMap((entry, at): Change | [] => {
    const [manager, time] = [textAt(entry, "manager") ?? "", parseTime(textAt(entry, "time"))];
    if (!BY_HAND.test(manager) || time === null || time - (created ?? 0) <= SAME_WRITE) return [];
    // An entry lists all that its writer owns, so only a short list tells what the last write touched.
    const fields = leafNames(objectAt(entry, "fieldsV1"));
    const which = fields.length > 0 && fields.length <= MOST_NAMED ? ` (${fields.join(", ")})` : "";
    const evidence = [evidenceAt(resource.origin, ["metadata", "managedFields", at, "manager"])];
    return {
      object: refOf(resource),
      time,
      who: manager,
      what: `${kind} ${name} was edited${which}`,
      differences: [],
      evidence,
    };
  });
  const unrecorded = writes.filter((write) => {
    const same = managed.find(({ time }) => Math.abs((time ?? 0) - write.time) <= SAME_WRITE);
    if (same) Object.assign(same, { who: write.user, evidence: [write.evidence, ...same.evidence] });
    return !same;
  });
  return [...managed, ...unrecorded.map((write) => changeOf(write, refOf(resource)))].sort(
    (a, b) => (a.time ?? 0) - (b.time ?? 0),
  );
}

export function changeOf({ verb, subresource, time, user, evidence }: AuditWrite, object: Change["object"]): Change {
  const done = subresource === "scale" ? "scaled" : (VERBS[verb] ?? "edited");
  return {
    object,
    time,
    who: user,
    what: `${object.kind} ${object.name} was ${done}`,
    created: verb === "create",
    differences: [],
    evidence: [evidence],
  };
}

function leafNames(fields: unknown, prefix = ""): string[] {
  return Object.keys(objectAt(fields))
    .filter((key) => key !== "." && !key.includes("last-applied-configuration"))
    .flatMap((key) => {
      const name = key.startsWith("f:") ? `${prefix}${prefix && "."}${key.slice(2)}` : prefix;
      const inner = valueAt(fields, key);
      return Object.keys(objectAt(inner)).length > 0 ? leafNames(inner, name) : [name];
    });
}
