import { createReadStream } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Pack, pack } from "tar-stream";
import type { ArchiveIndex } from "../../store/archive-index";
import { randomId } from "../ids";
import { errorCode } from "../log";
import type { Stores } from "../stores";
import { objectPieces } from "./objects";
import { type Piece, Places } from "./places";
import type { Scope } from "./scope";
import { textPieces } from "./texts";

const ROOT = "must-gather.extract/gatherline";
const MOST_HELD = 8 << 20;

/** A .tar.gz in must-gather's layout. It is made from the index, so it holds nothing that is not masked. */
export function extractOf(index: ArchiveIndex, scope: Scope, { workDir, log }: Stores): ReadableStream {
  const [tar, gzip] = [pack(), createGzip({ level: 3 })];
  const spool = join(workDir, `extract-${randomId()}`);
  // A failure cuts the download short, and a reader who leaves ends the writing.
  Promise.all([pipeline(tar, gzip), writeEntries(tar, piecesOf(index, scope), spool)]).catch((error: Error) => {
    if (!/PREMATURE_CLOSE|ABORT|DESTROYED/.test(errorCode(error) ?? "")) log.error({ error }, "extract failed");
    tar.destroy();
    gzip.destroy(error);
  });
  return Readable.toWeb(gzip) as ReadableStream;
}

async function* piecesOf(index: ArchiveIndex, scope: Scope): AsyncGenerator<Piece> {
  const places = new Places(index.manifest);
  const { collectionStartedAt, collectedAt } = index.manifest;
  if (collectedAt) {
    const inGoForm = (time: string): string => `${time.replace("T", " ").replace("Z", "")} +0000 UTC\n`;
    yield {
      path: places.claim("timestamp"),
      text: inGoForm(collectionStartedAt ?? collectedAt) + inGoForm(collectedAt),
    };
  }
  for (const pieces of [objectPieces, textPieces]) yield* pieces(index, scope, places);
}

/** A tar entry starts with its size, so a large file waits in `spool` until it is whole. */
async function writeEntries(tar: Pack, pieces: AsyncIterable<Piece>, spool: string): Promise<void> {
  let file: { path: string; held: Buffer[]; size: number; spooled: number } | undefined;
  async function finish(): Promise<void> {
    if (!file) return;
    const { path, held, size, spooled } = file;
    async function* content(): AsyncGenerator<Buffer> {
      if (spooled > 0) yield* createReadStream(spool);
      yield* held;
    }
    await pipeline(content, tar.entry({ name: `${ROOT}/${path}`, size }));
    if (spooled > 0) await rm(spool);
  }
  try {
    for await (const { path, text } of pieces) {
      if (tar.destroyed) return;
      if (file?.path !== path) {
        await finish();
        file = { path, held: [], size: 0, spooled: 0 };
      }
      const bytes = Buffer.from(text);
      if (bytes.length > 0) file.held.push(bytes);
      file.size += bytes.length;
      if (file.size - file.spooled < MOST_HELD) continue;
      await appendFile(spool, Buffer.concat(file.held.splice(0)));
      file.spooled = file.size;
    }
    await finish();
    tar.finalize();
  } finally {
    await rm(spool, { force: true });
  }
}
