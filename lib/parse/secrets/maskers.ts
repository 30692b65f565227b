import { countNewlines, lineEnd } from "../lines";
import { awaitedValue } from "./assignments";
import { findSecrets } from "./find-secrets";
import { PrintedSecrets } from "./printed-secrets";
import { encodedLineSpan } from "./private-keys";
import { applySpans, mergeSpans, type Span, type Unfinished } from "./scan";
import { isSecretValue } from "./secret-names";
import { jsonSecretValues, yamlSecretValues } from "./secret-objects";

/** Room for a key's own headers, and for the lines of other writers in between. */
const MOST_IDLE_LINES = 20;

/** Finds secrets in consecutive stretches of one file, each of which ends with a line. */
class SecretFinder {
  unfinished: Unfinished | null = null;

  find(text: string): Span[] {
    const scan = findSecrets(text);
    for (let start = 0; this.unfinished && (start === 0 || start < text.length); ) {
      const end = lineEnd(text, start);
      const span = this.resume(this.unfinished, text.slice(start, end));
      // First, so that it wins over a rule that took the same line for a secret of its own.
      if (span) scan.spans.unshift({ ...span, start: start + span.start, end: start + span.end });
      start = end + 1;
    }
    this.unfinished = scan.unfinished ?? this.unfinished;
    return scan.spans;
  }

  private resume(state: Unfinished, line: string): Span | null {
    const { kind } = state;
    if (state.awaits !== "encoded-lines") {
      this.unfinished = null;
      const value = awaitedValue(line, state.awaits);
      const name = { kind, ambiguous: state.ambiguous ?? false };
      if (!value || !isSecretValue(name, line.slice(value.start, value.end))) return null;
      return { start: value.start, end: value.end, kind };
    }
    const footer = line.indexOf("-----END");
    const found = encodedLineSpan(footer < 0 ? line : line.slice(0, footer), state.counted && state.idleLines === 0);
    const continues = state.counted;
    state.counted ||= found !== null;
    state.idleLines = found ? 0 : state.idleLines + 1;
    if (footer >= 0 || state.idleLines > MOST_IDLE_LINES) this.unfinished = null;
    return found && { ...found, kind, continues };
  }
}

/** Masks a log, line by line. While `open` it must see every line; otherwise only those that hold a trigger. */
export class LineMasker {
  open = false;
  private readonly finder = new SecretFinder();
  private readonly printed = new PrintedSecrets();

  constructor(private readonly onSecret: (kind: string) => void) {}

  mask(line: string): string {
    const found = this.finder.find(line);
    const value = this.printed.find(line);
    if (value) found.push(value);
    const spans = mergeSpans(found);
    this.open = this.finder.unfinished !== null || this.printed.open;
    if (spans.length === 0) return line;
    for (const span of spans) if (!span.continues) this.onSecret(span.kind);
    return applySpans(line, spans);
  }
}

const SECRET_KIND = /kind: +["']?Secret\b/;

/** Masks YAML, JSON and other text many lines at a time, which lets it follow a value over folded lines. */
export class TextMasker {
  private readonly finder = new SecretFinder();

  constructor(private readonly onSecret: (kind: string, line: number) => void) {}

  /** Says that the text so far was complete in itself, so that nothing in it goes on in what follows. */
  close(): void {
    this.finder.unfinished = null;
  }

  /** `mayBeSecret` says that an object here with no kind of its own is to be taken for a Secret. */
  mask(text: string, firstLine: number, mayBeSecret = false): string {
    const holdsSecret = mayBeSecret || (text.includes("Secret") && SECRET_KIND.test(text));
    const values = holdsSecret ? yamlSecretValues(text, mayBeSecret) : [];
    const jsonValues = mayBeSecret ? jsonSecretValues(text, 0, true) : [];
    const spans = mergeSpans([...values, ...jsonValues, ...this.finder.find(text)]);
    if (spans.length === 0) return text;
    let line = firstLine;
    let nextLineAt = lineEnd(text, 0) + 1;
    for (const span of spans) {
      if (span.start >= nextLineAt) {
        line += 1 + countNewlines(text, nextLineAt, span.start);
        nextLineAt = lineEnd(text, span.start) + 1;
      }
      if (!span.continues) this.onSecret(span.kind, line);
    }
    return applySpans(text, spans);
  }
}

/** For stored text that is decoded to be shown: that may lay bare a secret which its encoding hid from ingest. */
export function maskDecoded(text: string): string {
  return new TextMasker(() => {}).mask(text, 1);
}
