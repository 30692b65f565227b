import { stat } from "node:fs/promises";
import { InputError, messageOf } from "../model/errors";
import type { Limits } from "../model/limits";
import type { Entry, IngestProblem, UploadPart } from "../model/upload";
import { Budget } from "./budget";
import { asBuffer, type Chunks } from "./byte-stream";
import { folderMembers, readFileChunks, Spool } from "./disk";
import { isDesktopLitter, joinPath } from "./entry-paths";
import { refuseEmpty } from "./refusals";
import { type Item, Unpacker } from "./unpacker";

export interface ReadOptions {
  limits: Limits;
  /** For zip files that are not whole on disk, and hard links' targets. Nothing is left in it. */
  scratchDir: string;
  signal?: AbortSignal;
  onProblem(problem: IngestProblem): void;
  /** The total read so far, of all parts. */
  onRead(uploadBytes: number): void;
}

/** Stops waiting for an upload that is still arriving as soon as the signal says so. */
async function* untilAborted(source: AsyncIterable<Uint8Array>, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const iterator = source[Symbol.asyncIterator]();
  let abort = (): void => undefined;
  const onAbort = (): void => abort();
  signal?.addEventListener("abort", onAbort);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const next = await new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
        abort = (): void => reject(signal?.reason);
        iterator.next().then(resolve, reject);
      });
      if (next.done) return;
      yield asBuffer(next.value);
    }
  } finally {
    signal?.removeEventListener("abort", onAbort);
    // Not awaited: a source that is waiting for bytes only closes once they come.
    iterator.return?.().catch(() => undefined);
  }
}

class UploadReader {
  readonly spool: Spool;
  readonly unpacker: Unpacker;
  private readonly budget: Budget;
  private read = 0;

  constructor(private readonly options: ReadOptions) {
    this.budget = new Budget(options.limits, options.signal);
    this.spool = new Spool(options.scratchDir, this.budget);
    this.unpacker = new Unpacker(this.budget, this.spool, (problem) => options.onProblem(problem));
  }

  async *readPart(part: UploadPart, alone: boolean): AsyncGenerator<Entry> {
    const path = joinPath("", part.name);
    if (isDesktopLitter(path) && !alone) return;
    const place = { path, alone, atTop: part.atTop ?? alone };
    if ("open" in part) {
      yield* this.readFile({ ...place, size: null, reopen: () => untilAborted(part.open(), this.options.signal) });
      return;
    }
    const stats = await stat(part.file).catch((error: unknown) => {
      throw new InputError("not_an_archive", `${part.name} cannot be read: ${describeFailure(error)}.`);
    });
    if (!stats.isDirectory() && !stats.isFile()) {
      throw new InputError(
        "not_an_archive",
        `${part.name} is a pipe or a device. Save its content to a file, and send that.`,
      );
    }
    if (stats.isDirectory()) yield* this.readFolder(path, part.file);
    else yield* this.readFile({ ...place, size: stats.size, file: part.file, reopen: () => readFileChunks(part.file) });
  }

  private async *readFolder(prefix: string, folder: string): AsyncGenerator<Entry> {
    for await (const member of folderMembers(folder)) {
      const path = joinPath(prefix, member.name);
      if (isDesktopLitter(path)) continue;
      try {
        if ("error" in member) throw member.error;
        yield* this.readFile({ path, size: member.size, file: member.file, reopen: () => readFileChunks(member.file) });
      } catch (error) {
        if (!("error" in member || (error instanceof Error && "path" in error && error.path === member.file)))
          throw error;
        this.unpacker.skip(path, `It cannot be read: ${describeFailure(error)}.`);
      }
    }
  }

  private async *readFile(item: Omit<Item, "content" | "depth">): AsyncGenerator<Entry> {
    const before = this.read;
    const reach = (offset: number): void => {
      this.read = Math.max(this.read, before + offset);
      this.budget.checkUpload(this.read);
      this.options.onRead(this.read);
    };
    async function* metered(chunks: Chunks): AsyncGenerator<Buffer> {
      let offset = 0;
      for await (const chunk of chunks) {
        offset += chunk.length;
        reach(offset);
        yield chunk;
      }
    }
    if (!item.alone) this.budget.addEntry();
    this.budget.checkUpload(before + (item.size ?? 0));
    yield* this.unpacker.unpack({ ...item, depth: 0, content: metered(item.reopen()), onSeek: reach });
    reach(item.size ?? 0);
  }
}

function describeFailure(error: unknown): string {
  const code = error instanceof Error && "code" in error ? error.code : null;
  if (code === "ENOENT") return "there is no such file or folder";
  return code === "EACCES" || code === "EPERM" ? "permission is denied" : messageOf(error);
}

/**
 * Every file of an upload, going by the bytes and never by names. Damage is reported to `onProblem`, and what came
 * before it is kept. Throws InputError at a limit, or when the upload holds nothing readable.
 */
export async function* readEntries(parts: UploadPart[], options: ReadOptions): AsyncGenerator<Entry> {
  const reader = new UploadReader(options);
  try {
    for (const part of parts) yield* reader.readPart(part, parts.length === 1);
    yield* reader.unpacker.unpackPieces();
  } finally {
    await reader.spool.clear();
  }
  const { readable, files, refusal } = reader.unpacker;
  if (readable) return;
  const name = (parts.length === 1 && parts[0]?.name) || "The upload";
  throw refusal ?? refuseEmpty(name, files > 1 ? "holds only empty files" : "is empty");
}
