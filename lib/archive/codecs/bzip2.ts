import bzip2 from "unbzip2-stream/lib/bzip2.js";
import { CHUNK_BYTES, type Chunks, CUT_SHORT, Damage } from "../byte-stream";

/** No compressed block is longer. */
const BLOCK_BYTES = CHUNK_BYTES;

class Bits {
  bytes: Buffer = Buffer.alloc(0);
  private position = 0;

  get bytesLeft(): number {
    return this.bytes.length - (this.position >> 3);
  }

  append(chunks: Buffer[]): void {
    this.bytes = Buffer.concat([this.bytes.subarray(this.position >> 3), ...chunks]);
    this.position &= 7;
  }

  readonly read = (count: number | null): number => {
    let value = 0;
    for (let left = count ?? -this.position & 7; left > 0; left--, this.position++) {
      const byte = this.bytes[this.position >> 3];
      if (byte === undefined) throw new Damage(CUT_SHORT);
      value = (value << 1) | ((byte >> (7 - (this.position & 7))) & 1);
    }
    return value;
  };
}

/** One block at a time: the package's own stream decodes all that it has been given at once, however much that makes. */
export async function* unbzip2(input: Chunks): AsyncGenerator<Buffer> {
  const bits = new Bits();
  let work = new Int32Array(0);
  let checksum: number | null = null;

  function* decodeBlock(): Generator<Buffer> {
    const full: Buffer[] = [];
    let output = Buffer.allocUnsafe(CHUNK_BYTES);
    let length = 0;
    const write = (byte: number): void => {
      output[length++] = byte;
      if (length < CHUNK_BYTES) return;
      full.push(output);
      output = Buffer.allocUnsafe(CHUNK_BYTES);
      length = 0;
    };
    try {
      if (checksum === null) work = new Int32Array(100_000 * bzip2.header(bits.read));
      checksum = bzip2.decompress(bits.read, write, work, work.length, checksum ?? 0);
    } catch (error) {
      throw error instanceof Damage ? error : new Damage("has corrupt bzip2 data");
    }
    yield* full;
    if (length > 0) yield output.subarray(0, length);
  }

  const waiting: Buffer[] = [];
  let waitingBytes = 0;
  let damage: Damage | null = null;
  try {
    for await (const chunk of input) {
      waiting.push(chunk);
      waitingBytes += chunk.length;
      if (waitingBytes < BLOCK_BYTES) continue;
      bits.append(waiting.splice(0));
      waitingBytes = 0;
      while (bits.bytesLeft >= BLOCK_BYTES) yield* decodeBlock();
    }
  } catch (error) {
    // Whole blocks may still be waiting when it is the input that failed.
    if (!(error instanceof Damage) || error.message !== CUT_SHORT) throw error;
    damage = error;
  }
  bits.append(waiting);
  while (bits.bytesLeft > 0 || checksum !== null) yield* decodeBlock();
  if (damage) throw damage;
}
