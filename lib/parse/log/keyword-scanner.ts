import { TAB } from "./bytes";

/** Set for control characters and anything beyond ASCII, whatever the keywords. */
export const NOT_PLAIN = 1;

/** A keyword's start is enough to set a line aside, and keeps the automaton small. */
const LONGEST_KEYWORD = 32;

const MARKS = 0xff;
const STATE = ~MARKS;
const ZERO = 0x30;

/**
 * Finds hundreds of keywords in one pass over a line (Aho-Corasick): a regular expression costs more than all the
 * rest of reading it. Case is ignored, and any digit stands for any other, so lines of one shape get the same marks.
 */
export class KeywordScanner {
  /** By state and byte: the next state, shifted left by 8, with its marks in the low byte. */
  private readonly next: Int32Array;

  /** Each mark is a bit from 2 to 128. */
  constructor(groups: readonly { mark: number; keywords: readonly string[] }[]) {
    const trie: TrieNode[] = [{ children: new Map(), marks: 0, fallback: 0 }];
    for (const { mark, keywords } of groups) for (const keyword of keywords) insert(trie, keyword, mark);
    this.next = toTable(trie);
  }

  /** Each step waits for a load from the table, so three overlapping stretches of the line are walked side by side. */
  marksOf(bytes: Uint8Array, start: number, end: number): number {
    const { next } = this;
    const steps = Math.min(end - start, Math.ceil((end - start + 2 * LONGEST_KEYWORD) / 3));
    const last = end - steps;
    const middle = (start + last) >>> 1;
    let a = 0;
    let b = 0;
    let c = 0;
    let marks = 0;
    for (let at = 0; at < steps; at++) {
      a = next[(a & STATE) | (bytes[start + at] as number)] as number;
      b = next[(b & STATE) | (bytes[middle + at] as number)] as number;
      c = next[(c & STATE) | (bytes[last + at] as number)] as number;
      marks |= a | b | c;
    }
    return marks & MARKS;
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
  for (const byte of Buffer.from(keyword.slice(0, LONGEST_KEYWORD).toLowerCase().replace(/\d/g, "0"))) {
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
      const step = (childState << 8) | child.marks;
      table[row | byte] = step;
      if (byte >= 0x61 && byte <= 0x7a) table[row | (byte - 0x20)] = step;
      if (byte === ZERO) table.fill(step, row | ZERO, (row | ZERO) + 10);
      queue.push(childState);
    }
  }
  return table;
}
