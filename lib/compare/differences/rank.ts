import { byText, groupBy } from "../../model/collections";
import { type Both, SIDES } from "../../model/compare";
import type { DetailedFinding } from "../../model/findings";
import { refKey } from "../../model/resources";
import { isPressing } from "./findings";
import { foldRows, idOf, type Row, subjectsOf } from "./row";

/** For a row about an object in the chain of a finding that only one side has. */
const CHAIN_BONUS = 14;
/** Each further row of a family tells less than the one before, and lets other areas in. */
const REPEAT_PENALTY = 1.5;
const FOLD_PENALTY = 4;

export function rankRows(rows: readonly Row[], findings: Both<readonly DetailedFinding[]>): Row[] {
  const boosted = withChainBonus(rows, findings).sort(byScore);
  const families = groupBy(boosted, ({ family }) => family?.name ?? "");
  return [...families.values()].flatMap(thinned).sort(byScore);
}

function byScore(a: Row, b: Row): number {
  const last = (row: Row): number => Number(row.area === "coverage");
  return last(a) - last(b) || b.score - a.score || byText(idOf(a), idOf(b));
}

function withChainBonus(rows: readonly Row[], findings: Both<readonly DetailedFinding[]>): Row[] {
  const titles = new Map<string, string>();
  for (const side of SIDES) {
    const oneSided = new Set(rows.flatMap(({ worse, sides }) => (worse === side ? (sides[side].findingId ?? []) : [])));
    // Reversed, so that the most important finding has the last word.
    for (const finding of findings[side].filter((entry) => oneSided.has(entry.id) && isPressing(entry)).reverse()) {
      for (const { object } of finding.chain) if (object) titles.set(`${side}/${refKey(object)}`, finding.title);
    }
  }
  return rows.map((row) => {
    // An event's object is only that of its latest occurrence.
    const object = row.worse && row.area !== "findings" && row.area !== "events" ? row.sides[row.worse].object : null;
    const partOf = object ? titles.get(`${row.worse}/${refKey(object)}`) : undefined;
    return partOf === undefined ? row : { ...row, partOf, score: row.score + CHAIN_BONUS };
  });
}

function thinned(rows: Row[]): Row[] {
  const family = rows[0]?.family;
  if (!family) return rows;
  const spaced = rows.map((row, position) => ({
    ...row,
    score: row.score - REPEAT_PENALTY * Math.min(position, family.own),
  }));
  if (spaced.length <= family.own + 1) return spaced;
  const rest = spaced.slice(family.own);
  const folded = foldRows(`${rest.length} more ${family.noun}`, `${subjectsOf(rest)}.`, rest, `more-${family.name}`);
  return [...spaced.slice(0, family.own), { ...folded, score: folded.score - FOLD_PENALTY }];
}
