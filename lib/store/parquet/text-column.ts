import { type Chunk, runHeader, toChunk } from "./pages";

const USUAL_BYTES = 1 << 20;
/** DuckDB reads so many rows at a time, and passes over a page in which it wants none. */
const PAGE_ROWS = 2048;

/** Gathers one row group's texts as the pages that will hold them. A row that is given no text is null. */
export class TextColumn {
  private readonly present = new Uint8Array(PAGE_ROWS / 8);
  /** A page starts with the bits that say which rows are null, and room is left for them. */
  private readonly headroom = this.present.length + 16;
  private readonly pages: Chunk[] = [];
  private bytes = Buffer.allocUnsafeSlow(USUAL_BYTES);
  private view = viewOf(this.bytes);
  private end = this.headroom;
  private source = { bytes: this.bytes as Buffer, view: this.view };

  addText(row: number, text: string): void {
    const at = this.reserve(row, 3 * text.length);
    this.commit(row, this.bytes.write(text, at));
  }

  /** The bytes must be valid UTF-8. */
  addBytes(row: number, source: Buffer, start: number, end: number): void {
    const at = this.reserve(row, end - start);
    this.commit(row, source.copy(this.bytes, at, start, end));
  }

  /**
   * Copies eight bytes a step: for a line, that beats the call behind Buffer.copy.
   * Bytes beyond ASCII could spell a NaN, which a copy as a double may alter.
   */
  addAscii(row: number, source: Buffer, start: number, end: number): void {
    if (end - start < 8) {
      this.addBytes(row, source, start, end);
      return;
    }
    if (source !== this.source.bytes) this.source = { bytes: source, view: viewOf(source) };
    const shift = this.reserve(row, end - start) - start;
    const from = this.source.view;
    const to = this.view;
    const last = end - 8;
    for (let at = start; at < last; at += 8) to.setFloat64(at + shift, from.getFloat64(at, true), true);
    to.setFloat64(last + shift, from.getFloat64(last, true), true);
    this.commit(row, end - start);
  }

  /** Empties the column. */
  finish(rows: number): Chunk {
    while (this.pages.length * PAGE_ROWS < rows)
      this.endPage(Math.min(PAGE_ROWS, rows - this.pages.length * PAGE_ROWS));
    const pages = this.pages.splice(0);
    const plainBytes = pages.reduce((sum, page) => sum + page.plainBytes, 0);
    return { pieces: pages.flatMap(({ pieces }) => pieces), dictionaryBytes: 0, plainBytes, range: null };
  }

  private endPage(rows: number): void {
    const { bytes, headroom } = this;
    const header = runHeader(rows, "packed");
    const bits = this.present.subarray(0, Math.ceil(rows / 8));
    const start = headroom - bits.length - header.length - 4;
    bytes.set(header, bytes.writeUInt32LE(header.length + bits.length, start));
    bytes.set(bits, headroom - bits.length);
    this.pages.push(toChunk({ values: rows, body: bytes.subarray(start, this.end) }, null, null));
    bits.fill(0);
    this.end = headroom;
    if (bytes.length > 12 * USUAL_BYTES) this.resize(USUAL_BYTES);
  }

  /** Gives the place of the next text's first byte. */
  private reserve(row: number, room: number): number {
    while (row >= (this.pages.length + 1) * PAGE_ROWS) this.endPage(PAGE_ROWS);
    const at = this.end + 4;
    if (at + room > this.bytes.length) this.resize(at + room + 2 * USUAL_BYTES);
    return at;
  }

  private commit(row: number, length: number): void {
    this.view.setUint32(this.end, length, true);
    this.end += 4 + length;
    const byte = (row & (PAGE_ROWS - 1)) >> 3;
    this.present[byte] = (this.present[byte] as number) | (1 << (row & 7));
  }

  private resize(size: number): void {
    const bytes = Buffer.allocUnsafeSlow(size);
    this.bytes.copy(bytes, 0, 0, this.end);
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }
}

function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
