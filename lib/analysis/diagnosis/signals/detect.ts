import { groupBy } from "../../../model/collections";
import type { LogRun, LogSource } from "../../../model/logs";
import { refKey } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import type { Cluster } from "./cluster";
import { isCollectorLog } from "./collector-log";
import { distinctEvidence, Episodes } from "./episodes";
import { anyOf, fragmentsOf, Matcher } from "./matcher";
import { fromEvent, fromLogRun } from "./observations";
import { isPasted } from "./pasted";
import type { Signal, SignalRule } from "./signal";

/** Signals about one object are compared in pairs; an object with more than this keeps the oldest as they are. */
const MOST_COMPARED = 200;
/** A client that cannot connect says so for every URL that it wants; only the address and the error tell. */
const DIAL = "dial tcp ";
/** Rules read how something ended, so of more lines than this they get the later half or more. */
const MOST_KEPT_LINES = 20_000;

export function logFragmentsOf(rules: readonly SignalRule[]): string[] {
  return [...new Set([...fragmentsOf(rules), ...rules.flatMap((rule) => rule.logFragments ?? [])])];
}

/** Every signal that the rules see in the cluster, in an order that depends on nothing but its content. */
export async function detectSignals(cluster: Cluster, rules: readonly SignalRule[]): Promise<Signal[]> {
  const matcher = new Matcher(rules, cluster);
  const episodes = new Episodes();
  const { snapshot } = cluster;

  const wanted = holdsAny(rules.flatMap((rule) => rule.logFragments ?? []));
  const kept: LogRun[] = [];
  for await (const run of snapshot.logs.matches(logFragmentsOf(rules), DIAL)) {
    if (wanted(run) && kept.push(run) > MOST_KEPT_LINES) kept.splice(0, MOST_KEPT_LINES / 2);
    if (!isFirstHand(run.first.source)) continue;
    const observation = fromLogRun(run);
    if (run.first.time === null && isPasted(run.first.source, cluster)) observation.ongoing = true;
    for (const { rule, sighting } of matcher.match(observation)) episodes.add(rule, sighting, "seen");
  }
  for (const event of snapshot.events) {
    if (event.type === "Normal" && !matcher.knowsReason(event.reason)) continue;
    for (const observation of fromEvent(event, cluster)) {
      for (const { rule, sighting } of matcher.match(observation)) episodes.add(rule, sighting, "seen");
    }
  }
  for (const reader of rules) {
    for (const state of (await reader.read?.(cluster, kept.filter(holdsAny(reader.logFragments)))) ?? []) {
      if (reader.residual) {
        // A rule may take one line for a passing matter, but nobody pastes such a line.
        const known = !state.details?.pasted && state.quotes?.some((quote) => matcher.match(quote).length > 0);
        episodes.add(reader, known ? { ...state, impact: "none" } : state, "read");
        continue;
      }
      episodes.add(reader, state, "read");
      const standing = state.object?.kind === "Pod" || state.object?.kind === "Node" ? "seen" : "relayed";
      for (const { rule, sighting } of (state.quotes ?? []).flatMap((quote) => matcher.match(quote))) {
        // What an object says of itself under the rule that read it is no second occurrence.
        if (rule !== reader) episodes.add(rule, sighting, standing, state.object);
      }
    }
  }
  const signals = episodes.signals(cluster).filter((signal) => signal.rule.refine?.(signal, cluster) !== false);
  return withoutFallbacks(withoutOverlaps(signals));
}

function holdsAny(fragments: readonly string[] | undefined): (run: LogRun) => boolean {
  if (!fragments) return () => false;
  const pattern = anyOf(fragments, "i");
  return ({ first }) => pattern.test(first.text);
}

/** A playbook quotes the errors that it outlasted, and a collector its own. */
function isFirstHand(source: LogSource): boolean {
  return source.kind !== "ansible" && !isCollectorLog(source);
}

/** Folds symptoms into the signal of the object that reports them, and drops signals that another replaces. */
function withoutOverlaps(signals: readonly Signal[]): Signal[] {
  const dropped = new Set<Signal>();
  for (const [key, all] of groupBy(signals, ({ object }) => (object ? refKey(object) : null))) {
    const group = key === null ? [] : all.sort((a, b) => (a.start ?? 0) - (b.start ?? 0)).slice(-MOST_COMPARED);
    for (const signal of group) {
      for (const other of group) {
        if (other === signal || !overlap(signal, other)) continue;
        const absorbs = other.rule.symptom && other.quotedBy.has(key as string) && reportsItself(signal);
        if (absorbs) absorb(signal, other);
        const replaces = signal.rule.replaces?.includes(other.rule.id) && (signal.ongoing || !other.ongoing);
        if (replaces) inheritLastWords(signal, other);
        if (absorbs || replaces) dropped.add(other);
      }
    }
  }
  return signals.filter((signal) => !dropped.has(signal));
}

function withoutFallbacks(signals: readonly Signal[]): Signal[] {
  const speaks = ({ rule, tags, ongoing, young, impact, lingers }: Signal): boolean =>
    !tags.has("witness") &&
    !tags.has("team") &&
    (ongoing || Boolean(lingers)) &&
    (young || impact !== "none" || Boolean(rule.fallback));
  // Of two fallbacks, one that reads the object's own status goes first.
  const standing = ({ rule }: Signal): number => (rule.fallback ? Number(!rule.residual) : 2);
  const speakers = groupBy(signals.filter(speaks), ({ object }) => object && refKey(object));
  const alerts = new Set(signals.flatMap(({ rule, details }) => (rule.fallback ? [] : (details.alert ?? []))));
  const isOutspoken = (signal: Signal): boolean =>
    alerts.has(signal.details.alert ?? "") ||
    (signal.object !== null &&
      (speakers.get(refKey(signal.object)) ?? []).some((other) => standing(other) > standing(signal)));
  return signals.filter((signal) => !signal.rule.fallback || !isOutspoken(signal));
}

function reportsItself({ tags }: Signal): boolean {
  return tags.has("reports-cause");
}

function absorb(signal: Signal, symptom: Signal): void {
  for (const tag of symptom.tags) signal.tags.add(tag);
  signal.details = { ...symptom.details, ...signal.details };
}

/** A kubelet's journal says that a pod loops, and only the container's log says why. */
function inheritLastWords(signal: Signal, replaced: Signal): void {
  if (signal.details.lastWords || !replaced.details.lastWords) return;
  const { evidence } = signal;
  signal.details = { ...signal.details, ...replaced.details };
  signal.message = replaced.message;
  signal.failedAt = replaced.failedAt;
  signal.evidence = () => distinctEvidence([...replaced.evidence(), ...evidence()]);
}

function overlap(a: Signal, b: Signal): boolean {
  const before = (first: Signal, second: Signal): boolean =>
    !first.ongoing && first.end !== null && second.start !== null && first.end + MINUTE < second.start;
  return !before(a, b) && !before(b, a);
}
