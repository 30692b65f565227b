// A team's rules as the engine's own, so that they are joined into chains like any other.
import type { DetailedFinding } from "../../../model/findings";
import type { LogRun } from "../../../model/logs";
import { MINUTE } from "../../../model/time";
import type { ArchiveIndex } from "../../../store/archive-index";
import { patternRuns } from "../../../store/logs/pattern-runs";
import type { Cluster } from "../../diagnosis/signals/cluster";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import type { OwnRule } from "./schema";
import { logPatternOf, sightingsOf, whyNotFor, wordsIn } from "./sightings";
import { commandsOf } from "./templates";

const IMPACTS = { critical: "outage", warning: "fault", info: "notice" } as const;
const FAILURES = [
  "pod-failure",
  "workload-failure",
  "operator-failure",
  "node-failure",
  "pool-failure",
  "object-unwell",
];

/** No built-in rule or trait, today's or a later version's, starts so. */
function signalOf({ id }: OwnRule): string {
  return `team-${id}`;
}

function stepsOf({ advice, link }: OwnRule): string[] {
  return [...advice, ...(link ? [`Read the article: ${link}`] : [])];
}

export function guidanceOf(rule: Pick<OwnRule, "explanation" | "commands">): Pick<SignalRule, "meaning" | "commands"> {
  return { meaning: rule.explanation ?? "", commands: (signal) => commandsOf(rule.commands, signal) };
}

function effectsOf({ match, severity }: OwnRule): SignalRule["effects"] {
  if (severity === "info") return [];
  const patterns = [match.log, match.event, match.condition].flatMap((part) => part?.message ?? []);
  const lasts = (cause: Signal, effect: Signal): boolean => cause.ongoing === effect.ongoing;
  const quotes = (cause: Signal, effect: Signal): boolean => {
    const places = new Set(cause.evidence().map(({ path, line }) => `${line}:${path}`));
    return (
      patterns.some((pattern) => wordsIn(pattern, effect.message) !== null) ||
      effect.evidence().some(({ path, line }) => places.has(`${line}:${path}`))
    );
  };
  const meeting = { timing: "while", lag: 2 * MINUTE } as const;
  const because = "the team's rule calls it a fault";
  return [
    {
      ...meeting,
      effect: [...FAILURES, "lasting-error", "unit-failed"],
      via: "same-object",
      confidence: "high",
      because: "its own message says so",
      when: quotes,
    },
    { ...meeting, effect: FAILURES, via: "same-object", confidence: "medium", because, when: lasts },
    { ...meeting, effect: ["workload-failure"], via: "owner", confidence: "medium", because, when: lasts },
    {
      ...meeting,
      effect: ["operator-failure"],
      via: "operator-namespace",
      confidence: "high",
      because: "its message quotes the same error",
      when: quotes,
    },
  ];
}

async function scanLogs(rules: readonly OwnRule[], index: ArchiveIndex): Promise<Map<OwnRule, LogRun[]>> {
  const readers = rules.flatMap((rule) => (rule.match.log ? { rule, log: logPatternOf(rule.match.log, index) } : []));
  const runs = await patternRuns(
    index,
    readers.map(({ log }) => log),
  );
  return new Map(readers.map(({ rule }, position) => [rule, runs[position] ?? []]));
}

/** Whether any of the rules may see something. `cluster` is costly, and rules about logs alone do without it. */
export async function maySeeAny(
  rules: readonly OwnRule[],
  index: ArchiveIndex,
  cluster: () => Promise<Cluster>,
): Promise<boolean> {
  if ([...(await scanLogs(rules, index)).values()].some((runs) => runs.length > 0)) return true;
  let opened: Cluster | undefined;
  for (const rule of rules.filter(({ match }) => Object.keys(match).some((part) => part !== "log"))) {
    opened ??= await cluster();
    if ((await sightingsOf(rule, opened, [])).length > 0) return true;
  }
  return false;
}

/** Those that see something are added to `sighted`. The others leave the findings as they are. */
export function compileRules(
  rules: readonly OwnRule[],
  index: ArchiveIndex,
  sighted = new Set<OwnRule>(),
): SignalRule[] {
  const scan = (cluster: Cluster): Promise<Map<OwnRule, LogRun[]>> =>
    scanLogs(
      rules.filter((rule) => whyNotFor(rule, cluster) === null),
      index,
    );
  return rules.map(
    (rule): SignalRule => ({
      id: signalOf(rule),
      name: rule.title,
      // What the team knows comes before a general reading of the same object.
      layer: "pod",
      impact: IMPACTS[rule.severity],
      // It may be about any detail of an object, so it never stands in for what else is wrong there.
      traits: ["team"],
      describe: () => rule.title.replace(/^(?:The|An?) /, (article) => article.toLowerCase()).replace(/\.$/, ""),
      ...guidanceOf(rule),
      async read(cluster) {
        if (whyNotFor(rule, cluster) !== null) return [];
        const sightings = await sightingsOf(rule, cluster, (await cluster.once(scan)).get(rule) ?? []);
        if (sightings.length > 0) sighted.add(rule);
        return sightings;
      },
      refine(signal, cluster) {
        // Somebody asked to be told of it, so it is never put down to an install's noise.
        signal.lingers = !signal.ongoing && cluster.duringInstall(signal.start);
      },
      effects: effectsOf(rule),
      sameCause: () => "",
      advice: stepsOf(rule),
    }),
  );
}

/** A finding gives its root's advice alone; the team's is wanted wherever in the chain its rule stands. */
export function withTeamAdvice(finding: DetailedFinding, rules: readonly OwnRule[]): DetailedFinding {
  const met = rules.filter((rule) => finding.chain.some(({ signal }) => signal === signalOf(rule)));
  if (met.length === 0) return finding;
  return {
    ...finding,
    nextSteps: [...new Set([...met.flatMap(stepsOf), ...finding.nextSteps])],
    teamRules: met.map(({ id, title, link = null }) => ({ id, title, link })),
  };
}
