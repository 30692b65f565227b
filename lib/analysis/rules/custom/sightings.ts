// Where an archive matches a team's rule.
import type { ObjectRef } from "../../../model/contract";
import { isObject, type JsonPath } from "../../../model/json";
import type { LogRun } from "../../../model/logs";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { ArchiveIndex } from "../../../store/archive-index";
import type { LogPattern } from "../../../store/logs/pattern-runs";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromEvent, fromLogRun } from "../../diagnosis/signals/observations";
import type { Observation, Sighting } from "../../diagnosis/signals/signal";
import { conditionEvidence, conditionsOf } from "../../facts";
import { forLogSearch, type OwnRule, type Pattern } from "./schema";
import { isWithin } from "./versions";

type Match = OwnRule["match"];

/** Why the rule is not for this cluster; null if it is. In an upgrade, nodes run either version. */
export function whyNotFor({ versions, platforms }: OwnRule, { snapshot, change }: Cluster): string | null {
  const { version, platform } = snapshot.manifest.cluster;
  const own = [version, change?.version].flatMap((one) => one ?? []);
  if (versions && !versions.some((range) => own.some((one) => isWithin(one, range)))) {
    return `The rule is for other versions: this cluster's is ${version ?? "unknown"}.`;
  }
  if (platforms && !platforms.some((one) => one.toLowerCase() === platform?.toLowerCase())) {
    return `The rule is for other platforms: this cluster's is ${platform ?? "unknown"}.`;
  }
  return null;
}

/** A name or a field's value must match whole; a message, anywhere. */
function is(pattern: Pattern | undefined, value: string | null | undefined): boolean {
  return !pattern || pattern.matches(value ?? "");
}

/** The words that matched; null if none did. */
export function wordsIn(pattern: Pattern | undefined, message: string): string | null {
  const matcher = pattern?.matcher(message);
  return !matcher ? "" : matcher.find() ? matcher.group() : null;
}

function isAbout(
  place: { namespace?: Pattern; name?: Pattern },
  kind: Pattern | undefined,
  object: ObjectRef | null,
): boolean {
  return is(kind, object?.kind) && is(place.namespace, object?.namespace) && is(place.name, object?.name);
}

function sightingOf(observation: Observation, words: string | null): Sighting {
  const { speaker, node, start, end, count, channel, ongoing, text, reason } = observation;
  const quoted = words || undefined;
  const message = excerpt(text, quoted) || (reason ?? "");
  return {
    object: speaker,
    node,
    start,
    end,
    count,
    channel,
    ongoing,
    message,
    evidence: () => [observation.evidence(quoted)],
  };
}

export function logPatternOf(log: NonNullable<Match["log"]>, { sources }: ArchiveIndex): LogPattern {
  return {
    pattern: forLogSearch(log.message),
    sources: sources.filter(
      ({ namespace, pod, container, unit }) =>
        is(log.namespace, namespace) && is(log.pod, pod) && is(log.container, container) && is(log.unit, unit),
    ),
  };
}

function inLog(run: LogRun, pattern: Pattern | undefined, cluster: Cluster): Sighting {
  const observation = fromLogRun(run);
  const { source } = run.first;
  // A program that hangs says so once. And a line with no time cannot be called over.
  const lastWord = (run.lastTime ?? 0) >= (source.last ?? 0) - MINUTE && cluster.isTroubled(observation.speaker);
  if (!source.historic && (lastWord || run.lastTime === null)) observation.ongoing = true;
  return {
    ...sightingOf(observation, null),
    evidence: () => [observation.evidence(wordsIn(pattern, run.first.text) || undefined)],
  };
}

function* inEvents(event: NonNullable<Match["event"]>, cluster: Cluster): Iterable<Sighting> {
  for (const seen of cluster.snapshot.events) {
    const wanted = is(event.reason, seen.reason) && isAbout(event, event.kind, seen.object);
    const words = wanted ? wordsIn(event.message, seen.message) : null;
    if (words !== null) yield* fromEvent(seen, cluster).map((observation) => sightingOf(observation, words));
  }
}

function stateOf(resource: Resource): Pick<Sighting, "object" | "node" | "end" | "ongoing"> {
  return {
    object: refOf(resource),
    node: resource.kind === "Node" ? resource.name : resource.node,
    end: null,
    ongoing: true,
  };
}

function* inConditions(wanted: NonNullable<Match["condition"]>, { snapshot }: Cluster): Iterable<Sighting> {
  for (const resource of snapshot.resources.filter((one) => isAbout(wanted, wanted.kind, one))) {
    for (const condition of conditionsOf(resource)) {
      const { type, status, reason, message, since } = condition;
      const fits = is(wanted.type, type) && is(wanted.status, status) && is(wanted.reason, reason);
      const words = fits ? wordsIn(wanted.message, message) : null;
      if (words === null) continue;
      yield {
        ...stateOf(resource),
        start: since,
        message: excerpt(message, words || undefined) || `${type}=${status}`,
        evidence: () => [conditionEvidence(resource, condition, words || undefined)],
      };
    }
  }
}

/** The scalars at a dotted path. A list stands for each of its items, and a key may have dots of its own. */
function* valuesAt(value: unknown, path: string, at: JsonPath = []): Iterable<{ at: JsonPath; text: string }> {
  const rest = path.replace(/^(?:\[\*?\])?\.?/, "");
  if (Array.isArray(value)) {
    const [index, chosen] = /^\[?(\d+)\]?(?=\.|$)/.exec(rest) ?? [""];
    for (const [position, item] of value.entries()) {
      if (!index || position === Number(chosen)) yield* valuesAt(item, rest.slice(index.length), [...at, position]);
    }
  } else if (isObject(value)) {
    for (const [key, field] of Object.entries(value)) {
      const begins = rest.startsWith(key) && /^(?:[.[]|$)/.test(rest.slice(key.length));
      if (begins) yield* valuesAt(field, rest.slice(key.length), [...at, key]);
    }
  } else if (rest === "" && value !== null && value !== undefined) yield { at, text: String(value) };
}

async function inObjects(wanted: NonNullable<Match["object"]>, { snapshot }: Cluster): Promise<Sighting[]> {
  const ofKind = snapshot.resources.filter(
    (resource) =>
      resource.kind.toLowerCase() === wanted.kind.toLowerCase() &&
      resource.group === (wanted.group ?? resource.group) &&
      isAbout(wanted, undefined, resource),
  );
  return (await snapshot.whole(ofKind)).flatMap((resource) => {
    const tests = Object.entries(wanted.fields);
    const found = tests.flatMap(([path, pattern]) => {
      const value = [...valuesAt(resource.body, path)].find(({ text }) => pattern.matches(text));
      return value ? { path, ...value } : [];
    });
    if (found.length < tests.length) return [];
    return {
      ...stateOf(resource),
      start: null,
      message: excerpt(found.map(({ path, text }) => `${path} is ${text}`).join(", ")),
      evidence: () => found.map(({ at }) => evidenceAt(resource.origin, at)),
    };
  });
}

/** `runs` are the lines that match its log pattern. */
export async function sightingsOf({ match }: OwnRule, cluster: Cluster, runs: readonly LogRun[]): Promise<Sighting[]> {
  return [
    ...runs.map((run) => inLog(run, match.log?.message, cluster)),
    ...(match.event ? inEvents(match.event, cluster) : []),
    ...(match.condition ? inConditions(match.condition, cluster) : []),
    ...(match.object ? await inObjects(match.object, cluster) : []),
  ];
}
