import { Readable } from "node:stream";
import { QueryError } from "../../model/errors";
import { formatCount } from "../../model/format";
import { MOST_EXPORTED_LINES } from "../../model/logs";
import type { ArchiveIndex } from "../../store/archive-index";
import type { LogFilter } from "../../store/logs/filter";
import { wholeLines } from "../../store/logs/long-lines";
import { findPage } from "../../store/logs/page";
import { decodeCursor } from "../../store/logs/seek";

const BATCH_LINES = 20_000;

export function streamOf(pieces: AsyncIterable<string | Buffer>): ReadableStream {
  return Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream;
}

/** The matching lines in time order, as `grep -n` prints them. A bad or too wide filter is refused before the first. */
export async function logText(
  index: ArchiveIndex,
  filter: LogFilter,
  signal: AbortSignal,
): Promise<AsyncIterable<string>> {
  const first = await findPage(index, filter, { limit: BATCH_LINES }, signal);
  if (first.total > MOST_EXPORTED_LINES) {
    throw new QueryError(
      `${formatCount(first.total)} lines match, and at most ${formatCount(MOST_EXPORTED_LINES)} are saved at once. Narrow the time range or the filters.`,
    );
  }
  return (async function* pieces() {
    for (let page = first; ; ) {
      for await (const lines of wholeLines(index, page.rows, signal)) {
        yield lines.map(({ source, line, text }) => `${index.sourceById.get(source)?.path}:${line}:${text}\n`).join("");
      }
      if (!page.next) return;
      page = await findPage(index, filter, { limit: BATCH_LINES, seek: decodeCursor(page.next) }, signal);
    }
  })();
}
