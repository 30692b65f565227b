import { Decompress, ZstdErrorCode } from "fzstd";
import { asBuffer, type Chunks, CUT_SHORT, Damage } from "../byte-stream";

/** Four bytes can stand for 128 KB, and all that one push yields is held at once. */
const PUSH_BYTES = 2048;
/** What the zstd command accepts without being asked for more. */
const LARGEST_WINDOW = 1 << 27;
const WINDOW_TOO_LARGE =
  "needs more memory to decompress than is allowed, as it was compressed with `zstd --long` above 27 (use plain `zstd`)";

/** RFC 8878, 3.1.1.1.2: unless the frame is one segment, its sixth byte holds the window's exponent. */
function asksLargeWindow([, , , , flags = 0, window = 0]: Buffer): boolean {
  return (flags & 0x20) === 0 && 2 ** (10 + (window >> 3)) > LARGEST_WINDOW;
}

export async function* unzstd(input: Chunks): AsyncGenerator<Buffer> {
  const output: Buffer[] = [];
  let opening: Buffer = Buffer.alloc(0);
  const decoder: Decompress = new Decompress((block) => {
    const window = (decoder as unknown as { s?: { w?: Uint8Array } }).s?.w;
    if (window && window.length > LARGEST_WINDOW) throw new Damage(WINDOW_TOO_LARGE);
    if (block.length > 0) output.push(asBuffer(block));
  });

  function* push(bytes: Buffer, final: boolean): Generator<Buffer> {
    let damage: Damage | null = null;
    try {
      decoder.push(bytes, final);
    } catch (error) {
      const code = error instanceof Error && "code" in error ? error.code : null;
      // The decoder reckons a window of 2 GiB in 32 bits, and fails to allocate what comes of that.
      const isTooLarge =
        code === ZstdErrorCode.WindowSizeTooLarge || (error instanceof RangeError && asksLargeWindow(opening));
      const reason =
        code === ZstdErrorCode.UnexpectedEOF ? CUT_SHORT : isTooLarge ? WINDOW_TOO_LARGE : "has corrupt zstd data";
      damage = error instanceof Damage ? error : new Damage(reason);
    }
    yield* output.splice(0);
    if (damage) throw damage;
  }

  for await (const chunk of input) {
    if (opening.length < 6) opening = Buffer.concat([opening, chunk.subarray(0, 6)]);
    for (let at = 0; at < chunk.length; at += PUSH_BYTES) yield* push(chunk.subarray(at, at + PUSH_BYTES), false);
  }
  yield* push(Buffer.alloc(0), true);
}
