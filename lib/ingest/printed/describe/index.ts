import { child, descendants, type Entry, readOutline } from "../../../parse/capture/outline";
import { type ObjectType, statedType, typeNamed } from "../../documents/object-types";
import { Cited, cite, type Draft, type Fields } from "../draft";
import { eventOf } from "../events";
import { ANY_TYPE } from "../records";
import { ago, bracketList, integer, reference, stated, timestamp } from "../values";
import { CONFIGURATION_DESCRIBERS } from "./configuration";
import { annotationsOf, type Describer, labelsOf, type Row, read, rowsOf, textOf } from "./entries";
import { describeAnything } from "./generic";
import { NETWORK_DESCRIBERS, quotedEndpoints } from "./network";
import { describeNode, describeSigningRequest } from "./nodes";
import { describePod } from "./pods";
import { describeClaim, describeStorageClass, describeVolume } from "./volumes";
import { WORKLOAD_DESCRIBERS } from "./workloads";

// Follows pkg/describe/describe.go in kubectl, and its earlier versions.

const DESCRIBERS = new Map<string, Describer>(
  Object.entries({
    Pod: describePod,
    Node: describeNode,
    CertificateSigningRequest: describeSigningRequest,
    PersistentVolumeClaim: describeClaim,
    PersistentVolume: describeVolume,
    StorageClass: describeStorageClass,
    ...WORKLOAD_DESCRIBERS,
    ...NETWORK_DESCRIBERS,
    ...CONFIGURATION_DESCRIBERS,
  }),
);

/** A line that only this kind prints unindented. The first to match counts. */
const TELLING_LINES: readonly [kind: string, line: RegExp][] = [
  ["Secret", /^Type:.*\n+Data\n====/m],
  ["ConfigMap", /^Data\n====/m],
  ["Pod", /^(?:(?:Init )?Containers|Node|QoS Class|(?:Last )?State):/m],
  ["Node", /^(?:Roles|Taints|Unschedulable|System Info|Allocatable):|^[ \t]+Type\s+Status\s+LastHeartbeatTime/m],
  ["Deployment", /^(?:StrategyType|NewReplicaSet):/m],
  ["DeploymentConfig", /^Latest Version:/m],
  ["StatefulSet", /^(?:Update Strategy|Volume Claims):/m],
  ["DaemonSet", /^Desired Number of Nodes Scheduled:/m],
  ["CronJob", /^Concurrency Policy:/m],
  ["Job", /^Pods Statuses:/m],
  ["ReplicaSet", /^Pods Status:/m],
  ["Service", /^(?:Session Affinity|TargetPort):/m],
  ["Endpoints", /^Subsets:/m],
  ["EndpointSlice", /^AddressType:/m],
  ["Ingress", /^Default backend:/m],
  ["Route", /^Requested Host:/m],
  ["NetworkPolicy", /^[ \t]+PodSelector:/m],
  ["PersistentVolume", /^Reclaim Policy:/m],
  ["PersistentVolumeClaim", /^(?:Used By|Mounted By|Volume):/m],
  ["StorageClass", /^IsDefaultClass:/m],
  ["ServiceAccount", /^Image pull secrets:/m],
  ["ResourceQuota", /^Resource[ \t]+Used[ \t]+Hard/m],
  ["LimitRange", /^Type[ \t]+Resource[ \t]+Min/m],
  ["Namespace", /^(?:No resource quota|Resource Quotas|No LimitRange|Resource Limits)/m],
  ["HorizontalPodAutoscaler", /^Max replicas:/m],
  ["PodDisruptionBudget", /^[ \t]+Allowed disruptions:/m],
  ["CertificateSigningRequest", /^Requesting User:/m],
  ["RoleBinding", /^Subjects:/m],
  ["Role", /^PolicyRule:/m],
  ["PriorityClass", /^GlobalDefault:/m],
];

/** What the command or the file's name says, for text that does not. */
export interface Asked {
  type: ObjectType | null;
  name: string | null;
}

export interface Described {
  /** Null for events alone, and for an object of no known kind. */
  type: ObjectType | null;
  name: string | null;
  namespace: string | null;
  /** It lacks its start or its end. */
  isFragment: boolean;
  /** It has lost its indentation. */
  isFlat: boolean;
  isOnlyEvents: boolean;
  object: Fields;
  endpoints: Fields | null;
  events: { row: Row; event: Fields }[];
}

export function readDescription(text: string, asked: Asked): Described {
  const description = withContainer(withStatus(readOutline(text)));
  const isGeneric = ["API Version", "Kind"].every((key) => child(description, key)) && !/^[ \t]*====$/m.test(text);
  const nested = child(description, "Containers", "Pod Template", "Metadata", "Conditions");
  const isFlat =
    nested?.value === "" &&
    nested !== description.children.at(-1) &&
    description.children.every(({ children }) => children.length === 0);
  const rows = eventRows(description);
  const pod = child(description, "Name") ? null : podNamedIn(rows);
  const isStatus = /^[ \t]*Last \w+ Time:/m.test(text) && !child(description, "Name");
  const type = isGeneric
    ? statedType(textOf(description, "Kind") ?? "", textOf(description, "API Version") ?? null)
    : (typeOf(description, asked.type) ??
      (pod ? typeNamed("Pod") : (typeByEvents(rows) ?? (isStatus ? ANY_TYPE : null))));
  const name = stated(textOf(description, "Name")) ?? asked.name ?? pod?.name ?? null;
  const namespace = stated(textOf(description, "Namespace")) ?? pod?.namespace ?? null;
  const describer = isGeneric || isStatus ? undefined : DESCRIBERS.get(type?.kind ?? "");
  const own = (describer ?? describeAnything)(description);
  const node = type?.kind === "Node" ? name : stated(textOf(description, "Node")?.split("/")[0]);
  return {
    ...{ type, name, namespace },
    isFragment: isFlat || isFragment(description),
    isFlat,
    isOnlyEvents: /^\s*(?:Events:|Type\s+Reason)/.test(text),
    object: { ...own, metadata: metadataOf(description, own.metadata as Fields | undefined) },
    endpoints: type?.kind === "Service" && describer ? quotedEndpoints(description) : null,
    events: rows.map((row) => {
      const { Type, Reason, Age, From, Message } = row.cells;
      const from = From === "kubelet" && node ? `kubelet, ${node}` : From;
      return { row, event: eventOf({ type: Type, reason: Reason, age: Age, from, message: Message }, {}) };
    }),
  };
}

/** Only a pod's spec is long enough for people to cut it short. */
function isFragment(description: Entry): boolean {
  const template = child(description, "Pod Template");
  const isCut = template
    ? !child(template, "Volumes")
    : child(description, "Containers", "Init Containers", "Node") &&
      !child(description, "Tolerations", "Node-Selectors");
  return !child(description, "Name") || (Boolean(isCut) && !child(description, "Events"));
}

/** Gives a fragment that starts inside a custom kind's status the keys that it was cut from. */
function withStatus(description: Entry): Entry {
  const [first] = description.children;
  const isInside = /^Last \w+ Time$/.test(first?.key ?? "");
  if (!first || !(isInside || (first.key === "Conditions" && first.children[0]?.key))) return description;
  const inside = description.children.filter(({ key }) => key !== "Events");
  const under = (key: string, children: Entry[]): Entry[] => [{ ...description, key, children }];
  const status = under("Status", isInside ? under("Conditions", inside) : inside);
  return { ...description, children: [...status, ...description.children.filter(({ key }) => key === "Events")] };
}

/** Gives a fragment that starts inside a container the keys that it was cut from. */
function withContainer(description: Entry): Entry {
  const [first] = description.children;
  if (first?.key !== "State" && first?.key !== "Last State") return description;
  const inside = description.children.filter(
    ({ indent, key }) => indent === first.indent && !/^(?:Conditions|Volumes|Events)$/.test(key),
  );
  const container = { ...description, key: "(unnamed)", children: inside };
  const containers = { ...first, key: "Containers", text: "Containers:", children: [container] };
  return { ...description, children: [containers, ...description.children.filter((entry) => !inside.includes(entry))] };
}

/** Each of these reasons is given for one kind only. */
const KINDS_BY_REASON = [
  ["Pod", /^(?:Failed(?:Scheduling|Mount|AttachVolume|CreatePodSandBox)|BackOff|Unhealthy)$/],
  ["PersistentVolumeClaim", /^(?:ProvisioningFailed|FailedBinding)$/],
  ["Service", /^SyncLoadBalancerFailed$/],
] as const;

function typeByEvents(rows: readonly Row[]): ObjectType | null {
  const kind = KINDS_BY_REASON.find(([, reasons]) => rows.some(({ cells }) => reasons.test(cells.Reason ?? "")))?.[0];
  return kind ? typeNamed(kind) : null;
}

function typeOf(description: Entry, asked: ObjectType | null): ObjectType | null {
  const margin = new RegExp(`^[ \\t]{0,${description.children[0]?.indent ?? 0}}`, "gm");
  const text = description.text.replace(margin, "");
  const kind = TELLING_LINES.find(([, line]) => line.test(text))?.[0];
  // These print alike.
  const isTwin = asked?.kind === `Cluster${kind}` || (kind === "ReplicaSet" && asked?.kind === "ReplicationController");
  return kind === undefined || isTwin ? asked : typeNamed(kind);
}

function metadataOf(description: Entry, own: Fields = {}): Fields {
  const annotations = annotationsOf(child(description, "Annotations"));
  const created = child(description, "CreationTimestamp", "Created on", "Created");
  const fields: Fields = {
    name: read(description, "Name"),
    namespace: read(description, "Namespace"),
    labels: labelsOf(child(description, "Labels")),
    creationTimestamp: cite(created, timestamp(created?.value)),
    deletionTimestamp: read(description, "Status", (text) => {
      const lasts = /^Terminating \(lasts (.*)\)/.exec(text)?.[1];
      return lasts && (ago(lasts) ?? ago("0s"));
    }),
    deletionGracePeriodSeconds: read(description, "Termination Grace Period", integer),
    finalizers: read(description, "Finalizers", bracketList),
    ownerReferences: read(
      description,
      "Controlled By",
      (text): Draft => reference(text) && [{ ...reference(text), controller: true }],
    ),
  };
  const printed = annotations instanceof Cited ? (annotations.value as Fields) : {};
  return { ...fields, ...own, annotations: { ...printed, ...(own.annotations as Fields | undefined) } };
}

const EVENT_ROW = /^\s*(?:Normal|Warning|Error|Info)\s+\S/;

/** A line that is no row is the rest of the message above it. */
function eventRows(description: Entry): Row[] {
  const lines = descendants(description);
  const start = lines.findLastIndex(({ text }) => /^\s*Type\s+Reason\s+Age\s+From\s+Message/.test(text));
  const rows: Row[] = [];
  for (const row of start < 0 ? [] : rowsOf(lines.slice(start))) {
    const last = rows.at(-1);
    if (EVENT_ROW.test(row.text)) rows.push(row);
    else if (last)
      Object.assign(last, { end: row.line }).cells.Message = `${last.cells.Message ?? ""}\n${row.text.trim()}`;
  }
  return rows;
}

function podNamedIn(rows: readonly Row[]): { name: string; namespace: string } | null {
  for (const { text } of rows) {
    const { name, namespace } =
      (
        /assigned (?<namespace>[\w-]+)\/(?<name>[\w.-]+) to /.exec(text) ??
        / in pod (?<name>[a-z0-9.-]+)_(?<namespace>[a-z0-9-]+)\(/.exec(text)
      )?.groups ?? {};
    if (name && namespace) return { name, namespace };
  }
  return null;
}
