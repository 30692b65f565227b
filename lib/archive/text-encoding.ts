import type { Chunks } from "./byte-stream";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

const SAMPLE_BYTES = 64;

/** The encoding of text that is not plain UTF-8 already; UTF-8 with a BOM counts. */
export function encodingOf(head: Buffer): Encoding | null {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return "utf-8";
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (head.length < 16 || (head[0] === 0) === (head[1] === 0)) return null;
  // With no BOM, ASCII in every other byte gives UTF-16 away.
  const zeroAt = head[0] === 0 ? 0 : 1;
  const alternates = head
    .subarray(0, SAMPLE_BYTES)
    .every((byte, i) => (i % 2 === zeroAt ? byte === 0 : byte >= 9 && byte < 127));
  if (!alternates) return null;
  return zeroAt === 0 ? "utf-16be" : "utf-16le";
}

export async function* toPlainUtf8(chunks: Chunks, encoding: Encoding): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    if (text) yield Buffer.from(text);
  }
  const rest = decoder.decode();
  if (rest) yield Buffer.from(rest);
}
