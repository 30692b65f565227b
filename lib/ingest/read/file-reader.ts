import { stableId } from "../../model/ids";
import type { SecretSighting } from "../../model/manifest";
import { formatTime } from "../../model/time";
import type { JournalEntry } from "../../parse/log/journal-entry";
import { levelOfPriority } from "../../parse/log/levels";
import { Level } from "../../parse/log/line-head";
import { maskSecretFile } from "../../parse/secrets";
import { holdsOnlyClientErrors, SNIFF_LENGTH, sniffContent } from "../../parse/sniff";
import { showReserved } from "../../store/table-writer";
import { type DocumentFile, DocumentReader } from "../documents/document-reader";
import { IntervalReader, jsonOrNull } from "../documents/interval-reader";
import { type JournalDecoder, journalDecoderFor } from "../logs/journal-decoders";
import { LONGEST_LINE } from "../logs/line-splitter";
import type { LogOutput } from "../logs/log-output";
import { LogReader } from "../logs/log-reader";
import { hasOneLetterPerLine, LetterJoiner } from "./letter-lines";
import type { Parsed, ParsedFile } from "./parsed";
import type { PartWriter } from "./part-writer";

export interface ReaderContext {
  /** Replaced after each job, so read it anew each time. */
  parsed: Parsed;
  logs: LogOutput;
  documents: PartWriter;
}

export interface FileReader {
  write(chunk: Buffer): void;
  end(): void;
}

type OnSecret = (kind: string, line: number) => void;

const EMPTY_LIST = /^.{0,200}\bitems"?: ?(?:\[\s*\]|null)/s;
const LARGEST_DATA_FILE = 32 << 20;

/** Picks the reader that a file's first bytes call for. It fills in `file` as it goes. */
export function openFileReader(file: ParsedFile, head: Buffer, context: ReaderContext): FileReader {
  const secrets = new Map<string, SecretSighting>();
  const onSecret: OnSecret = (kind, line) => {
    const seen = secrets.get(kind);
    if (seen) seen.count++;
    else secrets.set(kind, { kind, path: file.path, line, count: 1 });
  };
  const secretFile = file.bytes < SNIFF_LENGTH ? maskSecretFile(file.path, head) : null;
  if (secretFile) onSecret(secretFile.kind, 1);
  const reader = secretFile
    ? documentReader(file, "plain", context, onSecret)
    : pickReader(file, head, context, onSecret);
  return {
    write: (chunk) => reader.write(secretFile?.masked ?? chunk),
    end: () => {
      reader.end();
      context.parsed.secrets.push(...secrets.values());
    },
  };
}

function pickReader(file: ParsedFile, head: Buffer, context: ReaderContext, onSecret: OnSecret): FileReader {
  const journal = journalDecoderFor(head);
  if (journal) return journalReader(journal, file, context, onSecret);
  if (file.placement.role === "unknown" && hasOneLetterPerLine(head)) {
    const isNoLog = holdsOnlyClientErrors(head.toString().replaceAll("\n", ""));
    return rejoined(
      isNoLog ? documentReader(file, "plain", context, onSecret) : logReader(file, context, onSecret),
      context,
    );
  }
  const format = sniffContent(head, file.path, file.placement);
  if (format === "binary") {
    file.content = "binary";
    if (file.placement.role === "log" || (file.placement.role === "resources" && /\.(?:ya?ml|json)$/.test(file.path))) {
      context.parsed.problems.push({
        path: file.path,
        outcome: "skipped",
        reason: "It holds binary data where text is expected.",
      });
    }
    return { write: () => {}, end: () => {} };
  }
  if (format === "log" && !file.placement.data) return logReader(file, context, onSecret);
  return documentReader(file, format === "log" ? "plain" : format, context, onSecret);
}

function logReader(file: ParsedFile, context: ReaderContext, onSecret: OnSecret): FileReader & { reader: LogReader } {
  const reader = new LogReader(file.path, file.placement, context.logs, onSecret);
  return {
    reader,
    write: (chunk) => reader.write(chunk),
    end: () => {
      const { lines, cutLines, ...facts } = reader.end();
      file.content = "log";
      file.lines = lines;
      file.log = facts;
      file.parts = [...new Set(facts.sources.flatMap((source) => source.parts))];
      if (cutLines === 0) return;
      const reason = `${cutLines} of its lines are longer than ${LONGEST_LINE >> 20} MiB, and were cut there.`;
      context.parsed.problems.push({ path: file.path, outcome: "salvaged", reason });
    },
  };
}

function rejoined(log: FileReader, context: ReaderContext): FileReader {
  const joiner = new LetterJoiner(log.write);
  context.parsed.assumptions.push(
    "Some logs were saved with one character on each line. They are shown, and their lines numbered, as put together again.",
  );
  return {
    write: (chunk) => joiner.write(chunk),
    end: () => {
      joiner.end();
      log.end();
    },
  };
}

function journalReader(
  decoder: JournalDecoder,
  file: ParsedFile,
  context: ReaderContext,
  onSecret: OnSecret,
): FileReader {
  const log = logReader(file, context, onSecret);
  const add = (entries: JournalEntry[]): void => {
    for (const { time, host, unit, priority, message, line } of entries) {
      const envelope = time === null ? "" : `${formatTime(time)} ${host ?? "localhost"} ${unit ?? "unknown"}: `;
      log.reader.writeJournalLine(
        envelope + message,
        line,
        priority === null ? Level.unstated : levelOfPriority(priority),
      );
    }
  };
  return {
    write: (chunk) => add(decoder.write(chunk)),
    end: () => {
      add(decoder.end());
      log.end();
    },
  };
}

function documentReader(
  file: ParsedFile,
  format: DocumentFile["format"],
  context: ReaderContext,
  onSecret: OnSecret,
): FileReader {
  const { path, placement } = file;
  const id = stableId(path);
  let whole = "";
  let logs: LogReader | undefined;
  const intervals = placement.data === "ci-intervals" ? new IntervalReader(path) : null;
  file.content = "document";
  const reader = new DocumentReader(
    { path, placement, format },
    {
      segment: (segment, line, endLine, text) => {
        const part = writeSegment(context.documents, { file: id, segment, line, endLine }, text);
        if (file.parts.at(-1) !== part) file.parts.push(part);
        file.lines = Math.max(file.lines, endLine);
        if (segment === 0 && EMPTY_LIST.test(text)) file.isListing = true;
        if (intervals) intervals.write(text);
        else if (placement.data && whole.length <= LARGEST_DATA_FILE) whole += text;
      },
      resource: (resource) => {
        file.objects++;
        context.parsed.resources.push(resource);
      },
      event: (event) => {
        file.objects++;
        context.parsed.events.push(event);
      },
      printed: (object) => {
        file.objects++;
        context.parsed.printed.push(object);
      },
      listing: (listing) => {
        file.isListing = true;
        context.parsed.dataFiles.push(listing);
      },
      logLines: (line, text, source) => {
        // The document's own masking counts the secrets.
        logs ??= new LogReader(path, placement, context.logs, () => {});
        if (source) logs.enterSource(source);
        logs.writeFrom(line, text);
      },
      problem: (problem) => context.parsed.problems.push(problem),
      secret: onSecret,
    },
  );
  return {
    write: (chunk) => reader.write(chunk),
    end: () => {
      reader.end();
      if (logs) file.log = logs.end();
      if (!placement.data) return;
      intervals?.end();
      if (intervals?.lost) {
        const reason = `${intervals.lost} of its intervals are damaged or too many, and are not on the timeline.`;
        context.parsed.problems.push({ path, outcome: "salvaged", reason });
      }
      if (whole.length > LARGEST_DATA_FILE) {
        const reason = `It is larger than ${LARGEST_DATA_FILE >> 20} MiB: it can be browsed, but was not analysed.`;
        context.parsed.problems.push({ path, outcome: "salvaged", reason });
        return;
      }
      const origin = { path, line: 1, text: whole };
      context.parsed.dataFiles.push({
        kind: placement.data,
        value: intervals?.intervals ?? jsonOrNull(whole),
        origin,
        node: placement.source?.node ?? null,
        historic: false,
      });
    },
  };
}

/** Gives the part that holds it. */
function writeSegment(documents: PartWriter, place: Record<string, number>, text: string): number {
  const row = documents.nextRow(text.length);
  for (const name in place) documents.integers(name)[row] = place[name] as number;
  documents.texts("text").addText(row, showReserved(text));
  return documents.part;
}
