import { splitJson } from "../json/split";
import { Feed, opensLog, type PieceHandler, type Reading } from "../pieces";
import { splitYaml } from "../yaml/split";
import { type Command, readCommand } from "./command";
import { endsScript, indentOf, opensScript } from "./outline";
import {
  isClientNote,
  isTimed,
  LARGEST_EXCERPT,
  namesObject,
  OTHER_PROMPT,
  onScreen,
  type Shape,
  shapeAt,
} from "./shapes";

// Cuts what a terminal showed into commands, YAML, JSON, descriptions, tables and other lines, each by its own shape.

/** Receives every line of a capture once, in order. All but `other` end with their newline, if they had one. */
export interface CaptureHandler {
  /** For YAML and JSON, and for lines that are mere text. */
  pieces: PieceHandler;
  /** Null for a command of another program. */
  command(text: string, command: Command | null): void;
  /** Is asked first for each YAML or JSON document. False, with the text left alone, unless it is part of an object. */
  excerpt(text: string): boolean;
  description(text: string): void;
  heading(text: string): void;
  /** False, with the line left alone, if it is no row of the table under way or of the one that the command prints. */
  row(text: string): boolean;
  other(text: string): void;
  end(): void;
}

const IN_YAML = /^(?:[a-z"'][\w"'./-]*:(?:\s|$)|-(?:\s|$)|---|\.\.\.|#)/;
const CLIENT_ERROR = /^(?:error|bash|sh|zsh):/;
const KEYED = /^[A-Z][\w -]{0,60}:(?:\s|$)/;
const UNKEYED =
  /^(?:Data$|BinaryData$|====|--|Resource\s|Type\s+Resource|Resource (?:Quotas|Limits)|No (?:resource|LimitRange))/;
const LARGEST_DESCRIPTION = 4 << 20;

interface Section {
  /** False if the line is the first after the section. */
  take(line: string, next: string): boolean;
  /** Its lines may be anything, so that only a command with a real prompt ends it. */
  isVerbatim?: boolean;
  margin: number;
  flush?(): void;
  end(): void;
}

export function* splitCapture(feed: Feed, out: CaptureHandler): Reading {
  const splitter = new CaptureSplitter(out);
  while (!feed.ended) {
    splitter.write(feed.take(feed.text.lastIndexOf("\n") + 1), false);
    yield* feed.more();
  }
  splitter.write(feed.take(feed.text.length), true);
  out.end();
}

class CaptureSplitter {
  private section: Section | null = null;
  /** A line is judged with the next one that is not blank, so the last of a block waits. */
  private waiting: string[] = [];
  private prompt = "";
  private inLog = false;
  /** YAML was asked for, and has not begun. It may start with any key. */
  private awaitsYaml = true;

  constructor(private readonly out: CaptureHandler) {}

  write(text: string, isLast: boolean): void {
    const fresh = text.split("\n").map((line, at, all) => onScreen(line) + (at < all.length - 1 ? "\n" : ""));
    const lines = this.waiting.concat(fresh.at(-1) === "" ? fresh.slice(0, -1) : fresh);
    const judged = isLast ? lines.length : Math.max(lines.findLastIndex(isFilled), lines.length - 100, 0);
    for (let at = 0, next = 0; at < judged; at++) {
      while (next < lines.length && (next <= at || !isFilled(lines[next] ?? ""))) next++;
      this.read(lines[at] ?? "", (lines[next] ?? "").trimEnd());
    }
    this.waiting = lines.slice(judged);
    if (isLast) this.close();
    else this.section?.flush?.();
  }

  private read(line: string, next: string): void {
    const { section, out } = this;
    const content = line.trimEnd();
    const isInside = section !== null && (content === "" || indentOf(line) > section.margin);
    if (!isInside && this.readPrompt(line, content)) return;
    if (section?.take(line, next)) return;
    this.close();
    const shape = this.inLog ? null : this.awaitsYaml && opensYaml(content, next) ? "yaml" : shapeAt(content, next);
    this.awaitsYaml &&= content === "" || isClientNote(content);
    if (shape === "table") out.heading(line);
    else if (shape || opensLog(line)) {
      this.section = openSection(shape ?? "yaml", line, out);
      this.section.take(line, next);
    } else if (this.inLog || !out.row(line)) out.other(line);
  }

  private readPrompt(line: string, content: string): boolean {
    const command = readCommand(content);
    const prompt = command?.prompt.trim() ?? "";
    const isPrompted = OTHER_PROMPT.test(content) || (this.prompt.length > 1 && content.startsWith(this.prompt));
    // A script or a log may hold commands of its own.
    const isQuoted = (this.section?.isVerbatim || this.inLog) && /^[#+]*$/.test(prompt) && prompt !== this.prompt;
    if (!isPrompted && (!command || isQuoted || (this.section?.isVerbatim && prompt === ""))) return false;
    this.close();
    if (command) this.prompt = prompt;
    this.inLog = command?.verb === "logs" && !command.redirected;
    this.awaitsYaml = command?.output === "yaml";
    this.out.command(line, command);
    return true;
  }

  private close(): void {
    this.section?.end();
    this.section = null;
  }
}

function opensYaml(line: string, next: string): boolean {
  return /^(?:---$|[a-z]\w*:(?: |$))/.test(line) && !CLIENT_ERROR.test(line) && IN_YAML.test(next.trim());
}

function isFilled(line: string): boolean {
  return /\S/.test(line);
}

function openSection(shape: Exclude<Shape, "table">, first: string, out: CaptureHandler): Section {
  if (shape === "excerpt") return new Excerpt(first, out);
  return shape === "description" ? new Description(first, out) : new DocumentSection(shape, first, out);
}

function piecesOf(out: CaptureHandler): PieceHandler {
  const { pieces } = out;
  return {
    candidate: (text, list, doubtful) => {
      if (list !== null || !out.excerpt(text)) pieces.candidate(text, list, doubtful);
    },
    text: (text) => pieces.text(text),
    fragment: (text) => pieces.fragment(text),
    endList: () => pieces.endList(),
    logLines: (text) => pieces.logLines(text),
    damage: (damage, excerpt) => pieces.damage(damage, excerpt),
  };
}

/** Hands its lines to the splitter for YAML or JSON files, so that a list of any size streams. */
class DocumentSection implements Section {
  readonly margin: number;
  isVerbatim = false;
  private readonly feed: Feed;
  private readonly splitter: Reading;
  private lines = 0;
  private isClosed = false;

  constructor(
    private readonly shape: "yaml" | "json",
    first: string,
    out: CaptureHandler,
  ) {
    this.margin = indentOf(first);
    this.feed = new Feed(piecesOf(out));
    this.splitter = shape === "json" ? splitJson(this.feed) : splitYaml(this.feed);
  }

  take(line: string): boolean {
    const content = line.trim();
    const indent = indentOf(line);
    if (this.isClosed) return false;
    if (this.isVerbatim || opensLog(line)) this.isVerbatim = !line.includes("==== END logs for container ");
    else if (content !== "" && indent <= this.margin) {
      const fits =
        this.shape === "json" ? /^[{}\]"]/.test(content) : IN_YAML.test(content) && !CLIENT_ERROR.test(content);
      if (this.lines > 0 && (!fits || indent < this.margin)) return false;
      this.isClosed = this.shape === "json" && /^(?:\{.*)?\}$/.test(content);
    }
    this.lines++;
    this.feed.text += line;
    return true;
  }

  flush(): void {
    this.splitter.next();
  }

  end(): void {
    this.feed.ended = true;
    this.splitter.next();
  }
}

/** Part of an object's YAML or JSON. If it cannot be read as that, its lines are mere text. */
class Excerpt implements Section {
  readonly margin: number;
  private readonly goesOn: RegExp;
  private text = "";

  constructor(
    first: string,
    private readonly out: CaptureHandler,
  ) {
    this.margin = indentOf(first);
    this.goesOn = /^ *[[{]/.test(first) ? /^[{}]/ : /^(?:[a-z]\w*:(?:\s|$)|- [a-z]\w*:)/;
  }

  take(line: string): boolean {
    const [content, depth] = [line.trim(), indentOf(line) - this.margin];
    const isSibling = depth === 0 && this.goesOn.test(content) && !CLIENT_ERROR.test(content);
    const fits = content !== "" && (depth > 0 || isSibling) && !/^(?:apiVersion|kind|metadata):/.test(line);
    // A quoted message writes its line breaks as blank lines.
    if (this.text !== "" && ((!fits && content !== "") || this.text.length > LARGEST_EXCERPT)) return false;
    this.text += line;
    return true;
  }

  end(): void {
    if (!this.out.excerpt(this.text)) for (const line of this.text.split(/(?<=\n)/)) this.out.other(line);
  }
}

class Description implements Section {
  margin: number;
  isVerbatim = false;
  private text = "";
  private previous = "";
  private inMessage = false;
  private isSecret = false;
  private inEvents = false;

  constructor(
    first: string,
    private readonly out: CaptureHandler,
  ) {
    this.margin = indentOf(first);
  }

  take(line: string, next: string): boolean {
    const content = line.trim();
    const isOuter = content !== "" && indentOf(line) <= this.margin;
    if (this.text.length > LARGEST_DESCRIPTION || (isOuter && this.text !== "" && !this.holds(content, next)))
      return false;
    if (opensScript(content) || endsScript(content)) this.isVerbatim = opensScript(content);
    else if (isOuter) {
      this.margin = Math.min(this.margin, indentOf(line));
      this.isSecret ||= content.startsWith("Type:");
      this.inEvents ||= content.startsWith("Events:") || /^Type\s+Reason\s/.test(content);
      if (content === "====" && this.previous === "Data") this.isVerbatim = !this.isSecret;
      else if (content === "BinaryData" || content.startsWith("Events:")) this.isVerbatim = false;
    } else if (KEYED.test(content) && !this.inMessage) this.inMessage = content.startsWith("Message:");
    else if (/^(?:Exit Code|Reason|Status|Type):/.test(content)) this.inMessage = false;
    if (this.inEvents) this.inMessage = false;
    this.text += line;
    this.previous = content;
    return true;
  }

  private holds(content: string, next: string): boolean {
    if (namesObject(content, next)) return false;
    if (this.isVerbatim) return true;
    const shape = shapeAt(content, next);
    if (shape === "table" || content.startsWith("```")) return false;
    if (this.inMessage) return true;
    if ((shape !== null && shape !== "description") || isTimed(content)) return false;
    return this.previous !== "" || (!this.inEvents && (KEYED.test(content) || UNKEYED.test(content)));
  }

  end(): void {
    this.out.description(this.text);
  }
}
