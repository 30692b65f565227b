import { createHash } from "node:crypto";
import { groupBy } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import type { DetailedFinding } from "../../../model/findings";
import { countOf } from "../../../model/format";
import { foldedObjects } from "../../identity/outline";
import type { Cluster } from "../signals/cluster";
import { distinctEvidence } from "../signals/episodes";
import type { Signal } from "../signals/signal";
import { roughly } from "../signals/wording";
import { chainLinks } from "./chain-links";
import { mainPath, members } from "./chains";
import type { Story } from "./fold";
import { nextStepsFor } from "./next-steps";
import { confidenceOf, endOfEvidence, explain } from "./prose";
import { titleOf } from "./title";

const MOST_OTHERS = 30;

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
  const inChain = new Set(links.flatMap(({ evidence }) => evidence.map(({ path, line }) => `${line}:${path}`)));
  const context = [
    ...surroundings.signals.flatMap((signal) => signal.evidence().slice(0, 2)),
    ...surroundings.messages,
    ...samplesOf(story).flatMap((signal) => signal.evidence().slice(0, 1)),
  ];
  return {
    id: `${story.noise ?? root.rule.id}-${createHash("sha256").update(story.key).digest("hex").slice(0, 8)}`,
    title: titleOf(story, path, cluster),
    severity: story.severity,
    status: story.active ? "active" : "resolved",
    ...confidenceOf(path),
    explanation: explain(story, path, surroundings.signals, cluster),
    evidenceEnds: endOfEvidence(root, cluster),
    ...nextStepsFor(
      path.map(({ signal }) => signal),
      cluster,
    ),
    chain: links,
    context: distinctEvidence(context).filter(({ path, line }) => !inChain.has(`${line}:${path}`)),
    peers: root.peers ?? null,
    occurrences: 1 + chain.alike.length + others.length,
    folded: foldedObjects([...members(chain).flatMap(({ signal, alike }) => [signal, ...alike]), ...others], links),
    ...(story.noise && asNoise(story, cluster)),
  };
}

/** The folded signals to show a line of: for an install's noise, one of each rule. */
function samplesOf({ others, noise }: Story): Signal[] {
  const samples = noise ? [...groupBy(others, ({ rule }) => rule).values()].flatMap(([first]) => first ?? []) : others;
  return samples.slice(0, MOST_OTHERS);
}

function asNoise({ chain, others, active }: Story, cluster: Cluster): Partial<DetailedFinding> {
  const all = [chain.signal, ...chain.alike, ...others];
  const kinds = [...groupBy(all, ({ rule }) => rule.name)].sort((a, b) => b[1].length - a[1].length);
  const tally = kinds.map(([name, signals]) => `${name} (${signals.length})`).join(", ");
  const explanation = `Components start in no fixed order during an install, and fail until what they need is up. The chain shows the gravest episode, and the context one line of each other kind. Seen: ${tally}.`;
  const common = { explanation, evidenceEnds: null, commands: [] };
  if (!active) {
    return {
      ...common,
      title: `${countOf(all.length, "problem")} during the install had cleared before collection`,
      confidence: "high",
      confidenceReason:
        "Each began before the install had settled, and none still held when the archive was collected.",
      nextSteps: ["Nothing needs doing, unless the question is why the install was slow."],
    };
  }
  const age = roughly(cluster.age(cluster.change?.start ?? null));
  return {
    ...common,
    title: `The install is still under way after ${age}, with ${countOf(all.length, "problem")} that may yet pass`,
    confidence: "medium",
    confidenceReason: "Each began in the ten minutes before collection, so it is too early to tell which will last.",
    nextSteps: ["Let the install go on. If it has not finished within an hour of its start, collect again."],
  };
}
