import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { type Header, pack } from "tar-stream";

export type Files = Record<string, string | Buffer>;
export type TarItem = Partial<Header> & { name: string; content?: string | Buffer };

/** For what a record cannot say: links, folders, one path twice. */
export async function packTarItems(items: TarItem[]): Promise<Buffer> {
  const tar = pack();
  for (const { content, ...header } of items) tar.entry({ mtime: new Date(0), ...header }, Buffer.from(content ?? ""));
  tar.finalize();
  const chunks: Buffer[] = [];
  for await (const chunk of tar) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}

export function packTar(files: Files): Promise<Buffer> {
  return packTarItems(Object.entries(files).map(([name, content]) => ({ name, content })));
}

export async function packTarGz(files: Files): Promise<Buffer> {
  return gzipSync(await packTar(files));
}

function littleEndian(...fields: [bytes: 2 | 4 | 8, value: number][]): Buffer {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(8);
      field.writeBigUInt64LE(BigInt(value));
      return field.subarray(0, bytes);
    }),
  );
}

export interface ZipOptions {
  zip64?: boolean;
  /** Only the flag is set: nothing is expected to read such a member. */
  encrypted?: boolean;
  /** Sizes follow the data, as macOS and Java write them. */
  streamed?: boolean;
}

// biome-ignore format: one line for each record of the format
export function packZip(files: Files, { zip64, encrypted, streamed }: ZipOptions = {}): Buffer {
  const [body, directory]: [Buffer[], Buffer[]] = [[], []];
  const wide = (value: number) => (zip64 ? 0xffffffff : value);
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, raw] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(raw);
    const start = littleEndian([2, 45], [2, (encrypted ? 1 : 0) | (streamed ? 8 : 0)], [2, 8], [4, 0]);
    const sizes = littleEndian([4, crc32(raw)], [4, wide(packed.length)], [4, wide(raw.length)]);
    const extra = zip64 ? littleEndian([2, 1], [2, 24], [8, raw.length], [8, packed.length], [8, offset]) : Buffer.alloc(0);
    const lengths = littleEndian([2, name.length], [2, extra.length]);
    const descriptor = streamed ? [littleEndian([4, 0x08074b50]), sizes] : [];
    const local = Buffer.concat([littleEndian([4, 0x04034b50]), start, streamed ? Buffer.alloc(12) : sizes, lengths, name, extra, packed, ...descriptor]);
    directory.push(littleEndian([4, 0x02014b50], [2, 45]), start, sizes, lengths, Buffer.alloc(10), littleEndian([4, wide(offset)]), name, extra);
    body.push(local);
    offset += local.length;
  }
  const [count, size] = [body.length, Buffer.concat(directory).length];
  const end64 = littleEndian([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, count], [8, count], [8, size], [8, offset]);
  const locator = littleEndian([4, 0x07064b50], [4, 0], [8, offset + size], [4, 1]);
  const end = littleEndian([4, 0x06054b50], [4, 0], [2, zip64 ? 0xffff : count], [2, zip64 ? 0xffff : count], [4, wide(size)], [4, wide(offset)], [2, 0]);
  return Buffer.concat([...body, ...directory, ...(zip64 ? [end64, locator] : []), end]);
}

export async function writeFolder(folder: string, files: Files): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** The same files under one more folder. */
export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}
