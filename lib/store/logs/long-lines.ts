import type { ArchiveIndex } from "../archive-index";
import { fetchTexts, type LineRef, selectLines } from "./log-rows";
import { type Excerpt, excerptsOf, type LineOptions, type TextQuery, toPattern, windowSql } from "./text-match";

// A line may have megabytes, and a page thousands of lines. So a query for a page brings the text of short lines alone.

const SHORT_BYTES = 4096;
/** The text that one page holds at most: enough for the longest line that ingest keeps. */
export const PAGE_CHARACTERS = 32 << 20;
/** How much is fetched at once of text that is wanted whole. */
export const BATCH_BYTES = 8 << 20;

export interface SizedLine extends LineRef {
  bytes: number;
  /** Null for a long line. */
  text: string | null;
}

export const SHORT_TEXT = `if(strlen(text) <= ${SHORT_BYTES}, text, NULL)`;
/** The columns that make a log row a SizedLine. */
export const SIZED_SQL = `strlen(text) AS bytes, ${SHORT_TEXT} AS text`;

/** The greatest length to which the longest of these lines must be cut to fit a page. */
function fittingLength(lines: readonly SizedLine[]): number {
  const sizes = lines.map(({ bytes }) => bytes).sort((a, b) => a - b);
  let room = PAGE_CHARACTERS;
  for (const [position, size] of sizes.entries()) {
    const share = Math.floor(room / (sizes.length - position));
    if (size > share) return share;
    room -= size;
  }
  return PAGE_CHARACTERS;
}

/** What is shown of each line. Long ones are cut in the database. */
export async function excerptsOfLines(
  index: ArchiveIndex,
  lines: readonly SizedLine[],
  options: TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<Excerpt[]> {
  const maxLength = Math.min(options.maxLength ?? PAGE_CHARACTERS, fittingLength(lines));
  const long = lines.filter(({ text }) => text === null);
  const columns = windowSql(options.q ? "$pattern" : null, maxLength);
  const parameters = { pattern: toPattern(options.q ?? "", options.regex) };
  const found: (Excerpt | undefined)[] = [];
  // DuckDB copies a text for each function that it passes, and holds all of a query's copies at once.
  for (const batch of inBatches(long))
    found.push(...(await selectLines<Excerpt>(index, batch, columns, parameters, signal)));
  const windows = new Map(long.map((line, position) => [line, found[position]]));
  const texts = lines.map((line) => line.text ?? windows.get(line)?.text ?? "");
  const excerpts = await excerptsOf(index.database, texts, { ...options, maxLength }, signal);
  return excerpts.map((excerpt, position) => {
    const window = windows.get(lines[position] as SizedLine);
    return window ? { ...excerpt, length: window.length, offset: window.offset + excerpt.offset } : excerpt;
  });
}

/** The lines whole, a few megabytes at a time. */
export async function* wholeLines<Line extends SizedLine>(
  index: ArchiveIndex,
  lines: readonly Line[],
  signal?: AbortSignal,
): AsyncGenerator<(Line & { text: string })[]> {
  for (const batch of inBatches(lines)) {
    const long = batch.filter(({ text }) => text === null);
    const texts = (await fetchTexts(index, long, signal)).values();
    yield batch.map((line) => ({ ...line, text: line.text ?? texts.next().value ?? "" }));
  }
}

export function* inBatches<Item extends { bytes: number }>(items: readonly Item[]): Generator<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    if (batch.length > 0 && bytes + item.bytes > BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(item);
    bytes += item.bytes;
  }
  if (batch.length > 0) yield batch;
}
