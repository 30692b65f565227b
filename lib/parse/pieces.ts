// What the YAML and JSON splitters share: the text that they read, and the pieces that they cut it into.

/** What a list says of its items. It may say so only after them. */
export interface ListType {
  kind: string | null;
  apiVersion: string | null;
}

export type Damage = "cut-short" | "garbage" | "oversized";

/** Receives every character of a file once, in order. */
export interface PieceHandler {
  text(text: string): void;
  /** A document, or an item of `list`. `doubtful` says that its end may be missing. */
  candidate(text: string, list: ListType | null, doubtful: boolean): void;
  /** The start of a candidate whose end is missing. */
  fragment(text: string): void;
  endList(): void;
  /** Whole lines of a container's log. */
  logLines(text: string): void;
  /** Concerns the text that comes next. */
  damage(damage: Damage, excerpt: string): void;
}

/** Pauses whenever it needs more text. */
export type Reading<Result = void> = Generator<void, Result, void>;

/** In characters. etcd stores no object over 1.5 MB, which indentation can make several times larger. */
export const LARGEST_OBJECT = 16 * 1024 * 1024;
const SPILL_STEP = 256 * 1024;
const SPILL_MARGIN = 1024;

/** The part of a file that has arrived and is not yet handed on. */
export class Feed {
  text = "";
  ended = false;
  private spilled = false;

  constructor(
    readonly out: PieceHandler,
    private readonly largest = LARGEST_OBJECT,
  ) {}

  take(length: number): string {
    const taken = this.text.slice(0, length);
    this.text = this.text.slice(length);
    return taken;
  }

  /**
   * Waits for more text. A piece that has outgrown the limit is first handed on as mere text, and the result is how
   * far that moved every position.
   */
  *more(): Reading<number> {
    // Once a piece is mere text, holding on to it would only copy it again with every block.
    const most = this.spilled ? Math.min(this.largest, SPILL_STEP) : this.largest;
    const shift = this.text.length > most ? this.spill() : 0;
    yield;
    return shift;
  }

  /** Hands on the next `length` characters as a candidate, unless their start was spilled. */
  offer(length: number, list: ListType | null, doubtful = false): void {
    if (this.spilled) this.pass(length);
    else this.out.candidate(this.take(length), list, doubtful);
  }

  pass(length: number): void {
    this.spilled = false;
    if (length > 0) this.out.text(this.take(length));
  }

  abandon(length: number): void {
    this.spilled = false;
    this.out.damage("cut-short", "");
    this.out.fragment(this.take(length));
  }

  /** The end of the first match from `from` on, with `lookahead` characters after it at hand; else the file's end. */
  *find(pattern: RegExp, from: number, lookahead: number): Reading<number> {
    for (let start = from; ; ) {
      pattern.lastIndex = start;
      const end = pattern.test(this.text) ? pattern.lastIndex : this.text.length;
      if (this.ended || end + lookahead < this.text.length) return end;
      start = Math.max(start, end - lookahead - 1);
      start = Math.max(0, start - (yield* this.more()));
    }
  }

  private spill(): number {
    if (!this.spilled) this.out.damage("oversized", "");
    this.spilled = true;
    // A cut through a secret would hide it from the masker, so cut between lines, members or words.
    const limit = this.text.length - SPILL_MARGIN;
    const gaps = ["\n", "},", ",", " "].map((gap) => this.text.lastIndexOf(gap, limit) + gap.length);
    const cut = gaps.find((gap) => gap > limit / 2) ?? wholeCharacters(this.text, limit);
    this.out.text(this.take(cut));
    return cut;
  }
}

/** `length`, or one less where that would split a surrogate pair. */
export function wholeCharacters(text: string, length: number): number {
  return (text.charCodeAt(length) & 0xfc00) === 0xdc00 ? length - 1 : length;
}

const LOG_START = "==== START logs for container ";
const LOG_END = /==== END logs for container [^\n]{0,800}\n/;

export function opensLog(text: string): boolean {
  return text.startsWith(LOG_START);
}

/** `kubectl cluster-info dump` prints each container's log between the lists of objects. */
export function* splitLog(feed: Feed): Reading {
  for (;;) {
    const marker = LOG_END.exec(feed.text);
    const isLast = marker !== null || feed.ended;
    const end = marker ? marker.index + marker[0].length : isLast ? feed.text.length : feed.text.lastIndexOf("\n") + 1;
    if (end > 0) feed.out.logLines(feed.take(end));
    if (isLast) return feed.pass(0);
    yield* feed.more();
  }
}

/** Text with no structure, in whole lines. */
export function* splitPlain(feed: Feed): Reading {
  while (!feed.ended) {
    feed.pass(feed.text.lastIndexOf("\n") + 1);
    yield* feed.more();
  }
  feed.pass(feed.text.length);
}
