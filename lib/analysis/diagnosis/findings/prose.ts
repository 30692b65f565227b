import type { Confidence } from "../../../model/contract";
import { countOf } from "../../../model/format";
import { type Duration, MINUTE } from "../../../model/time";
import { lower } from "../links/link-signals";
import type { Cluster } from "../signals/cluster";
import type { Signal } from "../signals/signal";
import { moment, roughly, sentence, shortened } from "../signals/wording";
import { isRepeated, labelOf } from "./chain-links";
import { type Chain, gravity, isSerious, members, weakestLink } from "./chains";
import type { Story } from "./fold";
import { certaintyOf, changeInWords, tellsError } from "./root";

const LONGEST_QUOTE = 500;
const MOST_LISTED = 8;
const MOST_SIDE_EFFECTS = 4;

/** Conditions lag by a minute or two, which needs no remark. */
const REMARKABLE_LEAD = 2 * MINUTE;

function howTimesFit(root: Chain): string {
  const lead = longestLead(root);
  return lead > REMARKABLE_LEAD
    ? `and overlaps its cause in time, though one is first seen ${roughly(lead)} before it`
    : "and fits in time";
}

/** The most by which an effect's first trace precedes its cause's. */
function longestLead({ edge, effects }: Chain): Duration {
  // A root stands for several episodes, and only the link knows which of them is the cause.
  const [cause, effect] = [edge?.cause.start ?? null, edge?.effect.start ?? null];
  return Math.max(cause === null || effect === null ? 0 : cause - effect, ...effects.map(longestLead));
}

export function confidenceOf(path: readonly Chain[]): { confidence: Confidence; confidenceReason: string } {
  const root = (path[0] as Chain).signal;
  const links = weakestLink(path);
  const weakest = path.find(({ edge }) => edge?.confidence === links);
  const rootConfidence = certaintyOf(root);
  const ofRoot = {
    high: "The archive states the cause itself.",
    medium: root.certainty
      ? "The cause is inferred from what the archive shows."
      : "The archive shows this error, but not for certain what lies behind it.",
    low: "The archive shows the failure, but nothing of why.",
  }[rootConfidence];
  const ofLinks = !weakest?.edge
    ? path[0]?.effects.length
      ? "Nothing that follows from it is graver."
      : "No further harm is seen."
    : links === "high"
      ? `Each later step is tied by a shared node, ownership, a quoted name or a known dependency, ${howTimesFit(path[0] as Chain)}.`
      : `The weakest step is the one to "${labelOf(weakest.signal)}": ${weakest.edge.why()}.`;
  return { confidence: lower(links, rootConfidence), confidenceReason: `${ofRoot} ${ofLinks}` };
}

export function explain(story: Story, path: readonly Chain[], before: readonly Signal[], cluster: Cluster): string {
  const [first, ...rest] = path as [Chain, ...Chain[]];
  const root = first.signal;
  const describe = (signal: Signal): string => signal.rule.describe(signal, cluster);
  const when =
    root.start === null || isRepeated(first)
      ? ""
      : ` (${root.ongoing && !root.exposure ? "since" : "from"} ${moment(root.start)})`;
  const result = weakestLink(path) === "low" ? "Possibly as a result" : "As a result";
  return [
    sentence(`${describe(root)}${when}`),
    otherOccurrences(first),
    howItEnded(root) ?? (tellsError(root) && root.error && `It reports "${root.error.clause}".`),
    root.change && sentence(`just before, ${changeInWords(root.change)}`),
    root.details.consequence,
    root.rule.meaning,
    rest.length > 0 && `${result}, ${rest.map(({ signal }) => describe(signal)).join("; ")}.`,
    sideEffects(path, cluster),
    before.length > 0 &&
      `Shortly before, ${[...new Set(before.map(describe))].join(" and ")}; that is context, not a proven cause.`,
    !story.active && "This was over when the archive was collected.",
    endOfEvidence(root, cluster),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The serious effects that lie off the way to the gravest one. */
function sideEffects(path: readonly Chain[], cluster: Cluster): string | null {
  const told = new Set(path.map(({ signal }) => signal));
  const others = new Set(
    members(path[0] as Chain).flatMap(({ signal }) => (isSerious(signal) && !told.has(signal) ? signal : [])),
  );
  if (others.size === 0) return null;
  const named = [...others].sort((a, b) => gravity(b) - gravity(a)).slice(0, MOST_SIDE_EFFECTS);
  const more = others.size > named.length ? `; and ${others.size - named.length} more` : "";
  return `${path.length > 1 ? "Also linked" : "Linked"} to it: ${named.map((signal) => signal.rule.describe(signal, cluster)).join("; ")}${more}.`;
}

function otherOccurrences(chain: Chain): string | null {
  const list = (items: string[]): string =>
    `${items.slice(0, MOST_LISTED).join(", ")}${items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : ""}`;
  if (!isRepeated(chain)) {
    const names = new Set(chain.alike.flatMap(({ object, node }) => object?.name ?? node ?? []));
    return names.size > 0 ? `The same goes for ${list([...names])}.` : null;
  }
  const episodes = [chain.signal, ...chain.alike].sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const times = episodes.flatMap(({ start, end }) =>
    start === null ? [] : `${moment(start)}${end !== null && end > start ? ` for ${roughly(end - start)}` : ""}`,
  );
  return times.length > 0 ? `This happened at ${list(times)}.` : null;
}

function howItEnded({
  details: { lastWords, lastLine, priorError, container, exitCode, restarts, sandboxError },
}: Signal): string | null {
  if (sandboxError && !lastWords) return `Its sandbox fails with "${shortened(sandboxError, LONGEST_QUOTE)}".`;
  const subject = container ? `Container ${container}` : "It";
  const after = Number(restarts) > 0 ? ` after ${countOf(Number(restarts), "restart")}` : "";
  const exit = exitCode ? `${subject} exited with code ${exitCode}${after}. ` : "";
  const quoted = `"${shortened(lastWords ?? lastLine ?? "", LONGEST_QUOTE)}".`;
  const prior = priorError ? ` The error before that is "${shortened(priorError, LONGEST_QUOTE)}".` : "";
  if (lastWords) return `${exit}Its last fatal message is ${quoted}${prior}`;
  return lastLine ? `${exit}It marked no line as an error; its last is ${quoted}` : exit.trim() || null;
}

export function endOfEvidence(root: Signal, cluster: Cluster): string | null {
  const { node, rule } = root;
  if (rule.evidenceEnds === undefined || root.error?.kind?.nature === "answer") return null;
  const hasJournal = node === null || cluster.hasJournal(node, null);
  const missing = hasJournal ? "" : ` The archive holds no journal of ${node}.`;
  return `The evidence ends here: ${typeof rule.evidenceEnds === "string" ? rule.evidenceEnds : rule.evidenceEnds(root, cluster)}${missing}`;
}
