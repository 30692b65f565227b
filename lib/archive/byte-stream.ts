export type Chunks = AsyncIterable<Buffer>;

export const CHUNK_BYTES = 1 << 20;

/** The bytes are cut short or corrupt. All that came before is good; the message completes "The file …". */
export class Damage extends Error {
  override readonly name = "Damage";
}

export const CUT_SHORT = "ends too early";

/** Chunks that can be looked into before they are read. A failure met while looking is held back until its turn. */
export class ByteStream implements AsyncIterableIterator<Buffer> {
  private readonly source: AsyncIterator<Buffer>;
  private readonly ahead: Buffer[] = [];
  private ended = false;
  private failure: Damage | null = null;

  constructor(chunks: Chunks) {
    this.source = chunks[Symbol.asyncIterator]();
  }

  /** At least `length` bytes, unless there are fewer. */
  async peek(length: number): Promise<Buffer> {
    let held = this.ahead.reduce((sum, chunk) => sum + chunk.length, 0);
    try {
      while (held < length && !this.ended) {
        const next = await this.source.next();
        if (next.done) this.ended = true;
        else held += this.ahead[this.ahead.push(next.value) - 1]?.length ?? 0;
      }
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      this.ended = true;
      this.failure = error;
    }
    const first = this.ahead[0];
    return first && first.length >= Math.min(length, held) ? first : Buffer.concat(this.ahead, Math.min(length, held));
  }

  next(): Promise<IteratorResult<Buffer>> {
    const value = this.ahead.shift();
    if (value) return Promise.resolve({ done: false, value });
    if (this.failure) return Promise.reject(this.failure);
    return this.ended ? Promise.resolve({ done: true, value: undefined }) : this.source.next();
  }

  async return(): Promise<IteratorResult<Buffer>> {
    this.ended = true;
    this.failure = null;
    this.ahead.length = 0;
    await this.source.return?.();
    return { done: true, value: undefined };
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Lets readers sleep until an event handler has something for them. */
export class Doorbell {
  private sleepers: (() => void)[] = [];

  wait(): Promise<void> {
    return new Promise((resolve) => this.sleepers.push(resolve));
  }

  readonly ring = (): void => {
    if (this.sleepers.length > 0) for (const wake of this.sleepers.splice(0)) wake();
  };
}

const RECORDED_BYTES = 32 * CHUNK_BYTES;

/** Passes chunks on, and keeps them for a second reading as long as they are few. */
export class Recording implements AsyncIterable<Buffer> {
  /** Null once there were too many. */
  chunks: Buffer[] | null = [];
  private length = 0;

  constructor(private readonly source: Chunks) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for await (const chunk of this.source) {
      this.length += chunk.length;
      if (this.length > RECORDED_BYTES) this.chunks = null;
      this.chunks?.push(chunk);
      yield chunk;
    }
  }

  async *replay(): AsyncGenerator<Buffer> {
    yield* this.chunks ?? [];
  }
}
