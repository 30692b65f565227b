import { type FileHandle, open } from "node:fs/promises";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { CHUNK_BYTES, type Chunks, CUT_SHORT, Damage } from "./byte-stream";
import { unbzip2 } from "./codecs/bzip2";
import { inflateRaw } from "./codecs/inflate";
import { unxz } from "./codecs/xz";
import { unzstd } from "./codecs/zstd";
import { readFileChunks } from "./disk";

export interface ZipMember {
  name: string;
  isFile: boolean;
  /** Completes "The file is …" when the content cannot be had. */
  unreadable: string | null;
  /** How far into the zip file this member starts. */
  offset: number;
  open(): Chunks;
}

/** Where a member's data is. Sizes and checksum are null when they were to follow the data. */
interface Extent {
  header: number;
  method: number;
  flags: number;
  packed: number | null;
  unpacked: number | null;
  checksum: number | null;
}

const LOCAL_SIGNATURE = Buffer.from("PK\x03\x04", "latin1");
const LISTED_SIGNATURE = Buffer.from("PK\x01\x02", "latin1");
const LOCAL_HEADER_BYTES = 30;
const ENCRYPTED = 1;
const SIZES_FOLLOW = 8;
const ZIP64_SIZE = 0xffffffff;
const DEFLATE = 8;
const METHODS: Record<number, (input: Chunks) => Chunks> = {
  0: (input) => input,
  8: inflateRaw,
  12: unbzip2,
  93: unzstd,
  95: unxz,
};

async function readAt(handle: FileHandle, position: number, length: number): Promise<Buffer> {
  // A corrupt zip64 offset can be any 64 bits, which some versions of Node refuse and others ignore.
  if (!Number.isSafeInteger(position)) throw new Damage("has a corrupt zip directory");
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** yauzl's own reader lets a refused offset escape as an uncaught exception. */
class DirectoryReader extends yauzl.RandomAccessReader {
  constructor(private readonly handle: FileHandle) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    readAt(this.handle, position, length).then((bytes) => done(null, bytes.copy(buffer, offset)), done);
  }
}

async function openDirectory(handle: FileHandle): Promise<yauzl.ZipFile> {
  const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false };
  return yauzl.fromRandomAccessReaderPromise(new DirectoryReader(handle), (await handle.stat()).size, options);
}

function dataStart(header: Buffer, position: number): number {
  if (header.length < LOCAL_HEADER_BYTES) throw new Damage(CUT_SHORT);
  if (!header.subarray(0, 4).equals(LOCAL_SIGNATURE)) throw new Damage("has a corrupt zip header");
  return position + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
}

/** One call for a small member costs far less than a stream. Null leaves any trouble to the stream. */
async function inflateWhole(
  handle: FileHandle,
  start: number,
  { method, packed, unpacked }: Extent,
): Promise<Buffer[] | null> {
  if (method !== DEFLATE || packed === null || unpacked === null || Math.max(packed, unpacked) > CHUNK_BYTES)
    return null;
  const input = await readAt(handle, start, packed);
  try {
    return [inflateRawSync(input, { maxOutputLength: CHUNK_BYTES })];
  } catch {
    return null;
  }
}

async function* contentOf(file: string, handle: FileHandle, extent: Extent): AsyncGenerator<Buffer> {
  const start = dataStart(await readAt(handle, extent.header, LOCAL_HEADER_BYTES), extent.header);
  const stored = (): Chunks => readFileChunks(file, start, extent.packed === null ? undefined : start + extent.packed);
  let [length, checksum] = [0, 0];
  for await (const chunk of (await inflateWhole(handle, start, extent)) ?? METHODS[extent.method]?.(stored()) ?? []) {
    length += chunk.length;
    checksum = crc32(chunk, checksum);
    if (chunk.length > 0) yield chunk;
  }
  if (extent.unpacked !== null && length < extent.unpacked) throw new Damage(CUT_SHORT);
  if (extent.checksum !== null && checksum !== extent.checksum) throw new Damage("does not match its checksum");
}

function unreadable({ flags, method }: Extent): string | null {
  if (flags & ENCRYPTED) return "password-protected";
  return method in METHODS ? null : `compressed with zip method ${method === 9 ? "Deflate64" : method}`;
}

/** Many tools write UTF-8 names without saying so. */
function nameOf(raw: Buffer, flags: number, extraFields: yauzl.ExtraField[]): string {
  const utf8 = raw.toString();
  return utf8.includes("\ufffd") ? yauzl.getFileNameLowLevel(flags, raw, extraFields, false) : utf8;
}

function memberOf(file: string, handle: FileHandle, name: string, extent: Extent, isLink = false): ZipMember {
  return {
    name,
    isFile: !isLink && !/[/\\]$/.test(name),
    unreadable: unreadable(extent),
    offset: extent.header,
    open: () => contentOf(file, handle, extent),
  };
}

async function findHeader(handle: FileHandle, from: number): Promise<number | null> {
  const window = 1 << 16;
  for (let at = from; ; at += window - LOCAL_SIGNATURE.length) {
    const bytes = await readAt(handle, at, window);
    const found = bytes.indexOf(LOCAL_SIGNATURE);
    if (found >= 0) return at + found;
    if (bytes.length < window) return null;
  }
}

/** A zip file's directory is at its end, so one that was cut short is read by the headers before each member. */
async function* scanMembers(file: string, handle: FileHandle): AsyncGenerator<ZipMember> {
  for (let at = await findHeader(handle, 0); at !== null; ) {
    const header = await readAt(handle, at, LOCAL_HEADER_BYTES);
    const start = dataStart(header, at);
    const [flags, method] = [header.readUInt16LE(6), header.readUInt16LE(8)];
    const sized = !(flags & SIZES_FOLLOW) && header.readUInt32LE(18) !== ZIP64_SIZE;
    const field = (offset: number): number | null => (sized ? header.readUInt32LE(offset) : null);
    const next: number | null = await findHeader(handle, start + (field(18) ?? 0));
    const packed = field(18) ?? (method === 0 && next !== null ? await storedSize(handle, start, next) : null);
    const name = nameOf(await readAt(handle, at + LOCAL_HEADER_BYTES, header.readUInt16LE(26)), flags, []);
    yield memberOf(file, handle, name, { header: at, method, flags, packed, unpacked: field(22), checksum: field(14) });
    at = next;
  }
}

/** Stored data ends where the descriptor before the next header begins. */
async function storedSize(handle: FileHandle, start: number, next: number): Promise<number> {
  const from = Math.max(start, next - 24);
  const descriptor = (await readAt(handle, from, next - from)).indexOf("PK\x07\x08", 0, "latin1");
  return (descriptor < 0 ? next : from + descriptor) - start;
}

async function* listedMembers(file: string, handle: FileHandle, zip: yauzl.ZipFile): AsyncGenerator<ZipMember> {
  // Older macOS wrote the number of entries less any multiple of 65,536, so the directory itself says where it ends.
  const readOn = async (): Promise<void> => {
    if (zip.entriesRead < zip.entryCount) return;
    if ((await readAt(handle, Number(zip.readEntryCursor), 4)).equals(LISTED_SIGNATURE)) zip.entryCount++;
  };
  try {
    await readOn();
    for await (const entry of zip.eachEntry()) {
      await readOn();
      const flags = entry.generalPurposeBitFlag;
      const extent: Extent = {
        header: entry.relativeOffsetOfLocalHeader,
        method: entry.compressionMethod,
        flags,
        packed: entry.compressedSize,
        unpacked: entry.uncompressedSize,
        checksum: entry.crc32,
      };
      const isLink = entry.externalFileAttributes >>> 28 === 0xa;
      yield memberOf(file, handle, nameOf(entry.fileNameRaw, flags, entry.extraFields), extent, isLink);
    }
  } catch {
    throw new Damage("has a corrupt zip directory");
  }
}

/** Throws Damage after the last member that could be found. */
export async function* zipMembers(file: string): AsyncGenerator<ZipMember> {
  const handle = await open(file);
  const zip = await openDirectory(handle).catch(() => null);
  try {
    yield* zip ? listedMembers(file, handle, zip) : scanMembers(file, handle);
    if (!zip) throw new Damage(CUT_SHORT);
  } finally {
    zip?.close();
    await handle.close();
  }
}
