import { greatest, groupBy, sumOf } from "../../model/collections";
import type { ObjectRef, Severity } from "../../model/contract";
import { type JsonPath, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { MINUTE, type Micros, parseTime } from "../../model/time";
import { lastWordsInStatus } from "../diagnosis/signals/last-words";
import { type Container, conditionOf, containersOf, workloadByName, workloadOf } from "../facts";
import { isCollectorNamespace } from "../health";
import type { NameMasker } from "./names";
import type { Fact, WorkloadProfile } from "./profile";
import { factAt } from "./sightings";
import { brief } from "./wording";

export const POD_WORKLOADS_FILE = "pod-workloads";
/** The workload's key for each "namespace/pod". */
export type PodWorkloads = Record<string, string>;

/** A pod younger than this is starting, not stuck. */
const STARTING = 2 * MINUTE;
const ORDINARY_WAITS = new Set(["ContainerCreating", "PodInitializing"]);

/** Which workload each pod belongs to, under a key that is equal across clusters. */
export class Workloads {
  private readonly byPod = new Map<string, { key: string; kind: string }>();
  private readonly keys = new Map<string, string>();

  constructor(
    snapshot: Snapshot,
    private readonly masker: NameMasker,
  ) {
    for (const pod of snapshot.ofKind("", "Pod")) {
      const workload = workloadOf(snapshot, pod);
      this.byPod.set(`${pod.namespace}/${pod.name}`, { key: this.keyOf(workload), kind: workload.kind });
    }
  }

  /** Also for a pod that only a log or an event names. */
  ofPod(namespace: string | null, pod: string, node: string | null): { key: string; kind: string } {
    return (
      this.byPod.get(`${namespace}/${pod}`) ?? { key: this.keyOf(workloadByName(namespace, pod, node)), kind: "Pod" }
    );
  }

  podKeys(): PodWorkloads {
    return Object.fromEntries([...this.byPod].map(([pod, { key }]) => [pod, key]));
  }

  private keyOf({ namespace, name }: ObjectRef): string {
    const given = `${namespace}/${name}`;
    let key = this.keys.get(given);
    if (key === undefined) {
      key = workloadKey(this.masker, { namespace, name });
      this.keys.set(given, key);
    }
    return key;
  }
}

/** The kind is left out: a pod's name alone does not tell it. */
export function workloadKey(masker: NameMasker, { namespace, name }: Omit<ObjectRef, "kind">): string {
  return `${namespace ?? ""}/${masker.name(name).replace(/(?:-<\w+>){1,3}$/, "")}`;
}

interface PodState {
  pod: Resource;
  containers: Container[];
  trouble: Trouble | null;
}

interface Trouble {
  state: string;
  severity: Severity;
  message: string;
  field: JsonPath;
  time: Micros | null;
}

export function workloadProfiles(snapshot: Snapshot, workloads: Workloads): WorkloadProfile[] {
  const pods = snapshot.ofKind("", "Pod").filter((pod) => !isCollectorNamespace(pod.namespace));
  const workloadOfPod = (pod: Resource): { key: string; kind: string } =>
    workloads.ofPod(pod.namespace, pod.name, pod.node);
  return [...groupBy(pods, (pod) => workloadOfPod(pod).key)].map(([key, members]) => {
    const states = members.map((pod): PodState => {
      const containers = containersOf(pod);
      return { pod, containers, trouble: troubleOf(pod, containers, snapshot.collectedAt) };
    });
    return { key, kind: workloadOfPod(members[0] as Resource).kind, ...summarise(states) };
  });
}

function summarise(states: PodState[]): Omit<WorkloadProfile, "key" | "kind"> {
  const troubled = states.filter(({ trouble }) => trouble !== null);
  const lastSuccess = new Map<string | null, Micros>();
  for (const { pod } of states) {
    if (phaseOf(pod) !== "Succeeded") continue;
    const place = placeOf(pod);
    lastSuccess.set(place, Math.max(lastSuccess.get(place) ?? 0, pod.created ?? 0));
  }
  const isSuperseded = ({ pod }: PodState): boolean =>
    phaseOf(pod) === "Failed" && (lastSuccess.get(placeOf(pod)) ?? 0) > (pod.created ?? Number.POSITIVE_INFINITY);
  const lasting = troubled.filter((state) => !isSuperseded(state));
  const newest = ({ pod }: PodState): number => pod.created ?? 0;
  const critical = lasting.filter(({ trouble }) => trouble?.severity === "critical");
  const candidates = [critical, lasting, troubled].find((list) => list.length > 0) ?? states;
  const { pod, trouble } = greatest(candidates, newest) as PodState;
  const superseded = troubled.length > 0 && lasting.length === 0;
  return {
    namespace: pod.namespace ?? "",
    oneShot: states.every((state) => isOneShot(state.pod)),
    pods: states.length,
    troubles: [...groupBy(troubled, (state) => state.trouble?.state ?? "")]
      .map(([state, group]) => ({ state, pods: group.length }))
      .sort((a, b) => Number(b.state === trouble?.state) - Number(a.state === trouble?.state) || b.pods - a.pods),
    health: {
      ...factAt(pod, trouble?.field ?? ["status", "phase"], trouble?.state ?? phaseOf(pod)),
      severity: superseded ? "info" : (trouble?.severity ?? null),
      message: brief(trouble?.message ?? ""),
      time: trouble?.time ?? null,
    },
    superseded,
    restarts: sumOf(states, ({ containers }) => sumOf(containers, ({ restarts }) => restarts)),
    mostRestarted: mostRestarted(states),
  };
}

function phaseOf(pod: Resource): string {
  return textAt(pod.body, "status", "phase") ?? "Unknown";
}

/** An installer's success on one node does not mend its failure on another; a job's next run does, anywhere. */
function placeOf(pod: Resource): string | null {
  return pod.node !== null && pod.name.endsWith(pod.node) ? pod.node : null;
}

function isOneShot(pod: Resource): boolean {
  if (pod.owners.some(({ kind }) => kind === "Job")) return true;
  const controlled = pod.owners.some(({ kind }) => kind !== "ConfigMap");
  return !controlled && (phaseOf(pod) === "Succeeded" || /^(?:installer|revision-pruner)-\d/.test(pod.name));
}

function troubleOf(pod: Resource, containers: Container[], collectedAt: Micros | null): Trouble | null {
  const phase = phaseOf(pod);
  if (phase === "Succeeded") return null;
  const isOld = (time: Micros | null): boolean =>
    time === null || collectedAt === null || collectedAt - time > STARTING;
  for (const { waiting, previous } of containers) {
    if (!waiting?.reason || ORDINARY_WAITS.has(waiting.reason)) continue;
    const field = [...waiting.field, "reason"];
    return {
      state: waiting.reason,
      severity: "critical",
      message: waiting.message,
      field,
      time: previous?.end ?? pod.created,
    };
  }
  const died = containers.find(({ current }) => current?.exitCode);
  if (died?.current) {
    const { exitCode, reason, field, end } = died.current;
    const ending = `container ${died.name} of ${pod.name} ended with ${reason ?? "an error"} (exit ${exitCode})`;
    const message = [ending, lastWordsInStatus(pod, died.current)[0]?.text].filter(Boolean).join(": ");
    const state = phase === "Failed" ? "Failed" : (reason ?? "Error");
    return { state, severity: "critical", message, field: [...field, "exitCode"], time: end };
  }
  const inPhase = { severity: "warning", field: ["status", "phase"], time: pod.created } as const;
  if (phase === "Failed") {
    const state = textAt(pod.body, "status", "reason") ?? phase;
    return { ...inPhase, state, message: textAt(pod.body, "status", "message") ?? "" };
  }
  const deadline = parseTime(textAt(pod.body, "metadata", "deletionTimestamp"));
  if (deadline !== null) {
    const field = ["metadata", "deletionTimestamp"];
    return isOld(deadline) ? { state: "Terminating", severity: "warning", message: "", field, time: deadline } : null;
  }
  if (!isOld(pod.created)) return null;
  const scheduled = conditionOf(pod, "PodScheduled");
  if (scheduled?.status === "False") {
    return { ...inPhase, state: "Unschedulable", message: scheduled.message, field: [...scheduled.field, "reason"] };
  }
  if (phase === "Pending") {
    return { ...inPhase, state: containers.find(({ waiting }) => waiting)?.waiting?.reason ?? phase, message: "" };
  }
  const ready = conditionOf(pod, "Ready");
  if (ready?.status !== "False") return null;
  const field = [...ready.field, "status"];
  return { state: "Not ready", severity: "warning", message: ready.message, field, time: ready.since };
}

function mostRestarted(states: PodState[]): Fact | null {
  const all = states.flatMap(({ pod, containers }) => containers.map((container) => ({ pod, container })));
  const most = greatest(all, ({ container }) => container.restarts);
  if (!most?.container.restarts) return null;
  const { name, field, previous } = most.container;
  const ending = previous
    ? `${name} last ended with ${previous.reason ?? "an error"} (exit ${previous.exitCode ?? "?"})`
    : "";
  return { ...factAt(most.pod, [...field, "restartCount"], ending), time: previous?.end ?? null };
}
