/** Five bits of each of three characters, which ignores case and lumps each letter with a few other signs. */
function gramOf(first: number, second: number, third: number): number {
  return ((first & 31) << 10) | ((second & 31) << 5) | (third & 31);
}

const STARTS_HERE = 1;
const STARTED_BEFORE = 2;

/**
 * Finds the first of many lower-case literals, ignoring case. It looks up every second position in a table of three
 * characters, which on YAML is several times faster than one regular expression of them all.
 */
export class TriggerSearch {
  /** Set by `find`: the position in the list of the literal that it found. */
  found = -1;
  private readonly grams = new Uint8Array(1 << 15);
  /** A trie: by state and character, the next state or 0. */
  private readonly next: Uint16Array;
  /** By state: the literal that ends there, or -1. */
  private readonly ends = [-1];

  /** Each literal is ASCII and at least three characters long. */
  constructor(literals: readonly string[]) {
    this.next = new Uint16Array((literals.join("").length + 1) << 7);
    literals.forEach((literal, index) => {
      const [a = 0, b = 0, c = 0, d] = Buffer.from(literal);
      this.allow(gramOf(a, b, c), STARTS_HERE);
      for (const last of d === undefined ? Array(32).keys() : [d]) this.allow(gramOf(b, c, last), STARTED_BEFORE);
      let state = 0;
      for (const character of literal) {
        const target = this.next[(state << 7) | character.charCodeAt(0)] || this.ends.push(-1) - 1;
        for (const form of [character, character.toUpperCase()]) this.next[(state << 7) | form.charCodeAt(0)] = target;
        state = target;
      }
      this.ends[state] = index;
    });
  }

  /** Where the first literal from `from` on starts; -1 when there is none. */
  find(text: string, from: number): number {
    const { grams } = this;
    const last = text.length - 2;
    let at = from;
    let first = at < text.length ? text.charCodeAt(at) : 0;
    for (; at < last; at += 2) {
      const third = text.charCodeAt(at + 2);
      const flags = grams[gramOf(first, text.charCodeAt(at + 1), third)] as number;
      first = third;
      if (flags === 0) continue;
      if (flags & STARTED_BEFORE && at > from && this.startsAt(text, at - 1)) return at - 1;
      if (flags & STARTS_HERE && this.startsAt(text, at)) return at;
    }
    return at > from && this.startsAt(text, at - 1) ? at - 1 : -1;
  }

  private allow(gram: number, flag: number): void {
    this.grams[gram] = (this.grams[gram] as number) | flag;
  }

  private startsAt(text: string, start: number): boolean {
    this.found = -1;
    for (let at = start, state = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      state = code < 128 ? (this.next[(state << 7) | code] as number) : 0;
      if (state === 0) break;
      if (this.ends[state] !== -1) this.found = this.ends[state] as number;
    }
    return this.found >= 0;
  }
}
