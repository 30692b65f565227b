import { NEWLINE } from "../../parse/log/bytes";
import type { KeywordScanner } from "../../parse/log/keyword-scanner";
import { templateHash } from "../../parse/log/template";

const SLOTS = 1 << 16;
const Field = { hash: 0, check: 1, marks: 2, wordsAt: 3, template: 4, scope: 5, firstRow: 6 } as const;
const SLOT_SIZE = 8;

/**
 * Two lines have one shape when they differ in digits alone. Most lines of a real log repeat an earlier shape, so
 * what does not depend on digits is worked out once. A shape is known by a 64-bit hash, and may be forgotten at any
 * time: it then counts as new.
 */
export class ShapeCache {
  private readonly slots = new Int32Array(SLOTS * SLOT_SIZE);
  /** Where the shape of the line last read is kept. */
  private slot = 0;
  private scopes = 0;
  private bytes: Buffer = Buffer.alloc(0);
  private view = new DataView(this.bytes.buffer);

  constructor(private readonly scanner: KeywordScanner) {}

  /** Reads the line at `start`, which must end in a newline, and gives that newline's position. */
  read(bytes: Buffer, start: number): number {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    const { view, slots } = this;
    const lastWord = bytes.length - 4;
    let hash = 0x2545f491;
    let check = 0x1b873593;
    let at = start;
    for (; at <= lastWord; at += 4) {
      const word = view.getInt32(at, true);
      const newlines = word ^ 0x0a0a0a0a;
      if (((newlines - 0x01010101) & ~newlines & 0x80808080) !== 0) break;
      const blind = withoutDigits(word);
      hash = Math.imul(((hash << 15) | (hash >>> 17)) ^ blind, 0x9e3779b1);
      check = Math.imul((((check << 7) | (check >>> 25)) + blind) | 0, 0x85ebca6b);
    }
    let rest = NEWLINE;
    for (; bytes[at] !== NEWLINE; at++) rest = (rest << 8) | (bytes[at] as number);
    hash = Math.imul(((hash << 15) | (hash >>> 17)) ^ withoutDigits(rest), 0x9e3779b1);
    const slot = (hash >>> 16) * SLOT_SIZE;
    this.slot = slot;
    if (slots[slot + Field.hash] !== hash || slots[slot + Field.check] !== check) {
      slots[slot + Field.hash] = hash;
      slots[slot + Field.check] = check;
      slots[slot + Field.marks] = this.scanner.marksOf(bytes, start, at);
      slots[slot + Field.wordsAt] = -1;
      slots[slot + Field.scope] = 0;
    }
    return at;
  }

  get marks(): number {
    return this.slots[this.slot + Field.marks] as number;
  }

  /** Spares later lines of this shape the closer look that a mark asks for. */
  clear(mark: number): void {
    this.slots[this.slot + Field.marks] = this.marks & ~mark;
  }

  /** `words` is where the template starts, in the line from `start` to `end`. */
  template(start: number, words: number, end: number): number {
    const { slots, slot } = this;
    if (slots[slot + Field.wordsAt] !== words - start) {
      slots[slot + Field.wordsAt] = words - start;
      slots[slot + Field.template] = templateHash(this.bytes, words, end);
    }
    return (slots[slot + Field.template] as number) >>> 0;
  }

  newScope(): number {
    return ++this.scopes;
  }

  /** The first row of this shape within a scope. That is `row` itself when there is none yet. */
  firstRow(scope: number, row: number): number {
    const { slots, slot } = this;
    if (slots[slot + Field.scope] !== scope) {
      slots[slot + Field.scope] = scope;
      slots[slot + Field.firstRow] = row;
    }
    return slots[slot + Field.firstRow] as number;
  }
}

/** Of four bytes, turns each digit into zero and each other byte into a value of its own. */
function withoutDigits(word: number): number {
  const shifted = word ^ 0x30303030;
  const others = (((shifted & 0x7f7f7f7f) + 0x76767676) | shifted) & 0x80808080;
  return shifted & (others | (others - (others >>> 7)));
}
