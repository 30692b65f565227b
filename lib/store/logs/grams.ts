import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { ArchiveIndex } from "../archive-index";

// Each part of the logs notes which runs of four characters it holds, so that a search for a name or a rare phrase
// opens only the parts that can match. Case is ignored and all digits are one, so one line of each shape is enough.

const GRAMS = 1 << 20;
const GRAM_LENGTH = 4;
/** Five bits for each byte: a letter, a digit, one of three common signs, or anything else. */
const CLASS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (/[a-z]/i.test(character)) return byte & 31;
  return /\d/.test(character) ? 27 : ({ " ": 28, "-": 29, ".": 30 }[character] ?? 0);
});

function gramsFile(dir: string, part: number): string {
  return join(dir, "logs", `${part}.grams.gz`);
}

export class GramCollector {
  /** A byte each, since setting a bit would need a load as well. */
  private readonly seen = new Uint8Array(GRAMS);

  /** Four bytes a step, with no module-level name in the loop: each makes it twice as fast. */
  addAscii(bytes: Uint8Array, start: number, end: number): void {
    const { seen } = this;
    const classes = CLASS;
    const mask = (GRAMS - 1) | 0;
    let last = 0;
    let at = start;
    for (; at + 4 <= end; at += 4) {
      const gram =
        ((classes[bytes[at] as number] as number) << 15) |
        ((classes[bytes[at + 1] as number] as number) << 10) |
        ((classes[bytes[at + 2] as number] as number) << 5) |
        (classes[bytes[at + 3] as number] as number);
      seen[((last << 5) | (gram >> 15)) & mask] = 1;
      seen[((last << 10) | (gram >> 10)) & mask] = 1;
      seen[((last << 15) | (gram >> 5)) & mask] = 1;
      seen[gram] = 1;
      last = gram;
    }
    for (; at < end; at++) {
      last = ((last << 5) | (classes[bytes[at] as number] as number)) & mask;
      seen[last] = 1;
    }
  }

  addText(text: string): void {
    // Ignoring case, RE2 takes the long s and the Kelvin sign for ASCII letters.
    const bytes = Buffer.from(text.replaceAll("\u017f", "s").replaceAll("\u212a", "k"));
    this.addAscii(bytes, 0, bytes.length);
  }

  /** Starts afresh, for the next part. */
  write(dir: string, part: number): void {
    const words = new Int32Array(this.seen.buffer);
    const bits = new Uint8Array(GRAMS / 8);
    for (let at = 0; at < bits.length; at++) {
      const eight = (words[2 * at] as number) | ((words[2 * at + 1] as number) << 4);
      bits[at] = eight | (eight >>> 7) | (eight >>> 14) | (eight >>> 21);
    }
    writeFileSync(gramsFile(dir, part), gzipSync(bits, { level: 1 }));
    words.fill(0);
  }
}

/** The parts that may hold any of these literals; undefined if one of them is too short to tell. */
export async function partsThatMayHold(
  index: ArchiveIndex,
  literals: readonly string[],
): Promise<Set<number> | undefined> {
  const wanted = literals.map(gramsOf);
  if (wanted.some((grams) => grams.length === 0)) return undefined;
  const byPart = await index.memo("log-grams", async () => {
    const all: Uint8Array[] = [];
    for (let part = 0; part < index.manifest.logParts; part++) all.push(await readGrams(index.dir, part));
    return all;
  });
  return new Set(byPart.flatMap((bits, part) => (wanted.some((grams) => holdsAll(bits, grams)) ? part : [])));
}

async function readGrams(dir: string, part: number): Promise<Uint8Array> {
  return gunzipSync(await readFile(gramsFile(dir, part)));
}

/** The runs that any line with these words holds. Characters beyond ASCII have other forms, and give none. */
function gramsOf(words: string): number[] {
  const grams: number[] = [];
  for (const run of words.match(/[ -~]+/g) ?? []) {
    let gram = 0;
    for (let at = 0; at < run.length; at++) {
      gram = ((gram << 5) | (CLASS[run.charCodeAt(at)] as number)) & (GRAMS - 1);
      if (at >= GRAM_LENGTH - 1) grams.push(gram);
    }
  }
  return grams;
}

function holdsAll(bits: Uint8Array, grams: readonly number[]): boolean {
  return grams.every((gram) => ((bits[gram >> 3] as number) >> (gram & 7)) & 1);
}
