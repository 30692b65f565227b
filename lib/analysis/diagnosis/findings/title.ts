import type { Confidence } from "../../../model/contract";
import { countOf } from "../../../model/format";
import type { Cluster } from "../signals/cluster";
import { LAYERS, type Signal } from "../signals/signal";
import { capitalised, listed, roughly, shortened, who } from "../signals/wording";
import { describeChain } from "./chain-links";
import { type Chain, gravest, isSerious, members, weakestLink } from "./chains";
import type { Story } from "./fold";
import { errorInWords, tellsError } from "./root";

const BECAUSE: Record<Confidence, string> = { high: " because", medium: " because", low: ", possibly because" };
const MOST_NAMED = 3;
/** What an exit code says of a program that left no error. */
const EXITS: Record<string, string> = {
  0: "its command ends with exit code 0, instead of staying up",
  126: "its command cannot be run (exit code 126)",
  127: "its command is not found (exit code 127)",
  132: "it uses an instruction that the processor lacks (exit code 132)",
  139: "it dies of a segmentation fault (exit code 139)",
};
/** Go's prefix to a failed request, which adds little once the host has been named. */
const REQUEST = /\b(?:Get|Post|Put|Patch|Head|Delete) "https?:[^"]+": /;

/** One sentence that could be pasted into a case: what is broken, and why. */
export function titleOf({ chain, others }: Story, path: readonly Chain[], cluster: Cluster): string {
  const root = chain.signal;
  const effect = path.length > 1 ? effectOf(chain, path, cluster) : (root.details.victim ?? null);
  const pivots = path
    .slice(1, -1)
    .filter(({ signal }) => signal.rule.pivotal)
    .map(({ signal }) => `${signal.rule.describe(signal, cluster)}, as `);
  const cause = `${pivots.join("")}${describeChain(chain, cluster)}${reasonOf(root, effect === null)}`;
  const worst = gravest(path);
  const young =
    worst.young && worst.start !== null ? `; it has been so for only ${roughly(cluster.age(worst.start))}` : "";
  const more =
    others.length > 0
      ? `; ${countOf(others.length, "other case")} of this kind ${others.length > 1 ? "are" : "is"} included`
      : "";
  const subject = `${who(root)} `;
  const isRepeat = effect?.startsWith(subject) && cause.startsWith(subject);
  const why = isRepeat ? `it ${cause.slice(subject.length)}` : cause;
  const title = `${effect === null ? "" : `${effect}${BECAUSE[weakestLink(path)]} `}${why}${young}${more}`;
  // Workloads keep the spelling of their names.
  const names = [...workloadsOf(chain, cluster), ...(root.tags.has("flaw") && root.object ? [root.object.name] : [])];
  return names.includes(title.split(/[ ,]/)[0] ?? "") ? title : capitalised(title);
}

function reasonOf(root: Signal, standsAlone: boolean): string {
  const { error, details, change } = root;
  if (!tellsError(root)) return "";
  const changed = change && error?.kind?.nature !== "answer" ? `, since ${change.what}` : "";
  const words = errorInWords(root);
  if (words && error) {
    const quote = error.clause.replace(words.includes(error.fields.host ?? "\n") ? REQUEST : "", "");
    const isSaid = error.kind?.complete || words.includes(quote);
    return `${standsAlone ? " because" : ":"} ${words}${isSaid ? "" : ` (${quote})`}${changed}`;
  }
  const said = error?.clause ?? details.priorError ?? details.lastWords ?? details.sandboxError;
  if (said) return `: ${shortened(said, 220)}${changed}`;
  const exit = EXITS[details.exitCode ?? ""];
  return `${exit ? `: ${exit}` : ""}${details.lastLine ? `; its last line is "${shortened(details.lastLine, 130)}"` : ""}${changed}`;
}

/** The workloads that suffer, those nearest to the cause first. */
function workloadsOf(chain: Chain, cluster: Cluster): string[] {
  const harmed = members(chain)
    .slice(1)
    .map(({ signal }) => signal)
    .filter(
      (signal) =>
        (isSerious(signal) || signal.young) && (signal.object?.kind === "Pod" || signal.tags.has("workload-failure")),
    );
  return [...new Set(harmed.flatMap(({ object, node }) => (object ? cluster.workload(object, node).name : [])))];
}

function effectOf(chain: Chain, path: readonly Chain[], cluster: Cluster): string | null {
  // That ClusterVersion is failing, outside an install or upgrade, says less than which operator is.
  const last = gravest(path);
  const worst =
    last.rule.layer === "cluster" && last.impact === "fault" && path.length > 2 ? gravest(path.slice(0, -1)) : last;
  const all = [...new Set(members(chain).map(({ signal }) => signal))].slice(1);
  // Many pods left in Error are what a reader asks about, even if an operator was degraded in passing.
  const left = worst.ongoing ? [] : all.filter(({ lingers }) => lingers);
  const nouns = new Set(left.map(({ rule }) => rule.noun ?? "pod"));
  if (left.length > 1) return `${countOf(left.length, nouns.size === 1 ? [...nouns].join() : "pod")} failed`;
  const ofWorkloads =
    worst.ongoing &&
    LAYERS.indexOf(worst.rule.layer) <= LAYERS.indexOf("workload") &&
    (worst.object?.kind === "Pod" || worst.tags.has("workload-failure"));
  const names = ofWorkloads ? workloadsOf(chain, cluster) : [];
  if (names.length > 1) {
    const down = all
      .filter(({ tags, details }) => tags.has("workload-failure") && !details.short)
      .map(({ object }) => object?.name);
    return `${listed(names, MOST_NAMED)} are ${names.every((name) => down.includes(name)) ? "down" : "failing"}`;
  }
  // "Deployment x is unavailable because its pod …" is plain enough, but what the pod cannot do says more.
  const nearest = path
    .slice(1)
    .findLast(({ signal }) => signal.tags.has("pod-failure") && !signal.tags.has("witness"))?.signal;
  const shown = ofWorkloads && chain.signal.object?.kind !== "Pod" && nearest ? nearest : worst;
  const alike = all.filter(({ rule, ongoing }) => rule === shown.rule && ongoing === shown.ongoing).length - 1;
  return `${shown.rule.describe(shown, cluster)}${alike > 0 ? ` (and ${alike} more like it)` : ""}`;
}
