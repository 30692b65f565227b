import { messageOf, QueryError } from "../../model/errors";
import { literalPattern } from "../../model/format";
import type { Database } from "../database";
import { SLOW_TO_STOP } from "../query-queue";

// A user's pattern only ever runs in DuckDB, whose RE2 takes linear time. Highlights are found there too.

export interface TextQuery {
  q?: string;
  exclude?: readonly string[];
  regex?: boolean;
}

export interface LineOptions {
  /** Longer lines are cut to this many characters, around their first match if they have one. */
  maxLength?: number;
  highlight?: boolean;
}

export interface Excerpt {
  text: string;
  length: number;
  offset: number;
  matches?: [number, number][];
}

// Stored lines never hold these: the table format reserves them.
const OPEN = "\x1d";
const CLOSE = "\x1e";
const BETWEEN = "\x1f";
/** Finding every match can take quadratic time, so only this much of a line is highlighted. */
const LONGEST_HIGHLIGHTED = 20_000;
const LEAD_IN = 80;

export function toPattern(words: string, regex: boolean | undefined): string {
  return regex ? words : literalPattern(words);
}

/** SQL that is true where `column` holds the words. `bind` gives the placeholder of a value. */
export function holdsSql(
  column: string,
  words: string,
  regex: boolean | undefined,
  bind: (value: string) => string,
): string {
  const matches = matchesSql(column, bind(toPattern(words, regex)), regex);
  // Digits and punctuation have no case, and a plain search for them is several times faster than a pattern.
  const [caseless] = regex ? [] : (words.match(/[!-@[-`{-~]{2,}/g) ?? []).sort((a, b) => b.length - a.length);
  return caseless ? `(contains(${column}, ${bind(caseless)}) AND ${matches})` : matches;
}

export function matchesSql(column: string, pattern: string, regex = false): string {
  return `${regex ? SLOW_TO_STOP : ""}regexp_matches(${column}, ${pattern}, 'i')`;
}

/** Refuses a bad pattern even when there are no lines to run it on. */
export async function checkPatterns(database: Database, query: TextQuery): Promise<void> {
  if (!query.regex) return;
  for (const pattern of [query.q, ...(query.exclude ?? [])]) {
    if (!pattern) continue;
    try {
      await database.all(`SELECT ${matchesSql("''", "$pattern")}`, { pattern });
    } catch (error) {
      const [kind, ...reason] = messageOf(error).split(": ");
      if (!kind?.includes("Invalid Input")) throw error;
      throw new QueryError(
        `"${pattern}" is not a valid regular expression (${reason.join(": ").split("\n")[0]}). ` +
          "Patterns use RE2 syntax, which has no look-around or back-references. Mend it, or search for it as a literal.",
      );
    }
  }
}

export async function excerptsOf(
  database: Database,
  texts: readonly string[],
  options: TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<Excerpt[]> {
  const pattern = options.q ? toPattern(options.q, options.regex) : null;
  const maxLength = options.maxLength ?? Number.POSITIVE_INFINITY;
  const long = texts.map((text) => (text.length > maxLength ? text : ""));
  const firstMatches = pattern && long.some(Boolean) ? await matchRanges(database, long, pattern, "i", signal) : [];
  const excerpts = texts.map((text, row): Excerpt => {
    const [start = 0, end = 0] = firstMatches[row]?.[0] ?? [];
    return cut(text, end > maxLength ? Math.max(0, start - leadIn(maxLength)) : 0, maxLength);
  });
  if (!pattern || !options.highlight || texts.length === 0) return excerpts;
  const shown = excerpts.map(({ text }) => cut(text, 0, LONGEST_HIGHLIGHTED).text);
  const ranges = await matchRanges(database, shown, pattern, "gi", signal);
  return excerpts.map((excerpt, row) => ({ ...excerpt, matches: ranges[row] ?? [] }));
}

function leadIn(maxLength: number): number {
  return Math.min(LEAD_IN, Math.floor(maxLength / 4));
}

/** SQL for the columns of an Excerpt of `text`, cut in the same way. Its length and offset are in UTF-16, as ours. */
export function windowSql(pattern: string | null, maxLength: number): string {
  const units = (text: string): string =>
    `if(strlen(${text}) = length(${text}), strlen(${text}), length(regexp_replace(${text}, '[\\x{10000}-\\x{10FFFF}]', '..', 'g')))`;
  const marked = `regexp_replace(text, ${pattern}, '${OPEN}\\0${CLOSE}', 'i')`;
  const beforeMatch = `if(strpos(marked, '${CLOSE}') - 2 > ${maxLength}, greatest(0, strpos(marked, '${OPEN}') - 1 - ${leadIn(maxLength)}), 0)`;
  // By way of lists, so that the pattern is not run again for each use.
  const skipped = pattern ? `list_transform([${marked}], lambda marked: ${beforeMatch})` : "[0]";
  const window = `{text: substr(text, skipped + 1, ${maxLength}), length: ${units("text")}, "offset": ${units("left(text, skipped)")}}`;
  return `unnest(list_transform(${skipped}, lambda skipped: ${window})[1])`;
}

function cut(text: string, from: number, maxLength: number): Excerpt {
  const splitsPair = (position: number): boolean => (text.charCodeAt(position) & 0xfc00) === 0xdc00;
  const offset = splitsPair(from) ? from + 1 : from;
  const end = Math.min(text.length, offset + maxLength);
  return { text: text.slice(offset, splitsPair(end) ? end - 1 : end), length: text.length, offset };
}

async function matchRanges(
  database: Database,
  texts: readonly string[],
  pattern: string,
  flags: "i" | "gi",
  signal?: AbortSignal,
): Promise<[number, number][][]> {
  const rows = await database.all<{ marked: string }>(
    `SELECT regexp_replace(unnest(string_split($texts, $between)), $pattern, $marks, '${flags}') AS marked`,
    { texts: texts.join(BETWEEN), between: BETWEEN, pattern, marks: `${OPEN}\\0${CLOSE}` },
    signal,
  );
  return rows.map(({ marked }) => {
    const ranges: [number, number][] = [];
    let marks = 0;
    for (let open = marked.indexOf(OPEN); open >= 0; open = marked.indexOf(OPEN, open + 1)) {
      const close = marked.indexOf(CLOSE, open);
      if (close > open + 1) ranges.push([open - marks, close - marks - 1]);
      marks += 2;
    }
    return ranges;
  });
}
