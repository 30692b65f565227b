import { groupBy } from "../../../model/collections";
import type { Severity } from "../../../model/contract";
import { refKey } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { sharedKey } from "../../errors";
import { isPlatform } from "../../facts";
import { CONFIDENCES } from "../links/link-signals";
import type { Cluster } from "../signals/cluster";
import type { Signal } from "../signals/signal";
import { type Chain, gravest, gravity, isSerious, mainPath, members, weakestLink } from "./chains";
import { certaintyOf, depthOf, tellsError } from "./root";

/** Findings of one rule and standing beyond these are folded into the last. */
const MOST_PER_RULE = { active: 25, resolved: 3 };
/** During an install, a component may fail for this long while what it needs comes up. */
const COMING_UP = 10 * MINUTE;
const SEVERITIES: readonly Severity[] = ["info", "warning", "critical"];

/** The makings of one finding. */
export interface Story {
  /** The same for the same problem, however often the archive is indexed. */
  key: string;
  chain: Chain;
  active: boolean;
  severity: Severity;
  /** The roots of other chains that this one stands for, and that are no part of it. */
  others: Signal[];
  /** Set on an install's ordinary troubles, which are told as one story: those that passed, and those that may yet. */
  noise: "install-noise" | "install-under-way" | null;
  /** Compared item by item; greater is more important. */
  rank: number[];
}

/** Turns chains into stories, the most important first: one for each problem, and one for all the install's noise. */
export function foldChains(chains: readonly Chain[], cluster: Cluster): Story[] {
  const told = chains.map((chain) => assess(chain, cluster)).filter((story) => story !== null);
  const problems = [...groupBy(told.sort(byRank), ({ key }) => key).values()].map((same) => merge(same, cluster));
  const shelves = groupBy(
    problems.sort(byRank),
    ({ noise, active, severity, chain }) =>
      noise ?? `${chain.signal.rule.id}/${active ? "active" : "resolved"}/${severity}`,
  );
  return [...shelves].flatMap(([key, stories]) => foldSurplus(key, stories)).sort(byRank);
}

function assess(chain: Chain, cluster: Cluster): Story | null {
  const path = mainPath(chain);
  const worst = gravest(path);
  if (worst.impact === "none") return null;
  const root = chain.signal;
  const signals = members(chain).map(({ signal }) => signal);
  const active = worst.ongoing;
  const lingers = signals.some((signal) => signal.lingers);
  // People ask about a pod that is left in Error, however early it failed.
  const early = !active && !lingers && cluster.duringInstall(root.start);
  const severity =
    worst.impact === "notice" || early ? "info" : active && worst.impact === "outage" ? "critical" : "warning";
  const young = cluster.change?.kind === "install" && root.start !== null && cluster.age(root.start) < COMING_UP;
  const noise = early ? "install-noise" : active && young && severity !== "critical" ? "install-under-way" : null;
  // The same thing elsewhere, where it passed without harm, is a coincidence and stays apart.
  const standing = active ? "active" : early ? "install" : `resolved-${severity}`;
  // All who report one error about one thing have one problem, whatever each makes of it.
  const shared = root.error && tellsError(root) ? sharedKey(root.error, root.object?.namespace ?? null) : null;
  const key = shared ? `${standing}/${shared}` : `${root.rule.id}/${standing}/${problemOf(root, cluster)}`;
  const harmed = [...signals, ...chain.alike].filter(isSerious).length;
  const ofPlatform = signals.some(({ object }) => !object?.namespace || isPlatform(object.namespace));
  const rank = [
    Number(active && severity !== "info"),
    SEVERITIES.indexOf(severity),
    Number(!noise),
    Number(lingers && !active),
    Number(worst.ongoing && worst.rule.layer === "cluster" && worst.impact === "outage"),
    Number(active),
    active ? depthOf(root) : 0,
    gravity(worst),
    Number(ofPlatform),
    CONFIDENCES.indexOf(weakestLink(path)),
    CONFIDENCES.indexOf(certaintyOf(root)),
    harmed,
    path.length,
    active ? -(root.start ?? 0) : (root.start ?? 0),
  ];
  return { key, chain, active, severity, others: [], noise, rank };
}

function problemOf(root: Signal, cluster: Cluster): string {
  const stated = root.rule.sameCause?.(root, cluster);
  if (typeof stated === "string") return stated;
  const subject = root.object ? refKey(cluster.workload(root.object, root.node)) : (root.node ?? "");
  // Replicas that die with different last words have different problems.
  const words = root.details.lastWords?.replace(/\S+/g, (word) => (/\d/.test(word) ? "#" : word)).slice(0, 120);
  return [subject, words, ...(root.rule.distinctBy ?? []).map((name) => root.details[name])].join("|");
}

/** One cause seen several times, or in several places, is one root with all their effects. */
function merge(same: readonly Story[], cluster: Cluster): Story {
  const [best, ...rest] = same as [Story, ...Story[]];
  if (rest.length === 0) return best;
  const alike = rest.map(({ chain }) => chain.signal);
  const chain = { ...best.chain, alike, effects: same.flatMap((story) => story.chain.effects) };
  return { ...(assess(chain, cluster) ?? best), key: best.key };
}

function foldSurplus(key: string, stories: Story[]): Story[] {
  const { noise, active, severity } = stories[0] as Story;
  const most = noise || severity === "info" ? 1 : MOST_PER_RULE[active ? "active" : "resolved"];
  if (stories.length <= most && !noise) return stories;
  const [last, ...surplus] = stories.slice(most - 1) as [Story, ...Story[]];
  const others = surplus.flatMap(({ chain }) => [chain.signal, ...chain.alike]);
  // An id means one problem for ever, so the finding keeps that of the one that it shows.
  return [...stories.slice(0, most - 1), { ...last, key: noise ? key : last.key, others }];
}

function byRank(a: Story, b: Story): number {
  const position = a.rank.findIndex((value, at) => value !== b.rank[at]);
  return position < 0
    ? a.key < b.key
      ? -1
      : Number(a.key > b.key)
    : (b.rank[position] ?? 0) - (a.rank[position] ?? 0);
}
