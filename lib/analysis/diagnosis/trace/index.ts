import { refKey } from "../../../model/resources";
import { weightOf } from "../../errors";
import type { Graph } from "../../graph/graph";
import { isSerious } from "../findings/chains";
import { CONFIDENCES, type Edge } from "../links/link-signals";
import type { Cluster } from "../signals/cluster";
import type { Signal } from "../signals/signal";
import { traceClaim } from "./claims";
import { traceDial } from "./dials";
import { Inquiry, type Lead, leadsTo, type Tracer } from "./inquiry";
import { traceNamedObject, traceNeeds } from "./needs";
import { traceFoundation, traceOperator, traceStandstill } from "./platform";
import { traceProbe } from "./probes";
import { traceScheduling } from "./scheduling";
import { survey } from "./survey";
import { traceNodeAtFault, traceTogether } from "./together";
import { traceKubelet, traceLoggedReason, tracePasted } from "./witnesses";
import { traceMissingWorkers, traceUnjoinedMachine } from "./workers";
import { traceIdleWorkload } from "./workloads";

/** One pod stands for its like, of which a large workload has hundreds. */
const MOST_LEADS = 12;

/** A pod that runs and is not ready is held up by what it keeps logging. */
const traceOwnLog: Tracer = (signal, inquiry) => {
  if (!signal.tags.has("pod-unready") && !(signal.tags.has("pod-waiting") && !signal.error)) return [];
  const probed = inquiry.about(signal.object, "probe-failing").filter(({ details }) => details.probe !== "Liveness");
  return probed.length > 0
    ? leadsTo(probed, "high", "same pod")
    : leadsTo(inquiry.about(signal.object, "lasting-error"), "medium", "the pod logs this while it is not ready");
};

const TRACERS: readonly Tracer[] = [
  traceNamedObject,
  traceScheduling,
  traceClaim,
  traceProbe,
  traceNeeds,
  traceIdleWorkload,
  traceOwnLog,
  traceDial,
  traceMissingWorkers,
  traceUnjoinedMachine,
  traceNodeAtFault,
  traceOperator,
  traceFoundation,
  traceStandstill,
  traceLoggedReason,
  traceKubelet,
  tracePasted,
];

export interface Traced {
  inquiry: Inquiry;
  flaws: Signal[];
  edges: Edge[];
}

/** Walks from everything that is wrong now along the graph, to what else is wrong and to the edges that are broken. */
export function trace(signals: readonly Signal[], cluster: Cluster, graph: Graph): Traced {
  const present = signals.filter(({ ongoing }) => ongoing);
  const inquiry = new Inquiry(cluster, graph, present);
  const leads = new Map<Signal, Lead[]>();
  const quoted = new Set(present.filter(({ rule }) => rule.pivotal).flatMap(({ quotedBy }) => [...quotedBy]));
  // What an object merely relays is followed from the signal that is about it.
  const follow = (signal: Signal): void => {
    const found =
      signal.object && quoted.has(refKey(signal.object)) && signal.tags.has("reports-cause")
        ? []
        : TRACERS.flatMap((tracer) => tracer(signal, inquiry));
    leads.set(
      signal,
      found.filter(({ cause }) => cause !== signal),
    );
  };
  for (const signal of present) follow(signal);
  const open = present.filter((signal) => leads.get(signal)?.length === 0);
  for (const [signal, found] of traceTogether(open, inquiry)) leads.set(signal, found);
  survey(inquiry);
  for (const flaw of inquiry.flaws.values()) follow(flaw);
  const edges = [...leads].flatMap(([effect, found]) =>
    found
      .sort((a, b) => telling(b.cause) - telling(a.cause))
      .slice(0, MOST_LEADS)
      .map(({ why, ...lead }) => ({ ...lead, effect, why: () => why, distance: 0 })),
  );
  return { inquiry, flaws: [...inquiry.flaws.values()], edges };
}

function telling(signal: Signal): number {
  return (signal.tags.has("flaw") ? 10 : 0) + (isSerious(signal) ? 5 : 0) + (signal.error ? weightOf(signal.error) : 0);
}

/** Of equally sure causes, a flaw goes first, and then a rule's link, which knows more than the graph does. */
export function bestFirst(traced: readonly Edge[], ruled: readonly Edge[]): Edge[] {
  const precedence = (edge: Edge, isTraced: boolean): number =>
    4 * CONFIDENCES.indexOf(edge.confidence) +
    (edge.cause.tags.has("flaw")
      ? 2
      : Number(!isTraced && edge.cause.ongoing === edge.effect.ongoing) -
        Number(!isTraced && edge.cause.ongoing !== edge.effect.ongoing));
  return [
    ...traced.map((edge) => ({ edge, rank: precedence(edge, true) })),
    ...ruled.map((edge) => ({ edge, rank: precedence(edge, false) })),
  ]
    .sort((a, b) => b.rank - a.rank)
    .map(({ edge }) => edge);
}
