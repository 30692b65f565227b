import { listing } from "../../model/listings";
import type { SourceIdentity } from "../../model/logs";
import type { Origin } from "../../model/resources";
import { type Command, isName, targetsOf } from "../../parse/capture/command";
import { isClientNote, kindOfRow } from "../../parse/capture/shapes";
import type { CaptureHandler } from "../../parse/capture/split";
import { type Column, readCells, readColumns } from "../../parse/capture/table";
import { detach } from "../../parse/lines";
import { excerptOf } from "../documents/damage-report";
import {
  guessedType,
  isClusterWide,
  isEvent,
  type ObjectType,
  shapedType,
  typeInFileName,
  typeNamed,
} from "../documents/object-types";
import type { DocumentFile, DocumentSink, PieceReader } from "../documents/piece-reader";
import { readDescription } from "./describe";
import { type Fields, finish } from "./draft";
import { readExcerpt } from "./excerpt";
import { ANY_TYPE, nameAt, type PrintedObject, UNNAMED } from "./records";
import { eventOfRow, objectOfRow, typeOfHeadings, usualHeadings } from "./rows";
import type { Cells } from "./rows/row";
import { CLUSTER_VERSION, inUpgradeReport, readUpgradeReport } from "./upgrade-report";
import { duration, stated, timestamp } from "./values";

interface Table {
  columns: Column[];
  type: ObjectType | null;
  line: number;
  isHeadless?: boolean;
}

/** More than any table has columns. */
const FRAGMENT = 100;
const DESCRIBED = 200;
const NOTHING_FOUND = /^No resources found(?: in (\S+) namespace)?/;

/** Makes objects, events and log lines out of the pieces of one capture. Each command tells what its output is. */
export class CaptureReader implements CaptureHandler {
  private asked: { command: Command; origin: Origin } | null = null;
  /** Something other than a table answered the command, so that it lists nothing for certain. */
  private isAnswerUnclear = false;
  private answered = false;
  private project: string | null = null;
  private table: Table | null = null;
  /** The lines so far of what `oc adm upgrade` says. */
  private report = "";
  private readonly fileType: ObjectType | null;

  constructor(
    private readonly file: DocumentFile,
    private readonly sink: DocumentSink,
    readonly pieces: PieceReader,
  ) {
    this.fileType = typeInFileName(file.path);
  }

  command(text: string, command: Command | null): void {
    this.endCommand(true);
    if (!command) {
      // The log's reader tells an installer's output by its command.
      if (/[$#%>]\s*$/.test(text)) this.keep(text);
      else this.pieces.logLines(text, {});
      return;
    }
    this.asked = { command, origin: this.keep(text) };
    if (command.verb === "project" && isName(command.operands[0] ?? "")) this.project = command.operands[0] ?? null;
  }

  description(raw: string): void {
    this.endReport();
    this.table = null;
    const asked = { type: this.askedType("describe") ?? this.fileType, name: this.askedName() };
    const place = this.store(raw);
    const { type, name, object, endpoints, events, isFragment, ...described } = readDescription(
      place.origin.text,
      asked,
    );
    const namespace = type && isClusterWide(type) ? null : (described.namespace ?? this.namespace());
    const common = { ...place, namespace, cells: null };
    if (type && !described.isOnlyEvents) {
      const fullness = isFragment ? FRAGMENT : DESCRIBED;
      this.emit(object, {
        ...common,
        type,
        name: name ?? nameAt(type, place.origin.line),
        partial: isFragment ? "listed" : "described",
        fullness,
      });
    } else if (events.length === 0) this.pieces.note("untyped", place.origin.line);
    if (described.isFlat) this.pieces.note("flattened", place.origin.line);
    if (endpoints)
      this.emit(endpoints, { ...common, type: { group: "", kind: "Endpoints" }, name, partial: "listed", fullness: 0 });
    const involved = type ? { kind: type.kind, name: name ?? nameAt(type, place.origin.line) } : {};
    const lines = place.origin.text.split("\n");
    for (const { row, event } of events) {
      const origin = {
        ...place.origin,
        line: place.origin.line + row.line,
        text: lines.slice(row.line, row.end + 1).join("\n"),
      };
      const fields = { ...event, involvedObject: { ...(event.involvedObject as Fields), ...involved } };
      this.emit(fields, {
        ...common,
        origin,
        type: { group: "", kind: "Event" },
        name: null,
        partial: "listed",
        fullness: 1,
        table: place.origin.line,
      });
    }
  }

  excerpt(raw: string): boolean {
    const read = readExcerpt(raw);
    if (!read) return false;
    this.endReport();
    const type = this.askedType("get") ?? shapedType(read.body) ?? this.fileType ?? ANY_TYPE;
    const place = this.store(raw);
    const name = this.askedName() ?? nameAt(type, place.origin.line);
    const namespace = isClusterWide(type) ? null : this.namespace();
    const { body = {}, fields } = readExcerpt(place.origin.text) ?? {};
    if (fields) place.origin.fields = fields;
    this.isAnswerUnclear = true;
    this.pieces.count++;
    this.sink.printed({
      ...place,
      type,
      name,
      namespace,
      body,
      ages: [],
      cells: null,
      partial: "listed",
      fullness: FRAGMENT,
    });
    return true;
  }

  heading(text: string): void {
    this.endReport();
    const { line } = this.pieces.segments;
    const columns = readColumns(text.trimEnd());
    const headings = columns.map(({ heading }) => heading);
    const isOwn = this.asked === null || /^(?:get|events)$/.test(this.asked.command.verb);
    const shaped = typeOfHeadings(headings);
    const named = this.answered ? null : this.askedType("get");
    const isPlain = headings.includes("AGE") || shaped !== null;
    const fromFile = isPlain && (shaped === null || /^Repl|Binding$/.test(shaped.kind)) ? this.fileType : null;
    this.table = { columns, line, type: isOwn ? (named ?? fromFile ?? shaped) : null };
    this.answered = true;
    if (this.table.type) this.keep(text);
    else this.pieces.logLines(text, {});
  }

  row(raw: string): boolean {
    if (raw.trim() === "") this.table = null;
    else if (!this.table || this.table.isHeadless) this.table = this.headlessTable(raw) ?? this.table;
    if (!this.table) return false;
    const { columns, line } = this.table;
    const cellsOf = (text: string): Cells => {
      const cells = readCells(columns, text.trimEnd());
      return Object.fromEntries(columns.map(({ heading }, at) => [heading, stated(cells[at])]));
    };
    const seen = cellsOf(raw);
    const isEventRow = this.table.type !== null && isEvent(this.table.type);
    const [, prefix, name = ""] = /^(?:([\w.-]+)\/)?(.*?)(?: \(default\))?$/.exec(seen.NAME ?? "") ?? [];
    if (!(isEventRow ? /^[A-Z][a-z]+$/.test(seen.TYPE ?? "") && seen.REASON : isName(name) && fits(seen, raw)))
      return false;
    const type = prefix && !isEventRow ? guessedType(prefix) : this.table.type;
    if (!type) {
      if ("AGE" in seen) this.pieces.note("untyped", this.pieces.segments.line);
      this.pieces.logLines(raw, {});
      return true;
    }
    const place = this.store(raw);
    const cells = place.origin.text === raw ? seen : cellsOf(place.origin.text);
    const namespace = isClusterWide(type) ? null : (cells.NAMESPACE ?? this.namespace());
    const common = { ...place, type, namespace, partial: "listed" as const, fullness: columns.length };
    if (isEventRow) this.emit(eventOfRow(cells), { ...common, name: null, cells: null, table: line });
    else
      this.emit(objectOfRow(type, cells), {
        ...common,
        name: place.origin.text.includes(name) ? name : UNNAMED,
        cells: shownCells(cells),
      });
    return true;
  }

  other(text: string): void {
    const { verb, operands = [] } = this.asked?.command ?? {};
    if (verb === "adm" && operands.join() === "upgrade" && inUpgradeReport(text, this.report !== "")) {
      this.report += text;
      return;
    }
    this.endReport();
    const content = text.trim();
    const empty = NOTHING_FOUND.exec(content);
    const project = /^(?:Now using|Using|Already on) project "([\w-]+)"/.exec(content)?.[1];
    this.project = project ?? empty?.[1] ?? this.project;
    if (empty) this.answered = true;
    const isLog = this.asked?.command.verb === "logs";
    if (!isLog && (content === "" || empty || project || isClientNote(content) || content.startsWith("```"))) {
      this.keep(text);
      return;
    }
    this.isAnswerUnclear = true;
    if (/^Error from server \((?:Forbidden|Unauthorized)\)/.test(content))
      this.pieces.note("failure", this.pieces.segments.line, excerptOf(content));
    this.pieces.logLines(text, this.logIdentity());
  }

  end(): void {
    this.endCommand(false);
  }

  private endReport(): void {
    if (this.report === "") return;
    const place = this.store(this.report);
    this.report = "";
    this.emit(readUpgradeReport(place.origin.text), {
      ...place,
      type: CLUSTER_VERSION,
      name: "version",
      namespace: null,
      cells: null,
      partial: "listed",
      fullness: FRAGMENT,
    });
  }

  /** A command that printed nothing found nothing, provided that the capture goes on. */
  private endCommand(isFollowed: boolean): void {
    this.endReport();
    const { asked } = this;
    if (asked?.command.verb === "get" && !this.isAnswerUnclear && (this.answered || isFollowed)) {
      const { command, origin } = asked;
      const { kinds, names } = targetsOf(command);
      const isWhole =
        names.length === 0 && !command.filtered && !command.redirected && /^(?:wide)?$/.test(command.output ?? "");
      for (const type of isWhole ? kinds.flatMap((kind) => typeNamed(kind) ?? []) : []) {
        const isEverywhere = command.allNamespaces || isClusterWide(type);
        if (isEverywhere || this.namespace())
          this.sink.listing(listing(type.kind, isEverywhere ? null : this.namespace(), origin));
      }
    }
    [this.asked, this.table, this.answered, this.isAnswerUnclear] = [null, null, false, false];
  }

  private namespace(): string | null {
    return this.asked?.command.namespace ?? this.project ?? this.file.placement.resource?.namespace ?? null;
  }

  private askedName(): string | null {
    const [name = "", ...others] = this.asked ? targetsOf(this.asked.command).names : [];
    return others.length === 0 && isName(name) ? name : null;
  }

  private askedType(verb: string): ObjectType | null {
    const kinds = this.asked?.command.verb === verb ? targetsOf(this.asked.command).kinds : [];
    const [only = ""] = kinds;
    return kinds.length === 1 && only !== "all" && isName(only) ? guessedType(only) : null;
  }

  /** `grep`, `--no-headers` and people leave the rows alone. */
  private headlessTable(first: string): Table | null {
    const kind = kindOfRow(first);
    const isAsked = !this.answered && !this.table && /^(?:wide)?$/.test(this.asked?.command.output ?? "");
    const type = kind ? typeNamed(kind) : isAsked ? this.askedType("get") : null;
    const usual = type && usualHeadings(type);
    if (!type || !usual) return null;
    const isEverywhere = kind === "Pod" ? /^\s*\S+\s+[^\s/]+\s/.test(first) : this.asked?.command.allNamespaces;
    const headings = isEverywhere && !isClusterWide(type) ? ["NAMESPACE", ...usual] : usual;
    const width =
      this.asked?.command.output === "wide" || !usual.includes("AGE")
        ? headings.length
        : headings.indexOf(type.kind === "Node" ? "VERSION" : "AGE") + 1;
    // Starts that no line reaches, since nothing is known of the alignment.
    const columns = headings.slice(0, width).map((heading, at) => ({ heading, start: at * 1e9 }));
    const { line } = this.pieces.segments;
    return /^\S+\s+\S+\s+\S+\s/.test(first.trim()) ? { columns, type, line, isHeadless: true } : null;
  }

  private logIdentity(): Partial<SourceIdentity> {
    const command = this.asked?.command;
    const [target = "", container = null] = command?.verb === "logs" ? command.operands : [];
    const name = target.slice(target.indexOf("/") + 1);
    if (!command || !isName(name)) return {};
    return {
      kind: "container",
      namespace: this.namespace(),
      pod: name,
      container: command.container ?? container,
      run: command.previous ? "previous" : "current",
    };
  }

  /** Stores text that holds no object. */
  private keep(raw: string): Origin {
    const { segments } = this.pieces;
    const text = segments.mask(raw);
    const origin = { path: this.file.path, line: segments.line, text: detach(text.trimEnd()) };
    segments.addMasked(text);
    return origin;
  }

  private store(raw: string): Pick<PrintedObject, "origin" | "stored"> {
    const { segments } = this.pieces;
    const { path } = this.file;
    const text = detach(segments.mask(raw));
    const place = { origin: { path, line: segments.line, text }, stored: { path, segment: segments.objectSegment } };
    segments.addObject(text);
    return place;
  }

  private emit(draft: Fields, record: Omit<PrintedObject, "body" | "ages">): void {
    const { body, fields, ages } = finish(draft);
    this.pieces.count++;
    this.sink.printed({ ...record, body, ages, origin: { ...record.origin, fields } });
  }
}

/** Tells a row from a remark under the table: by its age, or else by its gaps or its numbers. */
function fits(cells: Cells, line: string): boolean {
  const age = cells.AGE ?? cells.SINCE;
  if (age !== undefined) return duration(age) !== undefined || timestamp(age) !== undefined;
  return /^[a-z0-9]/.test(cells.NAME ?? "") && /\S(?: {2}|\t)\s*\S|\s(?:\d+\/\d+|True|False)\s/.test(line);
}

/** The resource table has columns of its own for the others. */
function shownCells(cells: Cells): Record<string, string> {
  const shown = Object.entries(cells).filter(([heading]) => !/^(?:NAME|NAMESPACE|LABELS)$/.test(heading));
  return Object.fromEntries(
    shown.map(([heading, cell = ""]) => [heading, heading === "RESTARTS" ? cell.replace(/ .*/, "") : cell]),
  );
}
