import { groupBy } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import type { AuditWrite } from "../../model/logs";
import { refKey } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { SECOND } from "../../model/time";
import { isPlatform } from "../facts";
import { Graph } from "../graph/graph";
import type { Change } from "./change";
import { changeOf, editsOf } from "./edits";
import { revisionChanges } from "./revisions";

export type { Change } from "./change";

/** A controller makes the revision a moment after the edit. */
const ROLLS_OUT = 10 * SECOND;

const REVISIONS = new Set(["ReplicaSet", "ReplicationController", "ControllerRevision"]);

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

/** Every workload's revisions, and what people did to any object. The platform's own objects are edited by operators. */
export async function everyChange(snapshot: Snapshot): Promise<Change[]> {
  const writes = await snapshot.logs.writes();
  const byKey = groupBy(snapshot.resources, ({ kind, namespace, name }) => writeKey(pluralOf(kind), namespace, name));
  const written = writes.map(
    ({ resource, namespace, name }) =>
      byKey.get(writeKey(resource, namespace, name))?.[0] ?? { kind: resource, namespace, name },
  );
  const revisions = snapshot.resources.filter(({ kind }) => REVISIONS.has(kind));
  const revised = [...groupBy(revisions, ({ namespace, owners }) => `${namespace}/${owners[0]?.name}`).values()].filter(
    ({ length }) => length > 1,
  );
  const fetched = new Set<ObjectRef>([...revised.flat(), ...written]);
  const isOwn = ({ kind, namespace }: ObjectRef): boolean =>
    kind !== "Pod" && !REVISIONS.has(kind) && !isPlatform(namespace);
  const history = new History(
    await Graph.load(snapshot, (resource) => fetched.has(resource) || isOwn(resource)),
    writes,
  );
  const owners = revised.flatMap(
    ([first]) => first?.owners.slice(0, 1).map((owner) => ({ ...owner, namespace: first.namespace })) ?? [],
  );
  const objects = new Map(
    [...written, ...owners, ...snapshot.resources.filter(isOwn)].map((object) => [refKey(object), object]),
  );
  return [...objects.values()].flatMap((object) => history.of(object));
}

/** The audit log gives a Namespace itself as its namespace. */
function writeKey(resource: string, namespace: string | null, name: string): string {
  return `${resource}/${resource === "namespaces" ? "" : (namespace ?? "")}/${name}`;
}

export function pluralOf(kind: string): string {
  return kind.toLowerCase().replace(/(?:(?<![aeo])y|ss|s)?$/, (end) => ({ y: "ies", ss: "sses", s: "s" })[end] ?? "s");
}
