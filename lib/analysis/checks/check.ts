import type { Check } from "../../model/api/checks";
import type { Evidence } from "../../model/contract";
import { countOf } from "../../model/format";
import type { JsonPath } from "../../model/json";
import { type Resource, refOf } from "../../model/resources";
import { evidenceAt } from "../../parse/locate";
import { brief } from "../profile/wording";

export type Outcome = Omit<Check, "area">;

/** An area's checks, and what its page shows. */
export interface Examined<Page> {
  checks: Outcome[];
  page: Page;
}

/** One thing that keeps a check from passing. Failed is wrong now; a warning is a risk. */
export type Flaw = Check["items"][number] & { status: "failed" | "warning" };

const MOST_ITEMS = 200;
const MOST_EVIDENCE = 10;
const LONGEST_NOTE = 600;

export function groupedRef(resource: Resource): NonNullable<Flaw["object"]> {
  return { group: resource.group, ...refOf(resource) };
}

export function flawAt(status: Flaw["status"], resource: Resource, field: JsonPath, note: string): Flaw {
  return { status, object: groupedRef(resource), note, evidence: evidenceAt(resource.origin, field) };
}

interface Subject {
  id: string;
  title: string;
  /** What the archive lacks, if the check cannot pass without it. */
  lacking: string | false;
  flaws: readonly Flaw[];
  /** The summary when there is no flaw, and what shows it. */
  passed: string;
  evidence?: readonly (Evidence | null | undefined)[];
}

export function check({ id, title, lacking, flaws, passed, evidence = [] }: Subject): Outcome {
  const ranked = flaws.toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed"));
  const cited = (list: Subject["evidence"] = []): Evidence[] =>
    list.flatMap((one) => one ?? []).slice(0, MOST_EVIDENCE);
  const [worst] = ranked;
  if (!worst && lacking)
    return { id, title, status: "unknown", summary: `The archive has no ${lacking}.`, evidence: [], items: [] };
  if (!worst) return { id, title, status: "passed", summary: passed, evidence: cited(evidence), items: [] };
  const { object } = worst;
  const subject = object ? `${object.kind} ${object.namespace ? `${object.namespace}/` : ""}${object.name}: ` : "";
  const rest = ranked.length > 1 ? ` And ${countOf(ranked.length - 1, "other")}.` : "";
  return {
    id,
    title,
    status: worst.status,
    summary: `${subject}${brief(worst.note).replace(/(?<![.!?…])$/, ".")}${rest}`,
    evidence: cited(ranked.map(({ evidence }) => evidence)),
    items: ranked
      .slice(0, MOST_ITEMS)
      .map(({ object, note, evidence }) => ({ object, note: brief(note, LONGEST_NOTE), evidence })),
  };
}

export function percent(share: number): string {
  return share > 0 && share < 0.01 ? "under 1%" : `${Math.round(share * 100)}%`;
}
