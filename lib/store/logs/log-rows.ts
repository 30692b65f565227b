import type { LogSource } from "../../model/logs";
import { type ArchiveIndex, amongIds } from "../archive-index";
import type { Parameters } from "../database";

export interface LineRef {
  source: number;
  line: number;
}

/** The texts of chosen log lines, or their first characters, in the order asked for. */
export async function fetchTexts(
  index: ArchiveIndex,
  refs: readonly LineRef[],
  signal?: AbortSignal,
  most?: number,
): Promise<string[]> {
  const rows = await selectLines<{ text: string }>(
    index,
    refs,
    most ? `left(text, ${most}) AS text` : "text",
    {},
    signal,
  );
  return rows.map((row) => row?.text ?? "");
}

/** Columns of chosen log lines, in the order asked for. Only the row groups that hold them are decompressed. */
export async function selectLines<Row>(
  index: ArchiveIndex,
  refs: readonly LineRef[],
  columns: string,
  parameters: Parameters,
  signal?: AbortSignal,
): Promise<(Row | undefined)[]> {
  if (refs.length === 0) return [];
  const ids = [...new Set(refs.map((ref) => ref.source))];
  const parts = new Set(ids.flatMap((id) => (index.sourceById.get(id) as LogSource).parts));
  // The sources and the lines narrow the scan, each alone. The keys then drop the pairs that were not asked for.
  const keys = refs.map(({ source, line }) => (source + line * LINE_STRIDE) % KEY_RANGE);
  const lines = refs.map((ref) => ref.line);
  const rows = await index.database.all<LineRef & Row>(
    `SELECT source, line, ${columns} FROM ${index.parts("logs", parts)}
     WHERE ${amongIds("source", ids)} AND ${amongIds("line", [...new Set(lines)])}
       AND ${amongIds(`((source + line::BIGINT * ${LINE_STRIDE}) % ${KEY_RANGE})`, keys)}`,
    parameters,
    signal,
  );
  const found = new Map(rows.map((row) => [`${row.source}:${row.line}`, row]));
  return refs.map((ref) => found.get(`${ref.source}:${ref.line}`));
}

const LINE_STRIDE = 1_000_003;
const KEY_RANGE = 2 ** 48;
/** Enough of a line to tell what it says. */
export const SAMPLE_CHARACTERS = 8000;
