import { Decompress, ZstdErrorCode } from "fzstd";
import { asBuffer, type Chunks, CUT_SHORT, Damage } from "../byte-stream";

/** Four bytes can stand for 128 KB, and all that one push yields is held at once. */
const PUSH_BYTES = 2048;
/** What the zstd command accepts without being asked for more. */
const LARGEST_WINDOW = 1 << 27;

export async function* unzstd(input: Chunks): AsyncGenerator<Buffer> {
  const output: Buffer[] = [];
  const decoder: Decompress = new Decompress((block) => {
    const window = (decoder as unknown as { s?: { w?: Uint8Array } }).s?.w;
    if (window && window.length > LARGEST_WINDOW) throw new Damage("needs more memory to decompress than is allowed");
    if (block.length > 0) output.push(asBuffer(block));
  });

  function* push(bytes: Buffer, final: boolean): Generator<Buffer> {
    let damage: Damage | null = null;
    try {
      decoder.push(bytes, final);
    } catch (error) {
      const early = error instanceof Error && "code" in error && error.code === ZstdErrorCode.UnexpectedEOF;
      damage = error instanceof Damage ? error : new Damage(early ? CUT_SHORT : "has corrupt zstd data");
    }
    yield* output.splice(0);
    if (damage) throw damage;
  }

  for await (const chunk of input) {
    for (let at = 0; at < chunk.length; at += PUSH_BYTES) yield* push(chunk.subarray(at, at + PUSH_BYTES), false);
  }
  yield* push(Buffer.alloc(0), true);
}
