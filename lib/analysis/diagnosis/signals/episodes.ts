import type { Evidence, ObjectRef } from "../../../model/contract";
import { refKey } from "../../../model/resources";
import { MINUTE, type Micros } from "../../../model/time";
import type { Cluster } from "./cluster";
import { DurationTally } from "./durations";
import type { Details, Observation, Sighting, Signal, SignalRule } from "./signal";

const DEFAULT_PAUSE = 10 * MINUTE;
const MOST_NAMES = 500;
const MOST_EVIDENCE = 5;

/**
 * How a sighting came to be known, best first. "read" is from an object's state, and decides whether the signal is
 * ongoing. "relayed" is from another object's condition, whose time is only that of the condition.
 */
export type Standing = "read" | "seen" | "relayed";
const STANDINGS: readonly Standing[] = ["read", "seen", "relayed"];
const CHANNELS: readonly Observation["channel"][] = ["log", "event", "status"];

interface Episode {
  start: Micros | null;
  /** The start by first-hand sightings alone; infinite without any. */
  ownStart: Micros;
  /** Infinite while a state still holds. */
  end: Micros | null;
  /** The kubelet reports one failure in its log, in an event and in the pod's status, so these are not added up. */
  counts: Record<Observation["channel"], number>;
  /** The earliest sighting of each standing. */
  firsts: Record<Standing, Sighting | undefined>;
  last: Sighting;
  /** Absent while empty: most sightings have neither. */
  names?: Map<string, ObjectRef>;
  quotedBy?: Set<string>;
}

/** Joins sightings into signals as they stream by, so that memory follows episodes, not lines. */
export class Episodes {
  private readonly series = new Map<string, { rule: SignalRule; episodes: Episode[] }>();
  private readonly tallies = new Map<string, DurationTally>();

  add(rule: SignalRule, sighting: Sighting, standing: Standing, quotedBy: ObjectRef | null = null): void {
    const { object, node, start, details } = sighting;
    let key = `${rule.id}|${object ? refKey(object) : node}|${start === null}`;
    for (const name of rule.distinctBy ?? []) key += `|${details?.[name]}`;
    const took = details && rule.timed?.took(details);
    if (rule.timed && typeof took === "number") {
      const tally = this.tallies.get(key) ?? new DurationTally();
      this.tallies.set(key, tally);
      tally.add(start, took, sighting.count ?? 1);
      if (took < rule.timed.least) return;
    }
    let series = this.series.get(key);
    if (!series) {
      series = { rule, episodes: [] };
      this.series.set(key, series);
    }
    const episode: Episode = {
      start,
      ownStart: standing === "relayed" || start === null ? Number.POSITIVE_INFINITY : start,
      end: sighting.ongoing ? Number.POSITIVE_INFINITY : (sighting.end ?? start),
      counts: { log: 0, event: 0, status: 0 },
      firsts: { read: undefined, seen: undefined, relayed: undefined },
      last: sighting,
      names: sighting.names && new Map(sighting.names.map((name) => [refKey(name), name])),
      quotedBy: quotedBy ? new Set([refKey(quotedBy)]) : undefined,
    };
    episode.firsts[standing] = sighting;
    episode.counts[sighting.channel ?? "status"] = sighting.count ?? 1;
    append(series.episodes, episode, rule);
  }

  signals(cluster: Cluster): Signal[] {
    const keys = [...this.series.keys()].sort();
    return keys.flatMap((key) => {
      const { rule, episodes } = this.series.get(key) as { rule: SignalRule; episodes: Episode[] };
      const joined: Episode[] = [];
      for (const episode of episodes.sort((a, b) => (a.start ?? 0) - (b.start ?? 0))) append(joined, episode, rule);
      return joined.map((episode) => {
        const signal = toSignal(rule, episode, cluster);
        signal.durations = this.tallies.get(key)?.between(episode.start, episode.end);
        return signal;
      });
    });
  }
}

function append(episodes: Episode[], next: Episode, rule: SignalRule): void {
  const open = episodes.at(-1);
  const pause = rule.pause ?? DEFAULT_PAUSE;
  const apart = (a: Episode, b: Episode): boolean => (b.start ?? 0) > (a.end ?? 0) + pause;
  if (!open || (next.start !== null && (apart(open, next) || apart(next, open)))) {
    episodes.push(next);
    return;
  }
  if ((next.last.end ?? next.last.start ?? 0) >= (open.last.end ?? open.last.start ?? 0)) open.last = next.last;
  if (open.start !== null && next.start !== null) {
    open.start = Math.min(open.start, next.start);
    open.end = Math.max(open.end ?? 0, next.end ?? 0);
  }
  open.ownStart = Math.min(open.ownStart, next.ownStart);
  for (const channel of CHANNELS) open.counts[channel] += next.counts[channel];
  for (const standing of STANDINGS) {
    const [held, offered] = [open.firsts[standing], next.firsts[standing]];
    if (offered && (!held || outranks(offered, held))) open.firsts[standing] = offered;
  }
  if (next.names) {
    open.names ??= new Map();
    for (const [key, name] of next.names) if (open.names.size < MOST_NAMES) open.names.set(key, name);
  }
  if (next.quotedBy) {
    open.quotedBy ??= new Set();
    for (const key of next.quotedBy) open.quotedBy.add(key);
  }
}

function outranks(offered: Sighting, held: Sighting): boolean {
  if (Boolean(offered.ongoing) !== Boolean(held.ongoing)) return Boolean(offered.ongoing);
  // Of a pod's failing containers, the one that says why speaks for it.
  if (!offered.details?.lastWords !== !held.details?.lastWords) return !held.details?.lastWords;
  return (offered.start ?? 0) < (held.start ?? 0);
}

function toSignal(rule: SignalRule, episode: Episode, cluster: Cluster): Signal {
  const { read, seen, relayed } = episode.firsts;
  const main = (read ?? seen ?? relayed) as Sighting;
  const witnesses = [...new Set([read, seen, relayed, episode.last])].filter((sighting) => sighting !== undefined);
  const held = episode.end === Number.POSITIVE_INFINITY;
  const start = Number.isFinite(episode.ownStart) ? episode.ownStart : episode.start;
  const node = witnesses.find((witness) => witness.node !== null)?.node ?? null;
  const ongoing = read?.ongoing ?? (held || (episode.last.ongoing !== false && cluster.isRecent(episode.end, node)));
  const end = read?.end ?? (held ? null : episode.end);
  const details: Details = Object.assign({}, ...witnesses.toReversed().map((witness) => witness.details), main.details);
  for (const name of rule.latest ?? []) {
    const value = episode.last.details?.[name];
    if (value) details[name] = value;
  }
  return {
    ...main,
    rule,
    node,
    start,
    end,
    ongoing,
    count: Math.max(...Object.values(episode.counts)),
    impact: main.impact ?? rule.impact,
    details,
    names: [...(episode.names?.values() ?? [])],
    tags: new Set([rule.id, ...(rule.traits ?? [])]),
    quotedBy: episode.quotedBy ?? new Set(),
    evidence: () => distinctEvidence(witnesses.flatMap((sighting) => sighting.evidence())).slice(0, MOST_EVIDENCE),
  };
}

export function distinctEvidence(evidence: readonly Evidence[]): Evidence[] {
  const seen = new Set<string>();
  return evidence.filter(({ path, line }) => !seen.has(`${line}:${path}`) && seen.add(`${line}:${path}`));
}
