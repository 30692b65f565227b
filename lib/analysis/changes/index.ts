import { groupBy } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import type { AuditWrite } from "../../model/logs";
import { refKey } from "../../model/resources";
import { SECOND } from "../../model/time";
import type { Graph } from "../graph/graph";
import type { Change } from "./change";
import { changeOf, editsOf } from "./edits";
import { revisionChanges } from "./revisions";

export type { Change } from "./change";

/** A controller makes the revision a moment after the edit. */
const ROLLS_OUT = 10 * SECOND;

/** What the archive remembers of each object's past. */
export class History {
  private readonly writes: Map<string, AuditWrite[]>;
  private readonly known = new Map<string, Change[]>();

  constructor(
    private readonly graph: Graph,
    writes: readonly AuditWrite[],
  ) {
    this.writes = groupBy(writes, ({ resource, namespace, name }) => writeKey(resource, namespace, name));
  }

  /** Oldest first. An object that is gone has the audit log's changes alone. */
  of(object: ObjectRef): Change[] {
    const changes = this.known.get(refKey(object)) ?? this.read(object);
    this.known.set(refKey(object), changes);
    return changes;
  }

  private read(object: ObjectRef): Change[] {
    const writes = this.writes.get(writeKey(pluralOf(object.kind), object.namespace, object.name)) ?? [];
    const resource = this.graph.get(object);
    if (!resource) return writes.map((write) => changeOf(write, object));
    const revisions = revisionChanges(resource, this.graph);
    const edits = editsOf(resource, writes).filter((edit) => {
      const revision = revisions.find(({ time }) => Math.abs((time ?? 0) - (edit.time ?? 0)) <= ROLLS_OUT);
      if (revision) Object.assign(revision, { who: edit.who, evidence: [...revision.evidence, ...edit.evidence] });
      return !revision;
    });
    return [...revisions, ...edits].sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  }
}

/** The audit log gives a Namespace itself as its namespace. */
function writeKey(resource: string, namespace: string | null, name: string): string {
  return `${resource}/${resource === "namespaces" ? "" : (namespace ?? "")}/${name}`;
}

export function pluralOf(kind: string): string {
  return kind.toLowerCase().replace(/(?:(?<![aeo])y|ss|s)?$/, (end) => ({ y: "ies", ss: "sses", s: "s" })[end] ?? "s");
}
