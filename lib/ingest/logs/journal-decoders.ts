import { NEWLINE } from "../../parse/log/bytes";
import { type JournalEntry, journalEntryOfJson } from "../../parse/log/journal-entry";
import { JournalExportDecoder } from "../../parse/log/journal-export";
import { LineSplitter } from "./line-splitter";

export interface JournalDecoder {
  write(chunk: Buffer): JournalEntry[];
  end(): JournalEntry[];
}

/** The decoder for a journal that is written as fields rather than as lines; null for any other file. */
export function journalDecoderFor(head: Buffer): JournalDecoder | null {
  if (head.toString("latin1", 0, 9) === "__CURSOR=") return new JournalExportDecoder();
  if (head[0] !== 0x7b || head[1] === NEWLINE) return null;
  const firstLine = head.subarray(0, head.indexOf(NEWLINE) + 1 || head.length);
  return firstLine.includes('"__REALTIME_TIMESTAMP"') ? new JournalJsonDecoder() : null;
}

class JournalJsonDecoder implements JournalDecoder {
  private readonly entries: JournalEntry[] = [];
  private line = 0;
  private readonly splitter = new LineSplitter((bytes, start, end) => {
    for (const text of bytes.toString("utf8", start, end - 1).split("\n"))
      this.entries.push(journalEntryOfJson(text, ++this.line));
  });

  write(chunk: Buffer): JournalEntry[] {
    this.splitter.write(chunk);
    return this.entries.splice(0);
  }

  end(): JournalEntry[] {
    this.splitter.end();
    return this.entries.splice(0);
  }
}
