import type { Edge } from "../links/link-signals";
import type { Cluster } from "../signals/cluster";
import type { Rival } from "../signals/signal";
import { capitalised, who } from "../signals/wording";
import { type Chain, isSerious, mainPath, members } from "./chains";

/** Another cause that fits: one that the root itself names, or one that a step of the chain could as well follow from. */
export function runnerUpOf(root: Chain, edges: readonly Edge[], cluster: Cluster): Rival | null {
  if (root.signal.rival) return root.signal.rival;
  const inside = new Set(members(root).flatMap(({ signal, alike }) => [signal, ...alike]));
  for (const { signal, edge } of mainPath(root).slice(1)) {
    // A cluster waits for all of its parts, so its other causes are further problems, not other explanations.
    if (!signal.ongoing || signal.rule.layer === "cluster" || edge?.confidence === "high") continue;
    const other = edges.find(
      ({ cause, effect, confidence }) =>
        effect === signal &&
        confidence !== "low" &&
        cause.ongoing &&
        !inside.has(cause) &&
        (isSerious(cause) || cause.tags.has("flaw")),
    );
    if (!other) continue;
    return {
      cause: capitalised(other.cause.rule.describe(other.cause, cluster)),
      test: `Either could be behind the trouble of ${who(signal)} (${other.why()}). Mend one of them: if that trouble goes on, it is the other.`,
    };
  }
  return null;
}
