import { setImmediate as nextTurn } from "node:timers/promises";
import { type Extract, extract, type Header } from "tar-stream";
import { asBuffer, type Chunks, CUT_SHORT, Damage, Doorbell } from "./byte-stream";

const BLOCK = 512;
const ZERO_BLOCK = Buffer.alloc(BLOCK);

export interface TarMember {
  header: Header;
  content: Chunks;
}

interface Pending {
  header: Header;
  /** Null once the reader has moved on. */
  chunks: Buffer[] | null;
  complete: boolean;
}

/**
 * Feeds tar-stream one chunk at a time and queues all that comes of it. Its own iterator would drop
 * the buffered part of a member when the archive turns out to be damaged.
 */
class TarReader {
  readonly members: Pending[] = [];
  ended = false;
  failure: unknown;
  private readonly parser: Extract = extract({ allowUnknownFormat: true } as Parameters<typeof extract>[0]);
  private readonly bell = new Doorbell();
  private advancing: Promise<void> | null = null;
  private busy = false;
  private fed = 0;
  private lastMemberEnd = 0;
  private tail: Buffer = Buffer.alloc(0);

  constructor(private readonly input: AsyncIterator<Buffer>) {
    this.parser.on("entry", (header, stream, next) => {
      const member: Pending = { header, chunks: [], complete: false };
      const size = header.type === "directory" ? 0 : header.size;
      this.lastMemberEnd = stream.offset + BLOCK + Math.ceil(size / BLOCK) * BLOCK;
      this.members.push(member);
      if (size === 0) {
        member.complete = true;
        next();
        return;
      }
      stream.on("data", (chunk) => member.chunks?.push(asBuffer(chunk as Uint8Array)));
      stream.on("end", () => {
        member.complete = true;
        next();
      });
    });
    this.parser.on("drain", () => this.resume());
    this.parser.on("error", () => {
      this.stop(new Damage("has a corrupt tar header"));
      this.resume();
    });
  }

  /** A decompressor that reads ahead in one member may still be waiting here when the next is asked for. */
  advance(): Promise<void> {
    this.advancing ??= this.feed().finally(() => {
      this.advancing = null;
    });
    return this.advancing;
  }

  close(): void {
    this.stop(undefined);
    this.parser.destroy();
    this.resume();
  }

  private async feed(): Promise<void> {
    let failure: unknown;
    try {
      const next = await this.input.next();
      if (this.ended) return;
      if (!next.done) return await this.write(next.value);
    } catch (error) {
      failure = error;
    }
    // tar-stream hands over what it holds within one turn of the event loop.
    await nextTurn();
    const closed = this.fed >= this.lastMemberEnd + BLOCK && this.tail.includes(ZERO_BLOCK);
    this.stop(failure ?? (closed ? undefined : new Damage(CUT_SHORT)));
  }

  private async write(chunk: Buffer): Promise<void> {
    this.fed += chunk.length;
    this.tail = (chunk.length >= 2 * BLOCK ? chunk : Buffer.concat([this.tail, chunk])).subarray(-2 * BLOCK);
    this.busy = !this.parser.write(chunk);
    while (this.busy) await this.bell.wait();
  }

  private resume(): void {
    this.busy = false;
    this.bell.ring();
  }

  private stop(failure: unknown): void {
    if (!this.ended) this.failure = failure;
    this.ended = true;
  }
}

async function* contentOf(member: Pending, reader: TarReader): AsyncGenerator<Buffer> {
  while (member.chunks) {
    const chunk = member.chunks.shift();
    if (chunk) yield chunk;
    else if (member.complete) return;
    else if (reader.ended) throw reader.failure ?? new Damage(CUT_SHORT);
    else await reader.advance();
  }
}

/** Throws Damage after the last member that could be read. The caller closes `input`. */
export async function* tarMembers(input: AsyncIterator<Buffer>): AsyncGenerator<TarMember> {
  const reader = new TarReader(input);
  try {
    while (reader.members.length > 0 || !reader.ended) {
      const member = reader.members.shift();
      if (!member) {
        await reader.advance();
        continue;
      }
      yield { header: member.header, content: contentOf(member, reader) };
      member.chunks = null;
    }
    if (reader.failure) throw reader.failure;
  } finally {
    reader.close();
  }
}
