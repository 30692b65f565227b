import xzDecompress from "xz-decompress";
import { type Chunks, CUT_SHORT, Damage } from "../byte-stream";

/*
 * The package's stream holds one process-wide lock from its first byte to its last, so an .xz inside an .xz
 * would wait for ever. So its WebAssembly decoder is driven directly, one instance for each file.
 */
interface Decoder {
  memory: WebAssembly.Memory;
  create_context(): number;
  supply_input(context: number, length: number): void;
  get_next_output(context: number): number;
}

interface Loader {
  _getModuleInstance(): Promise<void>;
  _moduleInstance: { exports: Decoder };
}

/** The 32-bit fields of the decoder's context. */
const FIELD = { bufferSize: 0, input: 1, inputPosition: 2, inputSize: 3, output: 4, outputPosition: 5 };
const OK = 0;
const STREAM_END = 1;
const REASONS: Record<number, string> = {
  3: "needs more memory to decompress than is allowed",
  4: "needs more memory to decompress than is allowed",
  6: "was compressed with an xz option that is not supported, such as a SHA-256 check (use plain `xz` or gzip)",
};

let loading: Promise<unknown> = Promise.resolve();

function loadDecoder(): Promise<Decoder> {
  const loader = xzDecompress.XzReadableStream as unknown as Loader;
  const decoder = loading.then(async () => {
    await loader._getModuleInstance();
    return loader._moduleInstance.exports;
  });
  loading = decoder.catch(() => undefined);
  return decoder;
}

export async function* unxz(input: Chunks): AsyncGenerator<Buffer> {
  const decoder = await loadDecoder();
  const context = decoder.create_context();
  // The memory moves when it grows, so no view of it is kept.
  const fields = (): Uint32Array => new Uint32Array(decoder.memory.buffer, context, 6);
  const field = (index: number): number => fields()[index] ?? 0;
  const size = field(FIELD.bufferSize);

  function* decode(piece: Uint8Array): Generator<Buffer, number> {
    new Uint8Array(decoder.memory.buffer).set(piece, field(FIELD.input));
    decoder.supply_input(context, piece.length);
    for (;;) {
      const status = decoder.get_next_output(context);
      const produced = field(FIELD.outputPosition);
      fields()[FIELD.outputPosition] = 0;
      if (produced > 0) yield Buffer.from(new Uint8Array(decoder.memory.buffer, field(FIELD.output), produced));
      if (status !== OK || (produced < size && field(FIELD.inputPosition) === piece.length)) return status;
    }
  }

  for await (const chunk of input) {
    for (let at = 0; at < chunk.length; at += size) {
      const status = yield* decode(chunk.subarray(at, at + size));
      if (status !== OK && status !== STREAM_END) throw new Damage(REASONS[status] ?? "has corrupt xz data");
    }
  }
  // Empty input tells the decoder that no further stream follows.
  if ((yield* decode(new Uint8Array())) !== STREAM_END) throw new Damage(CUT_SHORT);
}
