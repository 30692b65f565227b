import type { Fact, Health, Profile } from "../../analysis/profile/profile";
import { inWords, listed, withMessage } from "../../analysis/profile/wording";
import {
  type Both,
  type DetailedDifference,
  type DifferenceArea,
  mapBoth,
  NOT_COLLECTED,
  otherSide,
  type Relation,
  type Side,
  sideName,
} from "../../model/compare";
import type { Severity } from "../../model/contract";
import { countOf } from "../../model/format";
import { formatTimeOrNull } from "../../model/time";

export interface Pairing {
  profiles: Both<Profile>;
  relation: Relation;
}

/** What one side shows. */
export type Shown = Partial<Fact> & { value: string; findingId?: string };

export const UNSEEN: Shown = { value: NOT_COLLECTED };

/**
 * A difference before it is ranked. Scores run from 100, a critical finding on one side, through
 * 70 (something is broken), 60 (version and platform) and 40 (might matter) to 10 (what was not collected).
 */
export interface Row {
  area: DifferenceArea;
  /** Unique within the area; the subject if not given. */
  key?: string;
  subject: string;
  summary: string;
  sides: Both<Shown>;
  score: number;
  severity?: Severity;
  worse?: Side | null;
  /** The rows that it competes with for a place of its own. */
  family?: Family;
  members?: Row[];
  partOf?: string;
  seconds?: number;
}

/** Rows of one sort. The best `own` of them are listed singly, and the rest as one row. */
export interface Family {
  name: string;
  own: number;
  /** What its rows are about, in the plural. */
  noun: string;
  /** What a side has of it, for rows that say which side has something and not how well it is. */
  unit?: readonly [one: string, many: string];
}

export function onSides<Value>(side: Side, here: Value, there: Value): Both<Value> {
  return side === "a" ? { a: here, b: there } : { a: there, b: here };
}

/** The side with the greater amount; null if neither. */
export function greaterSide({ a, b }: Both<number>): Side | null {
  return a === b ? null : a > b ? "a" : "b";
}

export function severityRank(severity: Severity | null | undefined): number {
  return severity ? ["info", "warning", "critical"].indexOf(severity) + 1 : 0;
}

/** A row for something whose state differs, or none. `scores` gives its score by the worse side's severity. */
export function healthRow(
  { relation }: Pairing,
  subject: string,
  states: Both<Health>,
  scores: Record<Severity, number>,
): Row[] {
  if (states.a.value === states.b.value) return [];
  const worse = greaterSide(mapBoth(states, ({ severity }) => severityRank(severity)));
  const { severity, message } = states[worse ?? relation.later ?? "b"];
  if (!severity) return [];
  const otherwiseWell = worse !== null && severityRank(states[otherSide(worse)].severity) < 2;
  const words = mapBoth(states, (state) => inWords(state.value));
  let summary = `${subject} is ${words.a} in A, and ${words.b} in B`;
  if (worse && relation.later) {
    const [before, after] = [words[otherSide(relation.later)], words[relation.later]];
    const mended = severity === "info" ? "settled" : otherwiseWell ? "recovered" : "improved";
    const verb = worse !== relation.later ? mended : severity === "info" ? "changed" : "got worse";
    summary = `${subject} ${verb}, from ${before} to ${after}`;
    if (worse !== relation.later && message) summary += `. In ${sideName(worse)}`;
  } else if (worse && states[otherSide(worse)].severity === null) {
    summary = `${subject} is ${words[worse]} in ${sideName(worse)} only`;
  }
  // Broken on both sides says less about why they differ.
  const score = scores[severity] - (otherwiseWell ? 0 : 12);
  return [{ area: "health", subject, summary: withMessage(summary, message), sides: states, score, severity, worse }];
}

/** One row that stands for several. */
export function foldRows(subject: string, summary: string, members: Row[], key = subject): Row {
  const first = members[0] as Row;
  const values = mapBoth(first.sides, (shown, side): Shown => {
    const worseHere = members.filter(({ worse }) => worse === side).length;
    if (first.family?.unit && worseHere > 0) return { value: countOf(worseHere, ...first.family.unit) };
    if (members.every((member) => member.sides[side].value === shown.value)) return { ...shown, findingId: undefined };
    const ranked = members.some(({ worse }) => worse);
    return { value: ranked ? `${worseHere} of ${members.length} worse off` : "various" };
  });
  const worse = members.every((member) => member.worse === first.worse) ? first.worse : null;
  return {
    area: first.area,
    key,
    subject,
    summary,
    sides: values,
    score: first.score,
    severity: first.severity,
    worse,
    members,
  };
}

export function subjectsOf(rows: readonly Row[]): string {
  return listed(rows.map(({ subject }) => subject));
}

export function idOf(row: Row): string {
  return `${row.area}:${row.key ?? row.subject}`;
}

export function toDifference(row: Row): DetailedDifference {
  return {
    id: idOf(row),
    area: row.area,
    subject: row.subject,
    summary: row.summary,
    a: row.sides.a.value,
    b: row.sides.b.value,
    severity: row.severity ?? "info",
    worse: row.worse ?? null,
    sources: mapBoth(row.sides, ({ evidence = [], object = null, findingId = null, time }) => ({
      evidence,
      object,
      findingId,
      time: formatTimeOrNull(time),
    })),
    partOf: row.partOf ?? null,
    seconds: row.seconds ?? null,
    members: (row.members ?? []).map(toDifference),
  };
}
