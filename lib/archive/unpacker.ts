import type { InputError } from "../model/errors";
import type { Entry, IngestProblem } from "../model/upload";
import type { Budget } from "./budget";
import { type ByteStream, type Chunks, Damage, Recording } from "./byte-stream";
import { type Decompressed, decompress } from "./decompress";
import { readFileChunks, type Spool } from "./disk";
import { isDesktopLitter, joinPath, UniquePaths } from "./entry-paths";
import { EMPTY_TAR_BYTES, foreignByName, foreignFormatOf, isTar, isZip, LATER_PIECE, looksBinary } from "./formats";
import { isPiece, joined, runsOf } from "./pieces";
import { refuseDamaged, refuseFormat, unreadableReason } from "./refusals";
import { type TarMember, tarMembers } from "./tar";
import { encodingOf, toPlainUtf8 } from "./text-encoding";
import { zipMembers } from "./zip";

/** A file that may turn out to be an archive. */
export interface Item {
  path: string;
  /** It is the whole upload. */
  alone?: boolean;
  /** Its name is no part of its members' paths. */
  atTop?: boolean;
  /** How many archives it lies in. */
  depth: number;
  size: number | null;
  content: Chunks;
  /** The same bytes again, for a second pass. */
  reopen(): Chunks;
  /** Set when `content` is a whole file on disk. */
  file?: string;
  /** Hears how far a reader that bypasses `content` has come in `file`. */
  onSeek?(offset: number): void;
}

/** Hard links' paths, by the member that they point at. */
type Links = Map<string, string[]>;

function isRegular({ header }: TarMember): boolean {
  return header.type === "file" || header.type === "contiguous-file";
}

async function isEmptyTar({ bytes, head }: Decompressed): Promise<boolean> {
  if (head[0] !== 0) return false;
  const all = await bytes.peek(EMPTY_TAR_BYTES + 1);
  return all.length <= EMPTY_TAR_BYTES && all.every((byte) => byte === 0);
}

/** Turns files into entries, going down through archives. */
export class Unpacker {
  files = 0;
  /** Some entry so far holds text. */
  readable = false;
  /** Why the upload is of no use, should nothing readable turn up. */
  refusal: InputError | null = null;
  private readonly pieces: Item[] = [];
  private readonly paths = new UniquePaths();

  constructor(
    private readonly budget: Budget,
    private readonly spool: Spool,
    private readonly onProblem: (problem: IngestProblem) => void,
  ) {}

  async *unpack(item: Item): AsyncGenerator<Entry> {
    if (!isPiece(item.path)) return yield* this.unpackWhole(item);
    if (item.depth === 0) return void this.pieces.push(item);
    // The other pieces may come in any order, and this one cannot be read again once its archive has gone by.
    const { file, size } = await this.spool.write(item.content);
    const reopen = (): Chunks => readFileChunks(file);
    this.pieces.push({ path: item.path, depth: item.depth, size, content: reopen(), reopen });
  }

  /** Joins the pieces of split archives, once the upload has shown which there are. */
  async *unpackPieces(): AsyncGenerator<Entry> {
    while (this.pieces.length > 0) {
      for (const { stem, pieces, whole } of await runsOf(this.pieces.splice(0))) {
        const [first] = pieces;
        if (!whole) {
          this.refusal ??= refuseFormat(first.path, LATER_PIECE);
          for (const { path } of pieces) this.skip(path, unreadableReason(LATER_PIECE.what, LATER_PIECE.advice));
        } else if (pieces.length === 1) yield* this.unpackWhole(first);
        else {
          const content = joined(pieces.map((piece) => (): Chunks => piece.content));
          const reopen = (): Chunks => joined(pieces.map((piece) => piece.reopen));
          yield* this.unpackWhole({ path: stem, atTop: first.atTop, depth: first.depth, size: null, content, reopen });
        }
      }
    }
  }

  private async *unpackWhole(item: Item): AsyncGenerator<Entry> {
    const opened = await decompress(item.content, this.budget);
    try {
      if (item.alone && (await isEmptyTar(opened))) return;
      const tar = isTar(opened.head);
      if (!tar && !isZip(opened.head)) {
        yield this.entryOf(item, opened);
        return;
      }
      this.budget.checkDepth(item.depth + 1);
      const prefix = item.atTop ? "" : this.claim(item.path);
      yield* tar ? this.unpackTar(item, prefix, opened.bytes) : this.unpackZip(item, prefix, opened);
    } catch (error) {
      this.reportDamage(item.path, "archive", error);
    } finally {
      await opened.bytes.return();
    }
  }

  skip(path: string, reason: string): void {
    this.onProblem({ path, outcome: "skipped", reason });
  }

  private reportDamage(path: string, noun: "archive" | "file", error: unknown): void {
    if (!(error instanceof Damage)) throw error;
    this.refusal ??= refuseDamaged(path, error.message);
    this.onProblem({
      path,
      outcome: "cut-short",
      reason: `The ${noun} ${error.message}. What came before the damage was kept.`,
    });
  }

  private claim(path: string): string {
    const unique = this.paths.claim(path);
    if (unique !== path) {
      this.onProblem({
        path: unique,
        outcome: "salvaged",
        reason: "An earlier file has the same path, so this one is kept under a numbered name.",
      });
    }
    return unique;
  }

  private entryOf(item: Item, { bytes, head, compressed }: Decompressed): Entry {
    const path = this.claim(item.path || "unnamed");
    const foreign = foreignFormatOf(head) ?? foreignByName(path, head);
    const encoding = foreign ? null : encodingOf(head);
    this.files++;
    if (foreign) {
      const refusal = refuseFormat(path, foreign);
      if (item.alone) throw refusal;
      this.refusal ??= refusal;
      if (foreign.archive) this.skip(path, unreadableReason(foreign.what, foreign.advice));
    } else if (!this.readable && head.length > 0) {
      this.readable = encoding !== null || !looksBinary(head) || head.includes("__CURSOR=");
      if (!this.readable)
        this.refusal ??= refuseFormat(path, { what: "binary data of an unknown kind", archive: false });
    }
    // A size known beforehand makes the refusal prompt.
    const size = compressed ? null : item.size;
    this.budget.addUnpacked(size ?? 0);
    const content = this.guarded(path, bytes, size === null);
    return { path, content: encoding ? toPlainUtf8(content, encoding) : content };
  }

  private async *guarded(path: string, bytes: ByteStream, count: boolean): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of bytes) {
        this.budget.addUnpacked(count ? chunk.length : 0);
        yield chunk;
      }
    } catch (error) {
      this.reportDamage(path, "file", error);
    }
  }

  private async *unpackTar(item: Item, prefix: string, bytes: ByteStream): AsyncGenerator<Entry> {
    const links: Links = new Map();
    // Reading a nested archive again means reading all that came before it, so a small one is kept in memory.
    const recording = new Recording(bytes);
    const again = (): Chunks => (recording.chunks ? recording.replay() : item.reopen());
    let count = 0;
    try {
      for await (const member of tarMembers(recording[Symbol.asyncIterator]())) {
        this.budget.addEntry();
        const { name, type, size, linkname } = member.header;
        const [path, position] = [joinPath(prefix, name), count++];
        if (isDesktopLitter(path)) this.budget.addUnpacked(size);
        else if (isRegular(member)) {
          const reopen = (): Chunks => this.contentAt(item.reopen(), position);
          yield* this.unpack({ path, depth: item.depth + 1, size, content: member.content, reopen });
        } else if (type === "link") {
          const target = joinPath("", linkname ?? "");
          if (!links.get(target)?.push(path)) links.set(target, [path]);
        } else if (size > 0 && type !== "directory" && !name.endsWith("/")) {
          this.budget.addUnpacked(size);
          this.skip(path, "The file is stored in a form that Gatherline cannot read, such as a sparse file.");
        }
      }
    } catch (error) {
      this.reportDamage(item.path, "archive", error);
    }
    if (links.size > 0) yield* this.unpackLinks(again(), item.depth + 1, links);
  }

  private async *membersAgain(archive: Chunks): AsyncGenerator<TarMember> {
    const { bytes } = await decompress(archive, this.budget);
    try {
      yield* tarMembers(bytes);
    } catch (error) {
      // The first pass has reported it.
      if (!(error instanceof Damage)) throw error;
    } finally {
      await bytes.return();
    }
  }

  private async *contentAt(archive: Chunks, position: number): AsyncGenerator<Buffer> {
    let count = 0;
    for await (const member of this.membersAgain(archive)) {
      if (count++ === position) return yield* member.content;
    }
  }

  /** A hard link's target has gone by when the link is met, so it takes a second pass. */
  private async *unpackLinks(archive: Chunks, depth: number, links: Links): AsyncGenerator<Entry> {
    for await (const member of this.membersAgain(archive)) {
      const target = joinPath("", member.header.name);
      const paths = isRegular(member) ? links.get(target) : undefined;
      if (!paths) continue;
      const { file, size } = await this.spool.write(member.content);
      const reopen = (): Chunks => readFileChunks(file);
      for (const path of paths) yield* this.unpack({ path, depth, size, content: reopen(), reopen, file });
      await this.spool.remove(file);
      links.delete(target);
      if (links.size === 0) return;
    }
    for (const [target, paths] of links) {
      for (const path of paths) this.skip(path, `The file is a hard link to ${target}, which is not in the archive.`);
    }
  }

  private async *unpackZip(item: Item, prefix: string, { bytes, compressed }: Decompressed): AsyncGenerator<Entry> {
    const onDisk = compressed ? undefined : item.file;
    const { file, damage } = onDisk ? { file: onDisk, damage: null } : await this.spool.write(bytes);
    try {
      for await (const member of zipMembers(file)) {
        this.budget.addEntry();
        if (onDisk) item.onSeek?.(member.offset);
        const path = joinPath(prefix, member.name);
        if (!member.isFile || isDesktopLitter(path)) continue;
        if (member.unreadable) {
          this.refusal ??= refuseFormat(item.path, {
            what: `a zip archive whose files are ${member.unreadable}`,
            archive: true,
          });
          this.skip(path, unreadableReason(member.unreadable));
        } else
          yield* this.unpack({ path, depth: item.depth + 1, size: null, content: member.open(), reopen: member.open });
      }
      if (damage) throw damage;
    } finally {
      if (!onDisk) await this.spool.remove(file);
    }
  }
}
