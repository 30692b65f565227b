import { type Container, type ContainerRun, conditionsOf, containersOf } from "../../analysis/facts";
import { conditionLevel, healthOf } from "../../analysis/health";
import type { ContainerStateDetail, Relative, ResourceDetail, SourceList } from "../../model/api/explore";
import { type JsonObject, type JsonPath, listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { spellingsOf } from "../../model/short-names";
import { formatTimeOrNull, parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import type { ArchiveIndex } from "../../store/archive-index";
import { findFile, readSegment } from "../../store/files/read-file";
import { listSources } from "../../store/logs/sources";
import { isPrinted, printedObject } from "../../store/resources/records";
import {
  childrenOf,
  eventsOf,
  findResource,
  mentionedIn,
  ownersOf,
  type ResourceAddress,
  referencesOf,
  relativeOf,
} from "../../store/resources/relatives";
import { type StoredResource, toResourceRow } from "../../store/resources/rows";
import { listKinds } from "../../store/resources/table";
import { withHealth } from "./object-health";
import { readObjectText } from "./object-text";
import { sectionsOf } from "./spec-facts";

const MOST_RELATED = 60;
const MOST_SOURCES = 200;

/** Everything on an object's page. The index keeps objects as text, so this one is parsed now. */
export async function describeResource(
  index: ArchiveIndex,
  stored: StoredResource,
  signal?: AbortSignal,
): Promise<ResourceDetail> {
  const row = toResourceRow(stored);
  const file = await findFile(index, stored.path, signal);
  const segment = (file && (await readSegment(index, file, stored.segment, signal))) ?? { line: stored.line, text: "" };
  const printed = await printedObject(index, stored, segment.text);
  const partial = printed?.partial ?? (stored.kind === "Event" && isPrinted(segment.text) ? "listed" : undefined);
  const { body, yaml, verbatim, notice } = partial
    ? { body: printed?.body ?? {}, yaml: segment.text.trimEnd(), verbatim: true, notice: null }
    : readObjectText(segment.text);
  const origin = printed?.origin ?? { path: stored.path, ...segment };
  const parsed: Resource = {
    ...row,
    created: stored.created,
    resourceVersion: null,
    owners: JSON.parse(stored.owners ?? "[]") as Resource["owners"],
    body,
    origin,
    stored,
    partial,
    historic: false,
  };
  const lineOf = (field: JsonPath): number => evidenceAt(origin, field).line;
  const resolve = async (address: ResourceAddress): Promise<Relative> =>
    relativeOf(address, await findResource(index, address, signal));

  const isEvent = stored.kind === "Event";
  const conditions = conditionsOf(parsed);
  const [mentions, owners, related, node, children, events] = await Promise.all([
    mentionedIn(
      index,
      conditions.map(({ message }) => message),
      signal,
    ),
    isEvent ? [] : ownersOf(index, stored, signal),
    Promise.all((isEvent ? referencesOf(stored) : await relatedObjects(index, body)).map(resolve)),
    stored.node && stored.kind !== "Node" ? resolve({ group: "", kind: "Node", name: stored.node }) : null,
    childrenOf(index, stored, signal),
    eventsOf(index, stored, signal),
  ]);
  const isSelf = ({ kind, name }: Relative): boolean => kind === stored.kind && name === stored.name;
  const { ailments } = healthOf(parsed, parseTime(index.manifest.collectedAt));
  await withHealth(index, { resources: [row, ...children.resources, ...events.resources] });
  return {
    resource: row,
    yaml,
    yamlLine: verbatim ? segment.line : null,
    notice,
    partial: partial ?? null,
    ailments: ailments.map(({ level, state, message, since, field }) => ({
      level,
      state,
      message,
      since: formatTimeOrNull(since),
      line: lineOf(field),
    })),
    conditions: conditions.map(({ type, status, reason, message, since, field }, position) => ({
      ...{ type, status, reason, message: message || null, since: formatTimeOrNull(since) },
      line: lineOf([...field, message ? "message" : "type"]),
      level: ailments.length > 0 ? conditionLevel(parsed, type, status, reason) : null,
      mentions: (mentions[position] ?? []).filter((mention) => !isSelf(mention)),
    })),
    containers: containersOf(parsed).map((container) => ({
      ...describeContainer(container, body, lineOf),
      level: ailments.find((ailment) => ailment.container === container.name)?.level ?? null,
    })),
    sections: sectionsOf(parsed),
    owners,
    related,
    node,
    children,
    events,
    logs: logsOf(index, stored, children),
  };
}

function describeContainer(
  container: Container,
  body: JsonObject,
  lineOf: (field: JsonPath) => number,
): Omit<ResourceDetail["containers"][number], "level"> {
  const { name, init, ready, restarts, waiting, current, previous, field } = container;
  const said = (
    state: Pick<ContainerRun, "reason" | "message" | "field">,
  ): Pick<ContainerStateDetail, "reason" | "message" | "messageLine"> => ({
    reason: state.reason,
    message: state.message || null,
    messageLine: state.message ? lineOf([...state.field, "message"]) : null,
  });
  const describeRun = (run: ContainerRun | null): ContainerStateDetail | null =>
    run && {
      phase: run.running ? "running" : "terminated",
      ...said(run),
      exitCode: run.exitCode,
      startedAt: formatTimeOrNull(run.start),
      finishedAt: formatTimeOrNull(run.end),
    };
  return {
    ...{ name, init, ready, restarts },
    image: textAt(body, ...field, "image"),
    state: waiting
      ? { phase: "waiting", ...said(waiting), exitCode: null, startedAt: null, finishedAt: null }
      : describeRun(current),
    lastState: describeRun(previous),
  };
}

/** An operator names these by their plural, not by kind. */
async function relatedObjects(index: ArchiveIndex, body: JsonObject): Promise<ResourceAddress[]> {
  const kinds = await listKinds(index);
  const addresses = listAt(body, "status", "relatedObjects").flatMap((item): ResourceAddress[] => {
    const [group, plural, name] = [textAt(item, "group") ?? "", textAt(item, "resource") ?? "", textAt(item, "name")];
    const type = kinds.find((known) => known.group === group && spellingsOf(known.kind).includes(plural));
    const kind = plural === "namespaces" ? "Namespace" : (type?.kind ?? plural);
    return name ? [{ group, kind, name, namespace: textAt(item, "namespace") }] : [];
  });
  const rank = ({ kind }: ResourceAddress): number => ["Deployment", "DaemonSet", "Namespace"].indexOf(kind);
  return addresses.sort((a, b) => rank(b) - rank(a)).slice(0, MOST_RELATED);
}

function logsOf(
  index: ArchiveIndex,
  { group, kind, namespace, name }: StoredResource,
  children: ResourceDetail["children"],
): SourceList {
  if (kind === "Node" && group === "") {
    return listSources(
      index,
      { node: [name], sourceKind: ["journal", "static-pod", "audit", "console", "log"] },
      "",
      MOST_SOURCES,
    );
  }
  const pod =
    kind === "Pod" ? [name] : children.resources.filter((child) => child.kind === "Pod").map((child) => child.name);
  if (pod.length === 0) return { total: 0, kinds: [], sources: [] };
  return listSources(index, { pod, namespace: [namespace ?? name] }, "", MOST_SOURCES);
}
