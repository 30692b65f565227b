// A finding's cause as another cluster would show it too: without names, addresses or numbers.
import type { ChainLink, DetailedFinding } from "../../model/findings";
import { workloadName } from "./succession";

export interface Cause {
  /** Findings with different keys never share a cause. */
  key: string;
  /** The plain words that say what is wrong. Those that are also names in its chain start with NAME. */
  wording: string;
}

const NAME = "~";
const UNEXPLAINED = "?";
const PLATFORM_NAMESPACE = /^(?:openshift|kube)-/;
/** They say when and how often, or nothing. */
const FILLERS = new Set("a an the of on in to for at its it is was are were does did has had have and".split(" "));
/** Of the words in either wording, the share that both must have. An error in a program's own words needs more. */
const ALIKE = { explained: 0.5, unexplained: 0.7 };

function plainWords(text: string, { chain }: DetailedFinding): string {
  const names = chain.flatMap(({ object, node }) => [
    node,
    object?.name,
    object?.namespace,
    workloadName(object)?.split("/")[1],
  ]);
  const own = new Set(names.map((name) => name?.toLowerCase()));
  const words = text
    .toLowerCase()
    .replace(/\((?:reported |and )?[\d,]+ (?:times|more like it)\)|\\?["'`][^\s"'`]*["'`]|'s\b/g, " ")
    .split(/[\s,;=()[\]{}"\\]+/)
    .map((word) => word.replace(/[.:!?]+$/, ""))
    .filter((word) => /^\p{L}{2,}$/u.test(word) && !FILLERS.has(word));
  return [...new Set(words)].map((word) => (own.has(word) ? NAME + word : word)).join(" ");
}

/** The platform's own components have the same names everywhere. */
function componentOf({ object }: ChainLink): string {
  if (object?.kind === "ClusterOperator" || object?.kind === "Alert") return object.name;
  return object?.namespace && PLATFORM_NAMESPACE.test(object.namespace) ? object.namespace : "";
}

/** Null for what is no fault, and for a symptom that says nothing of its cause: those are alike by chance. */
export function causeOf(finding: DetailedFinding): Cause | null {
  const [root] = finding.chain;
  if (!root || finding.severity === "info") return null;
  const { signal, errorClass = "", object, label, summary } = root;
  if (finding.teamRules && signal.startsWith("team-")) return { key: signal, wording: "" };
  const [clause = "", ...message] = summary.split(": ");
  const ofWorkload = workloadName(object) !== null;
  const key = [signal, ofWorkload ? "" : object?.kind, errorClass].join("/");
  if (finding.evidenceEnds === null) return { key, wording: plainWords(`${label} ${clause}`, finding) };
  const [wording, component] = [plainWords(message.join(": "), finding), componentOf(root)];
  return ofWorkload && !wording ? null : { key: `${UNEXPLAINED}${key}/${component}`, wording };
}

export function isSameCause(a: Cause, b: Cause): boolean {
  if (a.key !== b.key) return false;
  const [ours, theirs] = [a.wording.split(" "), b.wording.split(" ")];
  // A word that is a name in one cluster counts in neither.
  const plain = (word: string): boolean => !word.startsWith(NAME) && ![...ours, ...theirs].includes(NAME + word);
  const either = new Set([...ours, ...theirs].filter(plain));
  const both = [...either].filter((word) => ours.includes(word) && theirs.includes(word));
  return both.length >= either.size * (a.key.startsWith(UNEXPLAINED) ? ALIKE.unexplained : ALIKE.explained);
}
