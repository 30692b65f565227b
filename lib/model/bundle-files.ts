import { byText } from "./collections";

const BLOCK = 512;
/** The largest size that a tar header's eleven octal digits hold. */
const LARGEST_OCTAL = 8 ** 11 - 1;
const encoder = new TextEncoder();

/**
 * Several files as one tar, so that a folder of thousands is one resumable upload. No file is read until the result
 * is. The same files give the same bytes in any order, which resuming and the search for duplicates rely on.
 */
export function bundleFiles(files: readonly { path: string; content: Blob }[]): Blob {
  const parts: BlobPart[] = [];
  for (const { path, content } of files.toSorted((a, b) => byText(a.path, b.path))) {
    const extended = encoder.encode(paxRecord("path", path) + paxRecord("size", String(content.size)));
    parts.push(header("x", extended.length), extended, padding(extended.length));
    parts.push(header("0", Math.min(content.size, LARGEST_OCTAL)), content, padding(content.size));
  }
  parts.push(new Uint8Array(2 * BLOCK));
  return new Blob(parts, { type: "application/x-tar" });
}

/** A record starts with its own length, digits included. */
function paxRecord(key: string, value: string): string {
  const rest = ` ${key}=${value}\n`;
  const bytes = encoder.encode(rest).length;
  return `${bytes + String(bytes + String(bytes).length).length}${rest}`;
}

function header(type: "x" | "0", size: number): Uint8Array<ArrayBuffer> {
  const block = new Uint8Array(BLOCK);
  const put = (offset: number, text: string): void => block.set(encoder.encode(text), offset);
  const putOctal = (offset: number, digits: number, value: number): void =>
    put(offset, value.toString(8).padStart(digits, "0"));
  put(0, "file");
  putOctal(100, 7, 0o644);
  putOctal(108, 7, 0);
  putOctal(116, 7, 0);
  putOctal(124, 11, size);
  putOctal(136, 11, 0);
  put(148, " ".repeat(8));
  put(156, type);
  put(257, "ustar\u000000");
  const checksum = block.reduce((sum, byte) => sum + byte, 0);
  put(148, `${checksum.toString(8).padStart(6, "0")}\0`);
  return block;
}

function padding(size: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);
}
