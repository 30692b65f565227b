import type { Budget } from "./budget";
import { ByteStream, type Chunks } from "./byte-stream";
import { unbzip2 } from "./codecs/bzip2";
import { gunzip } from "./codecs/inflate";
import { unxz } from "./codecs/xz";
import { unzstd } from "./codecs/zstd";
import { type Compression, compressionOf, HEAD_BYTES } from "./formats";

const CODECS: Record<Compression, (input: Chunks) => Chunks> = { gzip: gunzip, xz: unxz, bzip2: unbzip2, zstd: unzstd };

export interface Decompressed {
  bytes: ByteStream;
  head: Buffer;
  compressed: boolean;
}

async function* counted(chunks: Chunks, budget: Budget): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    budget.addDecompressed(chunk.length);
    yield chunk;
  }
}

/** Takes off every layer of compression that the bytes show. The caller closes `bytes`. */
export async function decompress(chunks: Chunks, budget: Budget): Promise<Decompressed> {
  let bytes = new ByteStream(chunks);
  try {
    for (let layers = 0; ; layers++) {
      const head = await bytes.peek(HEAD_BYTES);
      const compression = compressionOf(head);
      if (!compression) return { bytes, head, compressed: layers > 0 };
      budget.checkDepth(layers);
      bytes = new ByteStream(counted(CODECS[compression](bytes), budget));
    }
  } catch (error) {
    await bytes.return();
    throw error;
  }
}
