import { createHash } from "node:crypto";
import type { Confidence, Evidence } from "../../model/contract";
import type { DetailedFinding } from "../../model/findings";
import { formatTime, SECOND } from "../../model/time";
import { lower } from "../links/link-signals";
import type { Cluster } from "../signals/cluster";
import { inspection } from "../signals/commands";
import { distinctEvidence } from "../signals/episodes";
import { groupBy } from "../signals/group-by";
import type { Command, Signal } from "../signals/signal";
import { capitalised, counted, sentence } from "../signals/wording";
import { chainLinks, describeChain } from "./chain-links";
import { type Chain, gravest, mainPath, members, weakestLink } from "./chains";
import type { Story } from "./fold";

const MOST_COMMANDS = 6;
const MOST_OTHERS = 30;
const BECAUSE: Record<Confidence, string> = { high: " because", medium: " because", low: ", possibly because" };

export interface Surroundings {
  /** Reboots and the like, just before the root. */
  signals: Signal[];
  messages: Evidence[];
}

export function present(story: Story, surroundings: Surroundings, cluster: Cluster): DetailedFinding {
  const { chain, others } = story;
  const root = chain.signal;
  const path = mainPath(chain);
  const links = chainLinks(chain, cluster);
  const evidenceEnds = endOfEvidence(root, cluster);
  const commands = commandsFor(path);
  const inChain = new Set(links.flatMap(({ evidence }) => evidence.map(({ path, line }) => `${line}:${path}`)));
  const context = [
    ...surroundings.signals.flatMap((signal) => signal.evidence().slice(0, 2)),
    ...surroundings.messages,
    ...samplesOf(story).flatMap((signal) => signal.evidence().slice(0, 1)),
  ];
  const finding: DetailedFinding = {
    id: `${story.installNoise ? "install-noise" : root.rule.id}-${createHash("sha256").update(story.key).digest("hex").slice(0, 8)}`,
    title: titleOf(story, path, cluster),
    severity: story.severity,
    status: story.active ? "active" : "resolved",
    ...confidenceOf(path),
    explanation: explain(story, path, surroundings.signals, evidenceEnds, cluster),
    evidenceEnds,
    nextSteps: [...adviceFor(path), ...commands.map(({ purpose, command }) => `${purpose}: ${command}`)],
    commands,
    chain: links,
    context: distinctEvidence(context).filter(({ path, line }) => !inChain.has(`${line}:${path}`)),
    peers: root.peers ?? null,
    occurrences: 1 + chain.alike.length + others.length,
  };
  return story.installNoise ? asInstallNoise(finding, story) : finding;
}

function titleOf({ chain, others }: Story, path: readonly Chain[], cluster: Cluster): string {
  const more = others.length > 0 ? ` (${counted(others.length, "similar case")} folded in)` : "";
  const cause = describeChain(chain, cluster);
  if (path.length === 1) return capitalised(`${cause}${more}`);
  return capitalised(`${effectOf(chain, path, cluster)}${BECAUSE[weakestLink(path)]} ${cause}${more}`);
}

/** Many pods left in Error are what a reader asks about, even if an operator was degraded in passing. */
function effectOf(chain: Chain, path: readonly Chain[], cluster: Cluster): string {
  const worst = gravest(path);
  const all = members(chain)
    .slice(1)
    .map(({ signal }) => signal);
  const left = worst.ongoing ? [] : all.filter(({ lingers }) => lingers);
  if (left.length > 1)
    return `${counted(left.length, left.every(({ tags }) => tags.has("installer-failed")) ? "installer pod" : "pod")} failed`;
  const alike = new Set(all.filter(({ rule, ongoing }) => rule === worst.rule && ongoing === worst.ongoing)).size - 1;
  return `${worst.rule.describe(worst, cluster)}${alike > 0 ? ` (and ${alike} more like it)` : ""}`;
}

function confidenceOf(path: readonly Chain[]): { confidence: Confidence; confidenceReason: string } {
  const root = (path[0] as Chain).signal;
  const links = weakestLink(path);
  const weakest = path.find(({ edge }) => edge?.confidence === links);
  const known = root.rule.evidenceEnds === undefined;
  const rootConfidence = known ? "high" : root.message ? "medium" : "low";
  const ofRoot = known
    ? "The first link is a known failure pattern."
    : root.message
      ? "The first link is certain, but nothing in the archive shows what caused it."
      : "The first link is certain, but it left no message, and nothing in the archive shows what caused it.";
  const ofLinks = !weakest?.edge
    ? "It is not linked to any further harm."
    : links === "high"
      ? "Each step to the symptom is tied by a shared node or object, ownership or a quoted name, and fits in time."
      : `The weakest step is the one to "${weakest.signal.rule.name}": ${weakest.edge.why}.`;
  return { confidence: lower(links, rootConfidence), confidenceReason: `${ofRoot} ${ofLinks}` };
}

function explain(
  story: Story,
  path: readonly Chain[],
  before: readonly Signal[],
  evidenceEnds: string | null,
  cluster: Cluster,
): string {
  const [first, ...rest] = path as [Chain, ...Chain[]];
  const root = first.signal;
  const when = root.start === null ? "" : ` (from ${formatTime(root.start - (root.start % SECOND))})`;
  const steps = rest.map(({ signal }) => signal.rule.describe(signal, cluster));
  const lastWords = root.details.lastWords;
  return [
    sentence(`${describeChain(first, cluster)}${when}`),
    lastWords && `Its last fatal message is "${lastWords}".`,
    root.rule.meaning,
    steps.length > 0 && `As a result, ${steps.join("; ")}.`,
    before.length > 0 &&
      `Shortly before, ${before.map((s) => s.rule.describe(s, cluster)).join(" and ")}; that is context, not a proven cause.`,
    !story.active && "This was over when the archive was collected.",
    evidenceEnds,
  ]
    .filter(Boolean)
    .join(" ");
}

function endOfEvidence(root: Signal, cluster: Cluster): string | null {
  if (root.rule.evidenceEnds === undefined) return null;
  const { node } = root;
  const hasJournal = node === null || cluster.once(nodesWithJournals).has(node);
  const missing = hasJournal ? "" : ` The archive holds no journal of ${node}.`;
  return `The evidence ends here: ${root.rule.evidenceEnds}${missing}`;
}

function nodesWithJournals({ snapshot }: Cluster): Set<string | null> {
  return new Set(snapshot.sources.filter(({ kind }) => kind === "journal").map(({ node }) => node));
}

function adviceFor([root, next]: readonly Chain[]): string[] {
  // Advice for a later link is about finding its cause, which the chain has done; some is about recovering.
  return [...(root?.signal.rule.advice ?? []), ...(next?.signal.rule.recovery ?? [])];
}

function commandsFor(path: readonly Chain[]): Command[] {
  const signals = path.map(({ signal }) => signal);
  const [root, ...rest] = signals as [Signal, ...Signal[]];
  const all = [
    ...(root.rule.commands?.(root) ?? []),
    ...inspection(root),
    ...rest.flatMap((signal) => inspection(signal).slice(-1)),
  ];
  const distinct = new Map(all.filter((command) => command !== null).map((command) => [command.command, command]));
  return [...distinct.values()].slice(0, MOST_COMMANDS);
}

/** The folded signals to show a line of: for install noise, one of each rule. */
function samplesOf({ others, installNoise }: Story): Signal[] {
  const samples = installNoise
    ? [...groupBy(others, ({ rule }) => rule).values()].flatMap(([first]) => first ?? [])
    : others;
  return samples.slice(0, MOST_OTHERS);
}

function asInstallNoise(finding: DetailedFinding, { chain, others }: Story): DetailedFinding {
  const kinds = [...groupBy([chain.signal, ...chain.alike, ...others], ({ rule }) => rule.name)];
  const tally = kinds.sort((a, b) => b[1].length - a[1].length).map(([name, signals]) => `${name} (${signals.length})`);
  return {
    ...finding,
    title: `${counted(finding.occurrences, "passing problem")} during the install, all over by collection`,
    confidence: "high",
    confidenceReason: "Each began before the install had settled, and none still held when the archive was collected.",
    explanation: `Components start in no fixed order during an install, and fail until what they need is up. The chain shows the gravest episode, and the context one line of each other kind. Seen: ${tally.join(", ")}.`,
    evidenceEnds: null,
    nextSteps: ["Nothing needs doing, unless the question is why the install was slow."],
    commands: [],
  };
}
