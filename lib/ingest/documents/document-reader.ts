import { StringDecoder } from "node:string_decoder";
import { splitCapture } from "../../parse/capture/split";
import { splitJson } from "../../parse/json/split";
import { Feed, type Reading, splitPlain } from "../../parse/pieces";
import { opensAsJson, SNIFF_LENGTH } from "../../parse/sniff";
import { splitYaml } from "../../parse/yaml/split";
import { CaptureReader } from "../printed/capture-reader";
import { type DocumentFile, type DocumentSink, PieceReader } from "./piece-reader";

export type { DocumentFile, DocumentSink };

export interface DocumentSizes {
  blockBytes: number;
  largestObject?: number;
}

/** Below the size at which V8 allocates a string as a large object, which is slow. */
const DEFAULT_SIZES: DocumentSizes = { blockBytes: 96 * 1024 };

const WEB_SPACES = /^(?:apiVersion:\xa0|metadata:\n\xa0|-\xa0apiVersion:)/m;

/**
 * Streams one text file into masked segments and the objects in them. Bytes are decoded in blocks of a fixed size, so
 * the way they arrive cannot change the result. Lines end in "\n" in the segments, whatever the file had.
 */
export class DocumentReader {
  private readonly decoder = new StringDecoder("utf8");
  private readonly pieces: PieceReader;
  private readonly feed: Feed;
  private readonly splitter: Reading;
  private chunks: Buffer[] = [];
  private buffered = 0;
  /** Carriage returns at a block's end, which a newline in the next may follow. */
  private held = "";
  /** YAML copied from a web page is indented with no-break spaces. Undefined until the first text is seen. */
  private hasWebSpaces: boolean | undefined;

  constructor(
    file: DocumentFile,
    sink: DocumentSink,
    private readonly sizes = DEFAULT_SIZES,
  ) {
    this.pieces = new PieceReader(file, sink);
    this.feed = new Feed(this.pieces, sizes.largestObject);
    this.splitter =
      file.format === "capture"
        ? splitCapture(this.feed, new CaptureReader(file, sink, this.pieces))
        : split(this.feed, file.format);
  }

  write(chunk: Buffer): void {
    const { blockBytes } = this.sizes;
    let at = 0;
    while (this.buffered + chunk.length - at >= blockBytes) {
      const end = at + blockBytes - this.buffered;
      this.chunks.push(chunk.subarray(at, end));
      this.advance(this.decodeBuffered());
      at = end;
    }
    if (at < chunk.length) this.chunks.push(chunk.subarray(at));
    this.buffered += chunk.length - at;
  }

  end(): void {
    this.feed.ended = true;
    this.advance(this.decodeBuffered() + this.decoder.end());
    this.pieces.end();
  }

  private decodeBuffered(): string {
    const [first, second] = this.chunks;
    const bytes = first && !second ? first : Buffer.concat(this.chunks);
    [this.chunks, this.buffered] = [[], 0];
    return this.decoder.write(bytes);
  }

  private advance(decoded: string): void {
    let text = this.held + decoded;
    this.held = "";
    if (text.includes("\r")) {
      if (!this.feed.ended) this.held = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? "";
      // A terminal or a second conversion doubles the carriage return.
      text = text.slice(0, text.length - this.held.length).replace(/\r\r?\n/g, "\n");
    }
    this.hasWebSpaces ??= text.includes("\xa0") && WEB_SPACES.test(text.slice(0, SNIFF_LENGTH));
    this.feed.text += this.hasWebSpaces ? text.replaceAll("\xa0", " ") : text;
    this.splitter.next();
  }
}

/** Goes by the content, since JSON is often saved under a YAML name, and the reverse. */
function* split(feed: Feed, format: DocumentFile["format"]): Reading {
  if (format === "plain") return yield* splitPlain(feed);
  while (!feed.ended && feed.text.length < SNIFF_LENGTH) yield;
  yield* opensAsJson(feed.text) ? splitJson(feed) : splitYaml(feed);
}
