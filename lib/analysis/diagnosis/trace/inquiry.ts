import { addTo } from "../../../model/collections";
import type { Confidence, ObjectRef } from "../../../model/contract";
import { type Resource, refKey } from "../../../model/resources";
import type { Graph } from "../../graph/graph";
import { type Address, addressesIn, type Setting, settingsOf } from "../../graph/settings";
import type { Cluster } from "../signals/cluster";
import type { Signal } from "../signals/signal";
import type { Flaw } from "./flaw";

/** A cause that a symptom leads to. */
export interface Lead {
  cause: Signal;
  confidence: Confidence;
  why: string;
  /** The objects between the two, from the effect's side. */
  through?: ObjectRef[];
}

export type Tracer = (signal: Signal, inquiry: Inquiry) => Lead[];

/** The tags of signals that say how an object is, rather than what it met. */
const STATES = ["pod-failure", "workload-failure", "node-failure", "pool-failure", "operator-failure", "object-unwell"];

/** What tracers share: the graph, what is wrong with each object now, and the flaws found so far. */
export class Inquiry {
  readonly flaws = new Map<string, Signal>();
  private readonly byObject = new Map<string, Signal[]>();
  private readonly settings = new Map<Resource, Setting[]>();

  constructor(
    readonly cluster: Cluster,
    readonly graph: Graph,
    /** Those that held at collection. */
    readonly signals: readonly Signal[],
  ) {
    for (const signal of signals) if (signal.object) addTo(this.byObject, refKey(signal.object), signal);
  }

  /** The signals about an object that have one of these tags. */
  about(object: ObjectRef | null, ...tags: string[]): Signal[] {
    const all = (object && this.byObject.get(refKey(object))) || [];
    return all.filter((signal) => tags.some((tag) => signal.tags.has(tag)));
  }

  troublesOf(object: ObjectRef | null): Signal[] {
    return this.about(object, ...STATES);
  }

  pod({ object }: Signal): Resource | null {
    return object?.kind === "Pod" ? this.graph.get(object) : null;
  }

  /** The workload that a pod belongs to, which is what people call it by. */
  owner(pod: Resource): ObjectRef {
    return this.cluster.workload(pod);
  }

  settingsOf(pod: Resource): Setting[] {
    const settings = this.settings.get(pod) ?? settingsOf(pod, this.graph);
    this.settings.set(pod, settings);
    return settings;
  }

  addressesOf(pod: Resource): Address[] {
    return addressesIn(this.settingsOf(pod), pod.namespace, this.graph);
  }

  /** The signal for a flaw, the same for all who suffer from it. */
  found(flaw: Flaw): Signal {
    const { rule, object, clause, advice, evidence } = flaw;
    const key = flaw.key ?? `${refKey(object)}/${clause}`;
    const signal = this.flaws.get(key) ?? {
      rule,
      object: { kind: object.kind, namespace: object.namespace, name: object.name },
      node: flaw.node ?? null,
      start: flaw.since ?? null,
      end: null,
      ongoing: true,
      count: 1,
      message: "",
      evidence: () => evidence,
      details: { clause, advice },
      impact: rule.impact,
      names: flaw.concerns ?? [],
      tags: new Set([rule.id, ...(rule.traits ?? [])]),
      quotedBy: new Set<string>(),
      young: flaw.passing,
      certainty: flaw.certainty,
      rival: flaw.rival,
      command: flaw.command,
    };
    this.flaws.set(key, signal);
    return signal;
  }
}

export function leadsTo(causes: readonly Signal[], confidence: Confidence, why: string, through?: ObjectRef[]): Lead[] {
  return causes.map((cause) => ({ cause, confidence, why, through }));
}
