import { NEWLINE, TAB } from "./bytes";

/** Set for control characters and anything beyond ASCII, whatever the keywords. */
export const NOT_PLAIN = 1;

/** A keyword's start is enough to set a line aside, and keeps the automaton small. */
const LONGEST_KEYWORD = 32;

const LINE_END = 0x80;
const MARKS = 0xff;
const LANES = 4;

/** The lines of one stretch of a buffer: pairs of a newline's position and that line's marks. */
export class ScannedLines {
  pairs = new Int32Array(1024);
  length = 0;
  /** The marks of the line that is still being read. */
  private marks = 0;

  /** Takes a step of the automaton that has marks, and gives the bare state. */
  note(step: number, position: number): number {
    this.marks |= step & MARKS;
    if (step & LINE_END) {
      if (this.length === this.pairs.length) {
        const larger = new Int32Array(2 * this.length);
        larger.set(this.pairs);
        this.pairs = larger;
      }
      this.pairs[this.length++] = position;
      this.pairs[this.length++] = this.marks & ~LINE_END;
      this.marks = 0;
    }
    return step & ~MARKS;
  }
}

/**
 * Finds the ends of lines and hundreds of keywords, ignoring case, in one pass over the bytes (Aho-Corasick).
 * A regular expression over the same lines costs more than all the rest of reading them.
 */
export class KeywordScanner {
  /** By state and byte: the next state, shifted left by 8, with its marks in the low byte. */
  private readonly next: Int32Array;
  private readonly lanes = Array.from({ length: LANES }, () => new ScannedLines());
  private readonly single = new ScannedLines();

  /** Each mark is a bit from 2 to 64. */
  constructor(groups: readonly { mark: number; keywords: readonly string[] }[]) {
    const trie: TrieNode[] = [{ children: new Map(), marks: 0, fallback: 0 }];
    for (const { mark, keywords } of groups) for (const keyword of keywords) insert(trie, keyword, mark);
    this.next = toTable(trie);
  }

  /**
   * Scans whole lines; the result, in order, holds until the next call. Each step waits for a load from the table,
   * so four stretches are walked side by side to keep the processor busy.
   */
  scan(bytes: Buffer, start: number, end: number): readonly ScannedLines[] {
    const { next, lanes } = this;
    const [laneA, laneB, laneC, laneD] = lanes as [ScannedLines, ScannedLines, ScannedLines, ScannedLines];
    const cut = (share: number): number =>
      bytes.indexOf(NEWLINE, start + Math.floor(((end - start - 1) * share) / LANES)) + 1;
    const [fromB, fromC, fromD] = [cut(1), cut(2), cut(3)];
    const together = Math.min(fromB - start, fromC - fromB, fromD - fromC, end - fromD);
    for (const lane of lanes) lane.length = 0;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = 0; at < together; at++) {
      a = next[a | (bytes[start + at] as number)] as number;
      b = next[b | (bytes[fromB + at] as number)] as number;
      c = next[c | (bytes[fromC + at] as number)] as number;
      d = next[d | (bytes[fromD + at] as number)] as number;
      if (((a | b | c | d) & MARKS) === 0) continue;
      if (a & MARKS) a = laneA.note(a, start + at);
      if (b & MARKS) b = laneB.note(b, fromB + at);
      if (c & MARKS) c = laneC.note(c, fromC + at);
      if (d & MARKS) d = laneD.note(d, fromD + at);
    }
    this.walk(bytes, start + together, fromB, a, laneA);
    this.walk(bytes, fromB + together, fromC, b, laneB);
    this.walk(bytes, fromC + together, fromD, c, laneC);
    this.walk(bytes, fromD + together, end, d, laneD);
    return lanes;
  }

  /** The marks of a buffer that holds one line and its newline. It leaves `scan`'s result alone. */
  marksOf(line: Buffer): number {
    this.single.length = 0;
    this.walk(line, 0, line.length, 0, this.single);
    return this.single.pairs[1] as number;
  }

  private walk(bytes: Buffer, start: number, end: number, from: number, lines: ScannedLines): void {
    const next = this.next;
    let state = from;
    for (let at = start; at < end; at++) {
      state = next[state | (bytes[at] as number)] as number;
      if (state & MARKS) state = lines.note(state, at);
    }
  }
}

interface TrieNode {
  children: Map<number, number>;
  marks: number;
  fallback: number;
}

function insert(trie: TrieNode[], keyword: string, mark: number): void {
  if (!/^[\t -~]+$/.test(keyword)) throw new Error(`A log keyword must be printable ASCII: ${JSON.stringify(keyword)}`);
  let node = trie[0] as TrieNode;
  for (const byte of Buffer.from(keyword.slice(0, LONGEST_KEYWORD).toLowerCase())) {
    if (!node.children.has(byte))
      node.children.set(byte, trie.push({ children: new Map(), marks: 0, fallback: 0 }) - 1);
    node = trie[node.children.get(byte) as number] as TrieNode;
  }
  node.marks |= mark;
}

function toTable(trie: TrieNode[]): Int32Array {
  const table = new Int32Array(trie.length << 8);
  table.fill(NOT_PLAIN, 0, 0x20).fill(NOT_PLAIN, 0x7f, 0x100);
  table[TAB] = 0;
  table[NEWLINE] = LINE_END;
  // Breadth first, so that a state's fallback is complete before the state copies it.
  const queue = [0];
  for (const state of queue) {
    const node = trie[state] as TrieNode;
    const row = state << 8;
    if (state > 0) table.copyWithin(row, node.fallback << 8, (node.fallback + 1) << 8);
    for (const [byte, childState] of node.children) {
      const child = trie[childState] as TrieNode;
      const inherited = table[row | byte] as number;
      child.fallback = inherited >> 8;
      child.marks |= inherited & MARKS;
      table[row | byte] = (childState << 8) | child.marks;
      if (byte >= 0x61 && byte <= 0x7a) table[row | (byte - 0x20)] = (childState << 8) | child.marks;
      queue.push(childState);
    }
  }
  return table;
}
