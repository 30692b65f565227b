import { NEWLINE } from "./bytes";

/** Set for control characters and anything beyond ASCII, whatever the keywords. */
export const NOT_PLAIN = 1;

/** A keyword's start is enough to set a line aside, and keeps the automaton small. */
const LONGEST_KEYWORD = 32;

/**
 * Copies a line and looks for hundreds of keywords, ignoring case, in one pass over its bytes (Aho-Corasick).
 * A regular expression over the same lines costs more than all the rest of reading them.
 */
export class KeywordScanner {
  /** The marks of the keywords in the last line. */
  found = 0;
  /** By state and byte: the next state, shifted left by 8, with its marks in the low byte. */
  private readonly next: Int32Array;

  /** Each mark is one bit of a byte, other than NOT_PLAIN. */
  constructor(groups: readonly { mark: number; keywords: readonly string[] }[]) {
    const trie: TrieNode[] = [{ children: new Map(), marks: 0, fallback: 0 }];
    for (const { mark, keywords } of groups) for (const keyword of keywords) insert(trie, keyword, mark);
    this.next = toTable(trie);
  }

  /** Returns the position of the line's newline, which `source` must have. */
  copyLine(source: Uint8Array, start: number, target: Uint8Array, targetStart: number): number {
    const next = this.next;
    let state = 0;
    let found = 0;
    let at = start;
    let to = targetStart;
    for (let byte = source[at] as number; byte !== NEWLINE; byte = source[++at] as number) {
      target[to++] = byte;
      state = next[(state & ~0xff) | byte] as number;
      found |= state;
    }
    this.found = found & 0xff;
    return at;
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
  table[0x09] = 0;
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
      child.marks |= inherited & 0xff;
      table[row | byte] = (childState << 8) | child.marks;
      if (byte >= 0x61 && byte <= 0x7a) table[row | (byte - 0x20)] = (childState << 8) | child.marks;
      queue.push(childState);
    }
  }
  return table;
}
