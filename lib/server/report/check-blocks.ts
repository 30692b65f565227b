import type { Check } from "../../model/api/checks";
import { CHECK_AREAS, CHECK_STATUSES } from "../../model/check-areas";
import type { ArchiveIndex } from "../../store/archive-index";
import type { Block } from "./document";

/** Every check, the worst first, and a line of evidence for each that did not pass. An older index has none. */
export async function checkBlocks(index: ArchiveIndex): Promise<Block[]> {
  if (!index.has("checks.json")) return [];
  const all = await index.json<Check[]>("checks");
  const checks = Object.keys(CHECK_STATUSES).flatMap((status) => all.filter((check) => check.status === status));
  const nameOf = ({ area, title }: Check): string => `${CHECK_AREAS[area]}: ${title}`;
  const rows = checks.map((check) => [nameOf(check), CHECK_STATUSES[check.status], check.summary]);
  const cited = checks.flatMap((check): Block[] => {
    const [evidence] = check.items.length > 0 ? check.evidence : [];
    return evidence
      ? [
          { type: "heading", level: 4, text: nameOf(check) },
          { type: "evidence", evidence },
        ]
      : [];
  });
  return [{ type: "table", headers: ["Check", "Outcome", "Summary"], rows }, ...cited];
}
