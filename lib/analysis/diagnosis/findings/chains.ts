import type { Confidence } from "../../../model/contract";
import { MINUTE } from "../../../model/time";
import { type Edge, lower } from "../links/link-signals";
import type { Cluster } from "../signals/cluster";
import { type Impact, LAYERS, type Signal } from "../signals/signal";

/** A signal and what it caused. */
export interface Chain {
  signal: Signal;
  /** The link to its cause; null at the root. */
  edge: Edge | null;
  effects: Chain[];
  /** Like signals that were folded into this one. */
  alike: Signal[];
}

/** Pods and operators are briefly unhealthy in every upgrade. */
const LASTING = 5 * MINUTE;
const IMPACTS: readonly Impact[] = ["none", "notice", "fault", "outage"];

/** Settles the signals that count only once explained, such as an upgrade that reports no error but does not move. */
export function confirmed(edges: readonly Edge[], cluster: Cluster): Edge[] {
  const lasts = (signal: Signal, confidence: Confidence): boolean =>
    signal.ongoing && isSerious(signal) && cluster.age(signal.start) >= (confidence === "high" ? LASTING : 2 * LASTING);
  // An operator that only says "progressing" is held up for good if a lasting fault lies beneath it.
  const heldUp = new Set(edges.filter(({ cause, confidence }) => lasts(cause, confidence)).map(({ effect }) => effect));
  const kept = edges.filter(
    ({ cause, effect, confidence }) =>
      !effect.impactIfCaused || lasts(cause, confidence) || (cause.ongoing && heldUp.has(cause)),
  );
  for (const { effect } of kept) effect.impact = effect.impactIfCaused ?? effect.impact;
  return kept;
}

/**
 * A symptom is as grave as its cause allows: a young one counts at once if the cause will not pass, and is otherwise
 * shown for information.
 */
export function weigh(chains: readonly Chain[]): void {
  const visit = ({ signal, effects }: Chain, certain: boolean): void => {
    if (certain && (signal.young || (signal.tags.has("lasting-error") && signal.count > 1)))
      Object.assign(signal, { young: false, impact: signal.rule.impact });
    else if (signal.young && !signal.tags.has("flaw")) signal.impact = "notice";
    const lasts = signal.ongoing && !signal.young && (isSerious(signal) || signal.tags.has("flaw"));
    for (const effect of effects) visit(effect, (certain || lasts) && effect.edge?.confidence !== "low");
  };
  for (const chain of chains) {
    // One program's errors may be harmless, but not once its callers keep failing with it.
    const isFelt = chain.effects.some(({ signal, edge }) => keepsFailing(signal) && edge?.through !== undefined);
    if (keepsFailing(chain.signal) && isFelt) chain.signal.impact = "fault";
    visit(chain, false);
  }
}

function keepsFailing({ tags, impact }: Signal): boolean {
  return tags.has("lasting-error") && impact === "notice";
}

export function isSerious({ impact }: Signal): boolean {
  return impact === "fault" || impact === "outage";
}

/**
 * Gives each signal its most convincing cause, which makes trees. A stuck upgrade or install may have several
 * independent causes, so it ends every tree that is a sure one.
 */
export function buildChains(signals: readonly Signal[], edges: readonly Edge[]): Chain[] {
  const chains = new Map<Signal, Chain>(signals.map((signal) => [signal, leaf(signal, null)]));
  const chainOf = (signal: Signal): Chain => chains.get(signal) as Chain;
  const rootOf = (signal: Signal): Signal => {
    let root = signal;
    for (let edge = chainOf(root).edge; edge; edge = chainOf(root).edge) root = edge.cause;
    return root;
  };
  for (const edge of edges) {
    const effect = chainOf(edge.effect);
    if (effect.edge || rootOf(edge.cause) === edge.effect) continue;
    effect.edge = edge;
    chainOf(edge.cause).effects.push(effect);
  }
  const reached = new Map<Signal, Set<Signal>>();
  for (const edge of edges) {
    if (edge.effect.rule.layer !== "cluster" || edge.confidence !== "high") continue;
    const roots = reached.get(edge.effect) ?? new Set([rootOf(edge.effect)]);
    reached.set(edge.effect, roots);
    if (roots.has(rootOf(edge.cause))) continue;
    roots.add(rootOf(edge.cause));
    chainOf(edge.cause).effects.push(leaf(edge.effect, edge));
  }
  return [...chains.values()].filter(({ edge }) => edge === null);
}

function leaf(signal: Signal, edge: Edge | null): Chain {
  return { signal, edge, effects: [], alike: [] };
}

/** Root first, and every cause before its effects. */
export function members(chain: Chain): Chain[] {
  const all = [chain];
  for (const member of all) for (const effect of member.effects) all.push(effect);
  return all;
}

/** What still holds outweighs what is over; then comes the impact, then how much of the cluster it concerns. */
export function gravity({ ongoing, impact, rule }: Signal): number {
  if (impact === "none") return 0;
  const serious = ongoing && impact !== "notice";
  return (serious ? 100 : 0) + 10 * IMPACTS.indexOf(impact) + LAYERS.indexOf(rule.layer) + (ongoing ? 0.5 : 0);
}

/** The way from the root to the gravest signal. */
export function mainPath(chain: Chain): Chain[] {
  let best = [chain];
  for (const effect of chain.effects) {
    const path = mainPath(effect);
    const [theirs, ours] = [gravity(gravest(path)), gravity(gravest(best))];
    if (theirs > ours || (theirs === ours && best.length === 1 && ours > 0)) best = [chain, ...path];
  }
  return best;
}

export function gravest(path: readonly Chain[]): Signal {
  return (path.at(-1) as Chain).signal;
}

export function weakestLink(path: readonly Chain[]): Confidence {
  return path.reduce<Confidence>((least, { edge }) => lower(least, edge?.confidence ?? "high"), "high");
}

/** A program logs the error that its status also gives, which is no second problem. */
export function hushEchoes(chains: readonly Chain[]): void {
  const isEcho = ({ signal, effects }: Chain): boolean =>
    effects.length === 0 && (signal.tags.has("witness") || signal.rule.layer === "host");
  const told = chains
    .filter((chain) => !isEcho(chain))
    .flatMap(members)
    .map(({ signal }) => signal)
    .filter(({ impact, ongoing }) => ongoing && impact !== "none");
  const errors = new Set(told.flatMap(({ error }) => error?.key ?? []));
  for (const { signal } of chains.filter(isEcho))
    if (signal.error && errors.has(signal.error.key)) signal.impact = "none";
  // Of a pasted line, a rule that knows it says more.
  const roots = chains.map(({ signal }) => signal);
  const known = new Set(
    roots.filter((one) => one.ongoing && isSerious(one) && !one.details.pasted).map(({ message }) => message),
  );
  for (const signal of roots) if (signal.details.pasted && known.has(signal.message)) signal.impact = "none";
}
