import { needsOf } from "../../analysis/graph/needs";
import { hasLabels } from "../../analysis/graph/selectors";
import type { Tie, Ties } from "../../model/api/describe";
import { countOf } from "../../model/format";
import { type JsonObject, objectAt } from "../../model/json";
import { type Resource, refKey } from "../../model/resources";
import type { ArchiveIndex } from "../../store/archive-index";
import { mentioning } from "../../store/resources/mentions";
import { findResource, type ResourceAddress, relativeOf } from "../../store/resources/relatives";
import { STORED_SQL, type StoredResource, toResourceRow } from "../../store/resources/rows";
import { listKinds } from "../../store/resources/table";
import { withHealth } from "./object-health";
import { wholeOf } from "./whole-objects";

const MOST_PARSED = 300;
/** Many, large, and full of other objects' names. */
const NEED_NOTHING =
  /Role(?:Binding)?$|^(?:Event|ConfigMap|Secret|APIRequestCount|MachineConfig|Template|Endpoints|EndpointSlice)$/;
/** These only stand between two others, and a reader is after the far end. */
const GO_BETWEENS = new Set(["Service", "PersistentVolumeClaim"]);

interface Edge {
  other: ResourceAddress;
  stored: StoredResource | null;
  role: string;
  through?: string;
}

/** The dependency graph around one object, read when its page is opened. */
class Neighbourhood {
  cutShort = false;

  constructor(
    private readonly index: ArchiveIndex,
    private readonly signal?: AbortSignal,
  ) {}

  async whole(stored: StoredResource): Promise<Resource> {
    return (await wholeOf(this.index, [stored]))[0] as Resource;
  }

  inNamespace(kind: string, namespace: string | null): Promise<StoredResource[]> {
    const sql = `SELECT ${STORED_SQL} FROM ${this.index.table("resources")} WHERE kind = $kind AND "group" = '' AND namespace = $namespace`;
    return this.index.database.all<StoredResource>(sql, { kind, namespace }, this.signal);
  }

  async needs(stored: StoredResource): Promise<Edge[]> {
    const resource = await this.whole(stored);
    const edges: Edge[] = [];
    for (const { to, role } of new Map(needsOf(resource).map((need) => [refKey(need.to), need])).values()) {
      edges.push({ other: to, role, stored: await findResource(this.index, to, this.signal) });
    }
    const pods = hasSelector(resource) ? await this.inNamespace("Pod", stored.namespace) : [];
    return [...edges, ...pods.filter((pod) => selects(resource, pod)).map((pod) => edgeTo(pod, "selects"))];
  }

  async neededBy(stored: StoredResource): Promise<Edge[]> {
    if (stored.kind === "Pod") {
      const rows = await this.inNamespace("Service", stored.namespace);
      const services = await wholeOf(this.index, rows);
      return rows
        .filter((_, position) => selects(services[position] as Resource, stored))
        .map((row) => edgeTo(row, "selects"));
    }
    // A node's pods have a table of their own.
    if (stored.kind === "Node") return [];
    const namespace = stored.kind === "CatalogSource" || stored.kind === "Machine" ? null : stored.namespace;
    const kinds = (await listKinds(this.index)).map(({ kind }) => kind).filter((kind) => !NEED_NOTHING.test(kind));
    const rows = await mentioning(this.index, { word: stored.name, kinds, namespace, limit: MOST_PARSED }, this.signal);
    this.cutShort ||= rows.length === MOST_PARSED;
    return (await wholeOf(this.index, rows)).flatMap((resource, position) => {
      const need = needsOf(resource).find(({ to }) => refKey(to) === refKey(stored));
      return need ? edgeTo(rows[position] as StoredResource, need.role) : [];
    });
  }
}

function edgeTo(stored: StoredResource, role: string): Edge {
  return { other: stored, stored, role };
}

function selectorOf({ group, kind, body }: Resource): JsonObject {
  return kind === "Service" && group === "" ? objectAt(body, "spec", "selector") : {};
}

function hasSelector(resource: Resource): boolean {
  return Object.keys(selectorOf(resource)).length > 0;
}

function selects(service: Resource, pod: StoredResource): boolean {
  return hasSelector(service) && hasLabels(toResourceRow(pod), selectorOf(service));
}

/** A pod that has all labels but one; where the selector has only one, a pod whose value or key is nearly it. */
function nearMiss(service: Resource, pod: StoredResource): Edge[] {
  const { labels } = toResourceRow(pod);
  const wanted = Object.entries(selectorOf(service)).map(([key, value]) => [key, String(value)] as const);
  const [missed, ...more] = wanted.filter(([key, value]) => labels[key] !== value);
  if (!missed || more.length > 0) return [];
  const [key, value] = missed;
  const has = labels[key];
  const alike = has !== undefined && has.slice(0, 3).toLowerCase() === value.slice(0, 3).toLowerCase();
  if (wanted.length === 1 && !alike && !Object.values(labels).includes(value)) return [];
  return [edgeTo(pod, has === undefined ? `lacks ${key}=${value}` : `has ${key}=${has}, not ${value}`)];
}

export async function tiesOf(index: ArchiveIndex, stored: StoredResource, signal?: AbortSignal): Promise<Ties> {
  const around = new Neighbourhood(index, signal);
  const follow = async (direction: "needs" | "neededBy"): Promise<Edge[]> => {
    const edges: Edge[] = [];
    for (const edge of await around[direction](stored)) {
      const further = edge.stored && GO_BETWEENS.has(edge.stored.kind) ? await around[direction](edge.stored) : [];
      edges.push(edge, ...further.map((next) => ({ ...next, through: `${edge.other.kind} ${edge.other.name}` })));
    }
    return edges;
  };
  const present = async (edges: Edge[]): Promise<Tie[]> => {
    const rows = edges.map((edge) => edge.stored && toResourceRow(edge.stored));
    await withHealth(index, { resources: rows.filter((row) => row !== null) });
    return edges.map(({ other, stored, role, through = null }, position) => ({
      ...relativeOf(other, stored),
      role,
      through,
      health: rows[position]?.health ?? null,
    }));
  };
  const resource = await around.whole(stored);
  const pods = hasSelector(resource) ? await around.inNamespace("Pod", stored.namespace) : [];
  const ties = {
    needs: await present(await follow("needs")),
    neededBy: await present(await follow("neededBy")),
    nearMisses: await present(pods.flatMap((pod) => nearMiss(resource, pod))),
  };
  const selectsNothing = hasSelector(resource) && ties.needs.length === 0;
  const unmatched =
    pods.length > 0
      ? `Its selector matches none of the ${countOf(pods.length, "pod")} of its namespace in this archive.`
      : "No pod of its namespace is in this archive.";
  const cut = `Only the first ${MOST_PARSED} objects that name it were read.`;
  return { ...ties, notice: selectsNothing ? unmatched : around.cutShort ? cut : null };
}
