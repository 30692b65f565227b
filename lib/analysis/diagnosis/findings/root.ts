// What can be said of a chain's first link.
import type { Confidence } from "../../../model/contract";
import type { Change } from "../../changes";
import type { Signal } from "../signals/signal";
import { moment } from "../signals/wording";

/** Whether its rule says only that something failed, and leaves the reason to its error. */
export function tellsError({ rule, error, details, tags }: Signal): boolean {
  if (rule.quotesError) return true;
  const isGeneral =
    ["reports-cause", "pod-failure", "probe-failing"].some((tag) => tags.has(tag)) || details.lastWords !== undefined;
  return rule.evidenceEnds !== undefined && (isGeneral || Boolean(error?.kind));
}

export function errorInWords({ error, details }: Signal): string | null {
  return error?.kind ? `${error.kind.says(error.fields)}${details.setting ? ` (${details.setting})` : ""}` : null;
}

export function changeInWords({ what, who, time }: Change): string {
  return `${what}${who ? `, by ${who}` : ""}${time === null ? "" : `${who ? "" : ","} at ${moment(time)}`}`;
}

/** How near it comes to a cause: 0 for a mere symptom, 1 for an error that may be one, and most for a broken edge. */
export function depthOf(root: Signal): number {
  const nature = root.error?.kind?.nature;
  // Of the broken edges that harm nothing, one that is known to be new is the one to look at.
  if (root.tags.has("flaw")) return root.impact !== "notice" ? 4 : root.start === null ? 2.5 : 3;
  if (root.rule.evidenceEnds === undefined || root.tags.has("node-failure")) return 2;
  // Programs log errors all day, and most do no harm.
  if (root.tags.has("lasting-error")) return Number(nature === "answer");
  return nature === "answer" || nature === "lasting" || root.change ? 2 : Number(root.error !== undefined);
}

export function certaintyOf(root: Signal): Confidence {
  if (root.certainty) return root.certainty;
  if (root.rule.evidenceEnds === undefined)
    return root.young || root.error?.kind?.id === "name-server-silent" ? "medium" : "high";
  // A program's last error need not be what ended it, but a status is written to say why.
  const stated = !root.details.lastWords && !root.tags.has("witness") && root.channel !== "log";
  if (stated && root.error?.kind?.nature === "answer") return "high";
  return root.error || root.message || root.change ? "medium" : "low";
}
