// A finding's cause as another cluster would show it too: without names, addresses or numbers.
import type { ChainLink, DetailedFinding } from "../../model/findings";
import { workloadName } from "./succession";

export interface Cause {
  /** Findings with different keys never share a cause. */
  key: string;
  /** The plain words of the root's message, where the key alone does not name the cause. */
  wording: string;
}

const PLATFORM_NAMESPACE = /^(?:openshift|kube)-/;
/** Of the words in either message, the share that both must have. */
const ALIKE = 0.7;

function plainWords(text: string, { chain }: DetailedFinding): string[] {
  const names = chain.flatMap(({ object, node }) => [node, object?.name, ...(workloadName(object)?.split("/") ?? [])]);
  const own = new Set(names.map((name) => name?.toLowerCase()));
  const words = text
    .toLowerCase()
    .replace(/\\?["'`][^\s"'`]*["'`]/g, " ")
    .split(/[\s,;=()[\]{}"\\]+/)
    .map((word) => word.replace(/[.:!?]+$/, ""));
  return [...new Set(words.filter((word) => /^\p{L}{2,}$/u.test(word) && !own.has(word)))];
}

/** The platform's own components have the same names everywhere. */
function componentOf({ object, node }: ChainLink): string {
  if (object?.kind === "ClusterOperator") return object.name;
  const platform = object?.namespace && PLATFORM_NAMESPACE.test(object.namespace);
  return platform && node ? (object.namespace as string) : "";
}

/** Null for what is no fault, and for a symptom that says nothing of its cause: those are alike by chance. */
export function causeOf(finding: DetailedFinding): Cause | null {
  const [root] = finding.chain;
  if (!root || finding.severity === "info") return null;
  const kind = [root.signal, plainWords(root.label, finding).join(" ")];
  if (finding.evidenceEnds === null) return { key: kind.join("/"), wording: "" };
  const colon = root.summary.indexOf(": ");
  const wording = colon < 0 ? "" : plainWords(root.summary.slice(colon + 2), finding).join(" ");
  const component = componentOf(root);
  const ofWorkload = workloadName(root.object) !== null;
  return ofWorkload && !wording && !component ? null : { key: [...kind, component].join("/"), wording };
}

export function isSameCause(a: Cause, b: Cause): boolean {
  if (a.key !== b.key) return false;
  const [ours, theirs] = [a.wording.split(" "), new Set(b.wording.split(" "))];
  const shared = ours.filter((word) => theirs.has(word)).length;
  return shared >= ALIKE * (ours.length + theirs.size - shared);
}
