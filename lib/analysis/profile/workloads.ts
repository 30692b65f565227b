import { greatest, groupBy, sumOf } from "../../model/collections";
import type { ObjectRef, Severity } from "../../model/contract";
import { type JsonPath, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import type { Micros } from "../../model/time";
import { type Container, containersOf, workloadByName, workloadOf } from "../facts";
import { healthOf, isCollectorNamespace, supersededRuns } from "../health";
import { tellingStanding } from "../overview/unhealthy-pods";
import type { NameMasker } from "./names";
import type { Fact, WorkloadProfile } from "./profile";
import { factAt } from "./sightings";
import { brief } from "./wording";

export const POD_WORKLOADS_FILE = "pod-workloads";
/** The workload's key for each "namespace/pod". */
export type PodWorkloads = Record<string, string>;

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
  const madeGood = supersededRuns(snapshot, pods);
  const workloadOfPod = (pod: Resource): { key: string; kind: string } =>
    workloads.ofPod(pod.namespace, pod.name, pod.node);
  return [...groupBy(pods, (pod) => workloadOfPod(pod).key)].map(([key, members]) => {
    const states = members.map((pod): PodState => {
      const containers = containersOf(pod);
      return { pod, containers, trouble: troubleOf(pod, snapshot.collectedAt) };
    });
    return { key, kind: workloadOfPod(members[0] as Resource).kind, ...summarise(states, madeGood) };
  });
}

function summarise(states: PodState[], madeGood: ReadonlySet<Resource>): Omit<WorkloadProfile, "key" | "kind"> {
  const troubled = states.filter(({ trouble }) => trouble !== null);
  const lasting = troubled.filter(({ pod }) => !madeGood.has(pod));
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

function isOneShot(pod: Resource): boolean {
  if (pod.owners.some(({ kind }) => kind === "Job")) return true;
  const controlled = pod.owners.some(({ kind }) => kind !== "ConfigMap");
  return !controlled && (phaseOf(pod) === "Succeeded" || /^(?:installer|revision-pruner)-\d/.test(pod.name));
}

function troubleOf(pod: Resource, now: Micros | null): Trouble | null {
  const [worst] = healthOf(pod, now).ailments;
  if (!worst || worst.level === "info") return null;
  const { level, state, field, since, ended, container, reason } = worst;
  const { message } = tellingStanding(pod, now);
  if (!container || field.at(-1) !== "exitCode") return { state, severity: level, message, field, time: since };
  // Exit codes vary between runs of one fault, and would make a difference of each.
  const ending = [`container ${container} of ${pod.name} ended with ${state}`, message].filter(Boolean).join(": ");
  return { state: ended ? "Failed" : (reason ?? "Error"), severity: level, message: ending, field, time: since };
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
