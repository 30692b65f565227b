import { groupBy } from "../../../model/collections";
import type { ChainLink } from "../../../model/findings";
import { countOf } from "../../../model/format";
import { formatTime, formatTimeOrNull, MINUTE, type Micros } from "../../../model/time";
import type { Cluster } from "../signals/cluster";
import { distinctEvidence } from "../signals/episodes";
import type { Signal } from "../signals/signal";
import { capitalised, moment } from "../signals/wording";
import { type Chain, gravest, gravity, isSerious, mainPath } from "./chains";
import { changeInWords, errorInWords, tellsError } from "./root";

/** How many effects of one rule a link shows; the last stands for the rest. */
const MOST_ALIKE = { serious: 12, slight: 1 };
const MOST_LINKS = 60;
const MOST_EVIDENCE = 12;

/** A chain as the API gives it: root first, the way to the gravest effect next, and each signal once. */
export function chainLinks(root: Chain, cluster: Cluster): ChainLink[] {
  const links: ChainLink[] = [];
  const shown = new Set<Signal>();
  const visit = (chain: Chain, causedBy: number | null, shownCause: Signal | null): void => {
    if (shown.has(chain.signal) || links.length >= MOST_LINKS) return;
    shown.add(chain.signal);
    const position = links.push(toLink(chain, causedBy, whyLinked(chain, shownCause), cluster)) - 1;
    for (const effect of worthShowing(chain.effects)) visit(effect, position, chain.signal);
  };
  visit(root, null, null);
  return links;
}

function worthShowing(effects: readonly Chain[]): Chain[] {
  const weighed = effects.map((chain) => ({ chain, worst: gravest(mainPath(chain)) }));
  weighed.sort(
    (a, b) => gravity(b.worst) - gravity(a.worst) || (a.chain.signal.start ?? 0) - (b.chain.signal.start ?? 0),
  );
  return [...groupBy(weighed, ({ chain }) => chain.signal.rule).values()].flatMap((group) => {
    const serious = group.filter(
      ({ worst }) => isSerious(worst) || worst.young || (worst.ongoing && worst.tags.has("operator-failure")),
    ).length;
    const most = Math.min(MOST_ALIKE.serious, serious || MOST_ALIKE.slight);
    const kept = group.slice(0, most).map(({ chain }) => chain);
    const alike = group.slice(most).map(({ chain }) => chain.signal);
    return kept.map((chain, position) => (position === most - 1 ? { ...chain, alike } : chain));
  });
}

export function labelOf(signal: Signal): string {
  return signal.rule.label?.(signal) ?? signal.rule.name;
}

/** Whether the like signals are further episodes of the same object, rather than other objects. */
export function isRepeated({ signal, alike }: Pick<Chain, "signal" | "alike">): boolean {
  return (
    alike.length > 0 &&
    alike.every(({ object }) => object?.name === signal.object?.name && object?.namespace === signal.object?.namespace)
  );
}

/** "pod a is crash-looping (and 2 more like it)". */
export function describeChain({ signal, alike }: Chain, cluster: Cluster): string {
  const clause = signal.rule.describe(signal, cluster);
  if (alike.length === 0) return clause;
  const repeats = isRepeated({ signal, alike });
  return `${clause} (${repeats ? countOf(alike.length + 1, "time") : `and ${alike.length} more like it`})`;
}

/** A root may stand for several episodes or nodes, so a link says which of them it follows from. */
function whyLinked({ edge }: Chain, shownCause: Signal | null): string | null {
  if (!edge || edge.cause === shownCause) return edge?.why() ?? null;
  const { node, start } = edge.cause;
  const where = node !== null && node !== shownCause?.node ? ` on ${node}` : "";
  return `${edge.why()} (the cause's occurrence${where}${start === null ? "" : ` from ${moment(start)}`})`;
}

function toLink(chain: Chain, causedBy: number | null, why: string | null, cluster: Cluster): ChainLink {
  const { signal, edge, alike } = chain;
  const { message, count } = signal;
  // A root stands for all its episodes, so it spans them.
  const spanned = causedBy === null ? [signal, ...alike] : [signal];
  const times = (pick: (signal: Signal) => Micros | null): Micros[] =>
    spanned.flatMap((one) => pick(one) ?? []).sort((a, b) => a - b);
  const gaps = spanned.flatMap(({ gap, node }) => (gap && node === signal.node ? gap : []));
  const ongoing = spanned.some((one) => one.ongoing);
  const { dating, start } = signal;
  const late = dating && start !== null && dating.saidAt - start > 2 * MINUTE ? dating : null;
  const when = late
    ? ` (from the latest crash, at ${moment(late.saidAt)}; the pod has not been ready since ${moment(start ?? 0)})`
    : "";
  // The count is of the failure, in whatever words, and so stands apart from the message.
  const repeats = count >= 10 ? ` (reported ${countOf(count, "time")})` : "";
  const said = [causedBy === null && tellsError(signal) && errorInWords(signal), message && `${message}${when}`]
    .map((part) => (part ? `: ${part}` : ""))
    .join("");
  const changed = signal.change ? `; ${changeInWords(signal.change)}` : "";
  const evidence = [signal, ...alike.slice(0, MOST_EVIDENCE)].flatMap((one) =>
    one === signal ? [...one.evidence().slice(0, 5), ...(late ? [late.evidence()] : [])] : one.evidence().slice(0, 2),
  );
  return {
    summary: `${capitalised(describeChain(chain, cluster))}${repeats}${said}${changed}`,
    start: formatTimeOrNull(times((one) => one.start)[0]),
    end: ongoing && !signal.exposure ? null : formatTimeOrNull(times((one) => one.end).at(-1)),
    node: signal.node,
    object: signal.object,
    causedBy,
    evidence: distinctEvidence([...evidence.slice(0, MOST_EVIDENCE), ...(signal.change?.evidence ?? [])]),
    signal: signal.rule.id,
    label: labelOf(signal),
    why,
    confidence: edge?.confidence ?? "high",
    errorClass: signal.error?.kind?.id,
    ongoing,
    gaps: gaps
      .sort((a, b) => a.start - b.start)
      .map(({ start, end }) => ({ start: formatTime(start), end: formatTime(end) })),
    failedAt: formatTimeOrNull(signal.failedAt),
  };
}
