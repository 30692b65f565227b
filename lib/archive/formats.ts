export type Compression = "gzip" | "xz" | "bzip2" | "zstd";

/** Enough for a tar header. */
export const HEAD_BYTES = 512;

/** A file that Gatherline recognises and cannot read. */
export interface ForeignFormat {
  /** Completes "The file is …". */
  what: string;
  /** It may hold a gather, so its absence from the index is a loss. */
  archive: boolean;
  /** What to do, where unpacking it is not the answer. */
  advice?: string;
}

function startsWith(head: Buffer, magic: string, offset = 0): boolean {
  for (let i = 0; i < magic.length; i++) if (head[offset + i] !== magic.charCodeAt(i)) return false;
  return true;
}

export function compressionOf(head: Buffer): Compression | null {
  if (startsWith(head, "\x1f\x8b\x08")) return "gzip";
  if (startsWith(head, "\xfd7zXZ\0")) return "xz";
  if (startsWith(head, "BZh") && (startsWith(head, "1AY&SY", 4) || startsWith(head, "\x17rE8P\x90", 4))) return "bzip2";
  // pzstd begins with a skippable frame.
  if (startsWith(head, "\x28\xb5\x2f\xfd") || startsWith(head, "P*M\x18")) return "zstd";
  return null;
}

/** Goes by the header's checksum, which the oldest tar formats have too. */
export function isTar(head: Buffer): boolean {
  if (head.length < HEAD_BYTES || (head[154] !== 0 && head[155] !== 0 && !startsWith(head, "ustar", 257))) return false;
  let sum = 0;
  for (let i = 0; i < HEAD_BYTES; i++) sum += i >= 148 && i < 156 ? 0x20 : (head[i] ?? 0);
  return sum === Number.parseInt(head.toString("latin1", 148, 156), 8);
}

function isOfficeDocument(head: Buffer): boolean {
  return (
    startsWith(head, "PK\x03\x04") &&
    ["[Content_Types].xml", "mimetype", "_rels/", "docProps/"].some((name) => startsWith(head, name, 30))
  );
}

export function isZip(head: Buffer): boolean {
  return (startsWith(head, "PK\x03\x04") || startsWith(head, "PK\x05\x06")) && !isOfficeDocument(head);
}

const FOREIGN: readonly [magic: string, format: ForeignFormat][] = [
  ["7z\xbc\xaf\x27\x1c", { what: "a 7z archive", archive: true }],
  ["Rar!\x1a\x07", { what: "a RAR archive", archive: true }],
  ["\x04\x22\x4d\x18", { what: "compressed with LZ4", archive: true }],
  ["LZIP\x01", { what: "compressed with lzip", archive: true }],
  ["\x1f\x9d", { what: "compressed with the old Unix compress", archive: true }],
  ["PK\x07\x08", { what: "one piece of a split zip archive", archive: true }],
  ["Salted__", { what: "encrypted with OpenSSL", archive: true }],
  ["-----BEGIN PGP MESSAGE", { what: "encrypted with PGP", archive: true }],
  // PowerShell's `>` re-encodes a program's output as UTF-16, which no binary survives.
  [
    "\xff\xfe\x1f\0",
    {
      what: "a gzip file that a PowerShell redirect has ruined",
      archive: true,
      advice: "Fetch it again without `>`, or in cmd.exe, and send that.",
    },
  ],
  [
    "LPKSHHRH",
    {
      what: "a binary systemd journal",
      archive: true,
      advice: "Send the text that `journalctl --utc --file FILE` prints.",
    },
  ],
  ["%PDF-", { what: "a PDF document", archive: false }],
  ["\x89PNG", { what: "a PNG image", archive: false }],
  ["\xff\xd8\xff", { what: "a JPEG image", archive: false }],
  ["\x7fELF", { what: "a program or core dump", archive: false }],
  ["<!DOCTYPE html", { what: "a web page", archive: false }],
  ["<!doctype html", { what: "a web page", archive: false }],
  ["<html", { what: "a web page", archive: false }],
];

/** Colour codes, and the NULs that a crash leaves in a log, do not count. */
export function looksBinary(head: Buffer): boolean {
  const sample = head.subarray(0, HEAD_BYTES);
  const controls = sample.filter((byte) => byte > 0 && byte < 0x20 && byte !== 0x1b && (byte < 8 || byte > 13));
  return controls.length > sample.length / 25;
}

export function foreignFormatOf(head: Buffer): ForeignFormat | null {
  if (isOfficeDocument(head)) return { what: "an office document", archive: false };
  return FOREIGN.find(([magic]) => startsWith(head, magic))?.[1] ?? null;
}

const ARCHIVE_NAME = /\.(?:tar|tgz|tar\.(?:gz|xz|bz2|zst)|zip)$/i;

export const LATER_PIECE: ForeignFormat = {
  what: "one piece of a split archive",
  archive: true,
  advice: "An earlier piece is missing: send all the pieces together.",
};

/** For bytes of no known format. */
export function foreignByName(path: string, head: Buffer): ForeignFormat | null {
  const ending = path.slice(-20);
  if (/\.z\d\d$/i.test(ending) && looksBinary(head)) return { what: "one piece of a split zip archive", archive: true };
  if (!ARCHIVE_NAME.test(ending) || !looksBinary(head)) return null;
  const advice = "Its name is an archive's, so it may be damaged or encrypted. Download or pack it again.";
  return { what: "binary data of no known format", archive: true, advice };
}

/** An empty tar file is nothing but zeros, up to a record of 10 KB. */
export const EMPTY_TAR_BYTES = 10_240;
