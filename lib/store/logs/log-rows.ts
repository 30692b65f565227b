import type { LogSource } from "../../model/logs";
import { type ArchiveIndex, amongIds } from "../archive-index";

export interface LineRef {
  source: number;
  line: number;
}

/** The texts of chosen log lines, in the order asked for. Only the row groups that hold them are decompressed. */
export async function fetchTexts(
  index: ArchiveIndex,
  refs: readonly LineRef[],
  signal?: AbortSignal,
): Promise<string[]> {
  if (refs.length === 0) return [];
  const ids = [...new Set(refs.map((ref) => ref.source))];
  const parts = new Set(ids.flatMap((id) => (index.sourceById.get(id) as LogSource).parts));
  // The sources and the lines narrow the scan, each alone. The keys then drop the pairs that were not asked for.
  const keys = refs.map(({ source, line }) => (source + line * LINE_STRIDE) % KEY_RANGE);
  const lines = refs.map((ref) => ref.line);
  const rows = await index.database.all<LineRef & { text: string }>(
    `SELECT source, line, text FROM ${index.parts("logs", parts)}
     WHERE ${amongIds("source", ids)} AND ${amongIds("line", [...new Set(lines)])}
       AND ${amongIds(`((source + line::BIGINT * ${LINE_STRIDE}) % ${KEY_RANGE})`, keys)}`,
    {},
    signal,
  );
  const texts = new Map(rows.map((row) => [`${row.source}:${row.line}`, row.text]));
  return refs.map((ref) => texts.get(`${ref.source}:${ref.line}`) ?? "");
}

const LINE_STRIDE = 1_000_003;
const KEY_RANGE = 2 ** 48;
