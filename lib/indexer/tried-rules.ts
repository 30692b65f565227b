// Most of a team's rules see nothing in a given archive. An index notes which did, so that a change to the others
// costs it no new findings.
import { createHash } from "node:crypto";
import { Cluster } from "../analysis/diagnosis/signals/cluster";
import { maySeeAny } from "../analysis/rules/custom/compile";
import type { ReadRule } from "../analysis/rules/custom/read-rules";
import type { ArchiveIndex } from "../store/archive-index";
import { openSnapshot } from "../store/snapshot/open";

/** Written only where there are such rules. */
export const TRIED_RULES = "tried-rules";

/** In the rules' order. */
export type TriedRules = { digest: string; sighted: boolean }[];

export function digestOf({ text }: ReadRule): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** What an analysis with these rules would note, if it is sure to give the findings that the index has; else null. */
export async function triedIfUnchanged(index: ArchiveIndex, rules: readonly ReadRule[]): Promise<TriedRules | null> {
  const hadRules = index.manifest.analysis?.ownRules !== "";
  if (hadRules && !index.has(`${TRIED_RULES}.json`)) return null;
  const before = hadRules ? await index.json<TriedRules>(TRIED_RULES) : [];
  const known = new Map(before.map(({ digest, sighted }) => [digest, sighted]));
  const after = rules.map(digestOf).map((digest) => ({ digest, sighted: known.get(digest) ?? false }));
  const seeing = (tried: TriedRules): string => tried.flatMap(({ digest, sighted }) => (sighted ? digest : [])).join();
  if (seeing(before) !== seeing(after)) return null;
  const untried = rules.filter((rule) => !known.has(digestOf(rule))).map(({ rule }) => rule);
  return (await maySeeAny(untried, index, async () => new Cluster(await openSnapshot(index)))) ? null : after;
}
