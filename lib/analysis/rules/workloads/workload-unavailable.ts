import { groupBy } from "../../../model/collections";
import { numberAt } from "../../../model/json";
import { type ClusterEvent, type Resource, refKey, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromEvent } from "../../diagnosis/signals/observations";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";
import { WORKLOAD_KINDS } from "../../graph/graph";
import { healthOf } from "../../health";

/** A controller's retries grow up to about seventeen minutes apart. */
const RETRIES = 20 * MINUTE;
const MAKERS = new Set([...WORKLOAD_KINDS, "ReplicaSet", "Job"]);

export const workloadUnavailable: SignalRule = {
  id: "workload-unavailable",
  name: "Workload unavailable",
  layer: "workload",
  impact: "fault",
  traits: ["workload-failure", "reports-cause"],
  describe: (s) =>
    `${who(s)} ${s.details.refused ? "cannot create its pods" : s.details.short ? "is short of pods" : "is unavailable"}`,
  meaning: "It has fewer ready pods than it needs.",
  read,
  refine: unlessBrief({ lasting: 5 * MINUTE }),
  evidenceEnds: ({ details }) =>
    details.refused
      ? "the archive does not show more than the refusal. Collect whatever it names."
      : "no failing pod of it is in the archive. Collect its namespace with `oc adm inspect`.",
  advice: ({ details }) => [
    details.refused
      ? "Mend what the refusal names; the pods are then created by themselves."
      : "See whether its pods exist at all; if not, read its events.",
  ],
};

function read(cluster: Cluster): Sighting[] {
  const ownerOf = ({ object }: ClusterEvent): string =>
    object && MAKERS.has(object.kind) ? refKey(cluster.workload(object)) : "";
  const refusals = groupBy(
    cluster
      .events("FailedCreate")
      .filter((event) => !event.historic && ownerOf(event))
      .sort((a, b) => (a.last ?? 0) - (b.last ?? 0)),
    ownerOf,
  );
  const pods = groupBy(cluster.pods, (pod) => refKey(cluster.workload(pod)));
  const workloads = cluster.snapshot.resources.filter(
    ({ kind, owners }) => MAKERS.has(kind) && (kind !== "ReplicaSet" || owners.length === 0),
  );
  const collected = workloads.flatMap(
    (workload) =>
      sight(workload, refusals.get(refKey(workload))?.at(-1), pods.get(refKey(workload)) ?? [], cluster) ?? [],
  );
  const eventsOnly = [...refusals].flatMap(([key, events]) => {
    const last = events.at(-1) as ClusterEvent;
    const owner = last.object && cluster.workload(last.object);
    return owner && !cluster.resource(owner) && !pods.has(key) && cluster.age(last.last) < RETRIES
      ? { ...refusal(last, cluster), object: owner }
      : [];
  });
  return [...collected, ...eventsOnly];
}

function refusal(event: ClusterEvent, cluster: Cluster): Omit<Sighting, "object"> {
  return {
    node: null,
    start: event.first,
    end: null,
    ongoing: true,
    message: excerpt(event.message),
    details: { refused: "true" },
    evidence: () => [evidenceAt(event.origin, [])],
    quotes: fromEvent(event, cluster)
      .slice(-1)
      .map((said) => ({ ...said, count: 0, ongoing: true })),
  };
}

function sight(
  workload: Resource,
  refused: ClusterEvent | undefined,
  pods: readonly Resource[],
  cluster: Cluster,
): Sighting | null {
  const { kind, body, origin } = workload;
  const object = refOf(workload);
  const failure = conditionOf(workload, "ReplicaFailure");
  if (failure?.status === "True" && (failure.message || !refused))
    return { ...conditionSighting(workload, failure), details: { refused: "true" } };
  const ailments = healthOf(workload).ailments.filter(({ level }) => level !== "info");
  const wanted = numberAt(body, "spec", "replicas") ?? numberAt(body, "status", "desiredNumberScheduled") ?? 1;
  const idle =
    kind === "Job"
      ? !numberAt(body, "status", "succeeded") && !numberAt(body, "status", "failed")
      : ailments.length > 0;
  // A refusal is over once a pod has been created since.
  const stillRefused =
    refused && !pods.some(({ created }) => (created ?? 0) > (refused.last ?? Number.POSITIVE_INFINITY));
  if (refused && (failure?.status === "True" || (idle && stillRefused && pods.length < wanted)))
    return { ...refusal(refused, cluster), object };
  const [worst] = ailments;
  if (!worst || kind === "Job") return null;
  const available = conditionOf(workload, "Available");
  if (available?.status === "False") return conditionSighting(workload, available);
  const down = worst.level === "critical";
  const since = pods.flatMap((pod) =>
    conditionOf(pod, "Ready")?.status === "True" ? [] : (conditionOf(pod, "Ready")?.since ?? pod.created ?? []),
  );
  return {
    object,
    node: null,
    start: worst.since ?? (since.length > 0 ? Math.min(...since) : null),
    end: null,
    ongoing: true,
    // Where some pods serve, those that fail speak for themselves.
    impact: down || worst.reason === "ProgressDeadlineExceeded" ? "fault" : "none",
    message: worst.message || worst.state,
    details: down ? {} : { short: "true" },
    evidence: () => [evidenceAt(origin, worst.field)],
    quotes: [],
  };
}
