import { addTo } from "../../../model/collections";
import type { Confidence, ObjectRef } from "../../../model/contract";
import type { Duration } from "../../../model/time";
import type { Cluster } from "../signals/cluster";
import { LAYERS, type LinkRule, type Signal, type SignalRule } from "../signals/signal";
import { RELATIONS } from "./relations";
import { endOf, meet, USUAL_CLOCK_UNCERTAINTY } from "./timing";

/** A link tries every pair of its causes and effects up to this many. */
const MOST_PAIRS = 200_000;
/** A signal is shown with one cause; a few more are kept in case the best would close a circle. */
const MOST_CAUSES = 3;
/** Beyond that, of the causes that share a key with an effect, this many nearest in time are tried, and as many of the longest. */
const NEAREST = 24;
export const CONFIDENCES: readonly Confidence[] = ["low", "medium", "high"];

export interface Edge {
  cause: Signal;
  effect: Signal;
  confidence: Confidence;
  why(): string;
  distance: Duration;
  /** The objects between the two, for an edge of the graph. */
  through?: ObjectRef[];
}

export function linkRulesOf(rules: readonly SignalRule[]): LinkRule[] {
  return rules.flatMap(({ id, causes = [], effects = [] }) => [
    ...causes.map((link) => ({ ...link, effect: [id] })),
    ...effects.map((link) => ({ ...link, cause: [id] })),
  ]);
}

export function lower(a: Confidence, b: Confidence): Confidence {
  return CONFIDENCES.indexOf(a) <= CONFIDENCES.indexOf(b) ? a : b;
}

/** Every link that a rule allows, the most convincing first. */
export function linkSignals(signals: readonly Signal[], links: readonly LinkRule[], cluster: Cluster): Edge[] {
  const byTag = new Map<string, Signal[]>([["*", [...signals]]]);
  for (const signal of signals) for (const tag of signal.tags) addTo(byTag, tag, signal);
  const tagged = (tags: readonly string[]): Signal[] => [...new Set(tags.flatMap((tag) => byTag.get(tag) ?? []))];
  const uncertainty = signals.reduce(
    (most, { clockError }) => Math.max(most, clockError ?? 0),
    USUAL_CLOCK_UNCERTAINTY,
  );
  return links
    .flatMap((link) => edgesOf(link, tagged(link.cause), tagged(link.effect), cluster, uncertainty))
    .sort(byConviction);
}

function edgesOf(link: LinkRule, causes: Signal[], effects: Signal[], cluster: Cluster, uncertainty: Duration): Edge[] {
  if (causes.length === 0 || effects.length === 0) return [];
  const relation = RELATIONS[link.via];
  const index = new CauseIndex();
  for (const cause of causes.sort((a, b) => (a.start ?? 0) - (b.start ?? 0))) {
    for (const key of relation.causeKeys(cause, cluster)) index.add(key, cause);
  }
  const edges: Edge[] = [];
  const affordable = Math.max(3 * NEAREST, MOST_PAIRS / effects.length);
  for (const effect of effects) {
    const keys = [...relation.effectKeys(effect, cluster)];
    const candidates = new Set(keys.flatMap((key) => index.near(key, effect, affordable)));
    const found: Edge[] = [];
    for (const cause of candidates) {
      const meeting = cause === effect ? null : meet(link, cause, effect, uncertainty);
      if (!meeting || link.when?.(cause, effect, cluster) === false) continue;
      // Without times, only a name or a host ties two signals; sharing a cluster or a node is no tie.
      if (meeting.doubt === "untimed" && !relation.stated && !link.untimed && link.via !== "dialled-host") continue;
      // Nothing says that a cause which passed held just when an untimed effect happened.
      const stillHolds = meeting.doubt === "untimed" && cause.ongoing;
      const cap = relation.stated || !meeting.doubt ? "high" : stillHolds ? "medium" : "low";
      const timed = link.via !== "quoted" && !(relation.stated && meeting.doubt);
      const why = (): string =>
        [relation.describe(cause, effect, cluster), link.because, timed && meeting.words()].filter(Boolean).join("; ");
      found.push({ cause, effect, confidence: lower(link.confidence, cap), why, distance: meeting.distance });
    }
    // An upgrade may be stuck for several reasons at once, and then ends each one's chain.
    edges.push(...found.sort(byConviction).slice(0, effect.rule.layer === "cluster" ? 3 * NEAREST : MOST_CAUSES));
  }
  return edges;
}

function byConviction(a: Edge, b: Edge): number {
  const explainsPresent = ({ cause, effect }: Edge): number => Number(cause.ongoing === effect.ongoing);
  return (
    CONFIDENCES.indexOf(b.confidence) - CONFIDENCES.indexOf(a.confidence) ||
    explainsPresent(b) - explainsPresent(a) ||
    LAYERS.indexOf(b.cause.rule.layer) - LAYERS.indexOf(a.cause.rule.layer) ||
    Number(Boolean(b.cause.details.lastWords)) - Number(Boolean(a.cause.details.lastWords)) ||
    a.distance - b.distance
  );
}

/** Causes by key, each list in order of start. */
class CauseIndex {
  private readonly byKey = new Map<string, Signal[]>();
  private readonly longest = new Map<string, Signal[]>();

  add(key: string, cause: Signal): void {
    addTo(this.byKey, key, cause);
  }

  near(key: string, effect: Signal, affordable: number): Signal[] {
    const causes = this.byKey.get(key) ?? [];
    if (causes.length <= affordable) return causes;
    let [low, high] = [0, causes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((causes[middle]?.start ?? 0) <= (effect.start ?? 0)) low = middle + 1;
      else high = middle;
    }
    let longest = this.longest.get(key);
    if (!longest) {
      const length = (signal: Signal): number => Math.min(endOf(signal), Number.MAX_SAFE_INTEGER) - (signal.start ?? 0);
      longest = causes.toSorted((a, b) => length(b) - length(a)).slice(0, NEAREST);
      this.longest.set(key, longest);
    }
    return [...causes.slice(Math.max(0, low - NEAREST), low + NEAREST), ...longest];
  }
}
