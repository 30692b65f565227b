import { placeEntry } from "../../archive/layouts";
import { LogOutput } from "../logs/log-output";
import { type FileReader, openFileReader, type ReaderContext } from "./file-reader";
import { nothingParsed, type Parsed, type ParsedFile, type ParseJob } from "./parsed";
import { type NewPartWriter, PartWriter } from "./part-writer";
import type { PartPlace } from "./parts";

const SNIFFED_BYTES = 8192;

interface OpenFile {
  file: ParsedFile;
  /** The pieces that came before there were enough bytes to pick a reader. */
  opening: Buffer[];
  reader: FileReader | null;
}

/** Parses one thread's jobs, in order. Rows go to Parquet parts; all else is returned. */
export class JobParser {
  private readonly context: ReaderContext;
  private readonly writers: PartWriter[] = [];
  private open: OpenFile | null = null;

  constructor(setup: PartPlace) {
    const newWriter: NewPartWriter = (kind, beside) => {
      const writer = new PartWriter(kind, setup, (part) => {
        beside?.(setup.outDir, part.number);
        this.context.parsed.parts.push(part);
      });
      this.writers.push(writer);
      return writer;
    };
    this.context = {
      parsed: nothingParsed(),
      logs: new LogOutput(newWriter),
      documents: newWriter({ table: "documents", unsettled: false }),
    };
  }

  /** Null ends the work, and closes the last parts. */
  parse(job: ParseJob | null): Parsed {
    if (!job) for (const writer of this.writers) writer.close();
    let offset = 0;
    for (const { path, length, last } of job?.pieces ?? []) {
      if (path !== null) this.start(path);
      this.write(this.open as OpenFile, Buffer.from((job as ParseJob).buffer, offset, length), last);
      offset += length;
    }
    const { parsed } = this.context;
    this.context.parsed = nothingParsed();
    return parsed;
  }

  private start(path: string): void {
    const file: ParsedFile = {
      path,
      placement: placeEntry(path),
      content: "empty",
      bytes: 0,
      lines: 0,
      parts: [],
      log: null,
      objects: 0,
    };
    this.open = { file, opening: [], reader: null };
  }

  private write(open: OpenFile, piece: Buffer, last: boolean): void {
    const { file } = open;
    file.bytes += piece.length;
    if (open.reader) open.reader.write(piece);
    else if (!last && file.bytes < SNIFFED_BYTES) open.opening.push(piece);
    else if (file.bytes > 0) {
      const opening = open.opening.length === 0 ? piece : Buffer.concat([...open.opening, piece]);
      open.reader = openFileReader(file, opening.subarray(0, SNIFFED_BYTES), this.context);
      open.reader.write(opening);
    }
    if (!last) return;
    open.reader?.end();
    this.context.parsed.files.push(file);
    this.open = null;
  }
}
