import { detach } from "../../parse/lines";
import type { ArchiveIndex } from "../archive-index";
import { inBatches, PAGE_CHARACTERS } from "../logs/long-lines";
import { type Excerpt, excerptsOf, type LineOptions, type TextQuery } from "../logs/text-match";

interface Segment {
  segment: number;
  line: number;
  bytes: number;
}

const LINE_END = /[\r\u240d](?=\n)/g;

/** Lines `from` to `to` of a document, given SQL for its segments. */
export class DocumentLines {
  constructor(
    private readonly index: ArchiveIndex,
    private readonly rows: string,
    private readonly range: { from: number; to: number },
    private readonly signal?: AbortSignal,
  ) {}

  /** The whole text, in pieces. */
  async *text(): AsyncGenerator<string> {
    let ended = true;
    for await (const piece of this.pieces(await this.segments())) {
      yield piece.replace(LINE_END, "");
      ended = piece.endsWith("\n");
    }
    if (!ended) yield "\n";
  }

  /** Segments may start and end within a line. Each line is cut as soon as it is whole, so few are held whole. */
  async excerpts(options: TextQuery & LineOptions): Promise<({ line: number } & Excerpt)[]> {
    const { from, to } = this.range;
    const segments = await this.segments();
    const fits = segments.reduce((sum, { bytes }) => sum + bytes, 0) <= PAGE_CHARACTERS;
    const share = Math.floor(PAGE_CHARACTERS / (fits ? 1 : to - from + 1));
    const cut = { ...options, maxLength: Math.min(options.maxLength ?? share, share) };
    const kept = options.q ? PAGE_CHARACTERS : cut.maxLength + 1;
    const page: ({ line: number } & Excerpt)[] = [];
    let open = { line: segments[0]?.line ?? from, text: "", length: 0, last: "" };
    const add = async (lines: (typeof open)[]): Promise<void> => {
      const wanted = lines
        .filter(({ line }) => line >= from && line <= to)
        .map(({ line, text, length, last }) => {
          const bare = length - Number(/[\r\u240d]/.test(last));
          return { line, text: text.slice(0, bare), length: bare };
        });
      const texts = wanted.map(({ text }) => text);
      const excerpts = await excerptsOf(this.index.database, texts, cut, this.signal);
      for (const [position, { line, length }] of wanted.entries()) {
        const excerpt = excerpts[position] as Excerpt;
        page.push({ line, ...excerpt, text: detach(excerpt.text), length });
      }
    };
    for await (const piece of this.pieces(segments)) {
      const whole: (typeof open)[] = [];
      for (const [position, text] of piece.split("\n").entries()) {
        if (position > 0) {
          whole.push(open);
          open = { line: open.line + 1, text: "", length: 0, last: "" };
        }
        open.text += text.slice(0, kept - open.text.length);
        open.length += text.length;
        open.last = text.at(-1) ?? open.last;
      }
      await add(whole);
    }
    await add([open]);
    return page;
  }

  private segments(): Promise<Segment[]> {
    return this.index.database.all<Segment>(
      `SELECT segment, line, strlen(text) AS bytes FROM ${this.rows} WHERE endLine >= $from AND line <= $to ORDER BY segment`,
      this.range,
      this.signal,
    );
  }

  private async *pieces(segments: readonly Segment[]): AsyncGenerator<string> {
    for (const batch of inBatches(segments)) {
      const rows = await this.index.database.all<{ text: string }>(
        `SELECT text FROM ${this.rows} WHERE segment BETWEEN ${batch[0]?.segment} AND ${batch.at(-1)?.segment} ORDER BY segment`,
        {},
        this.signal,
      );
      yield rows.map(({ text }) => text).join("");
    }
  }
}
