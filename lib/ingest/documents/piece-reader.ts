import { YAMLException } from "js-yaml";
import { listing } from "../../model/listings";
import type { SourceIdentity } from "../../model/logs";
import type { ClusterEvent, DataFile, Resource } from "../../model/resources";
import type { IngestProblem, Placement } from "../../model/upload";
import { countNewlines, detach } from "../../parse/lines";
import type { Damage, ListType, PieceHandler } from "../../parse/pieces";
import type { PrintedObject } from "../printed/records";
import { DamageReport, excerptOf, type Flaw } from "./damage-report";
import { type Candidate, ObjectReader, type Outcome } from "./object-reader";
import { type SegmentSink, SegmentWriter } from "./segment-writer";

export interface DocumentSink extends SegmentSink {
  resource(resource: Resource): void;
  event(event: ClusterEvent): void;
  printed(object: PrintedObject): void;
  listing(listing: DataFile): void;
  /** Unmasked lines of a log that the file holds between its objects, from `line` on. */
  logLines(line: number, text: string, source?: Partial<SourceIdentity>): void;
  problem(problem: IngestProblem): void;
}

export interface DocumentFile {
  path: string;
  placement: Placement;
  format: "yaml" | "json" | "capture" | "plain";
}

/** In characters: how much may wait for a list that names its kind last. */
const MOST_WAITING = 64 * 1024 * 1024;
const LOOKS_LIKE_OBJECT = /\b(?:apiVersion|involvedObject|resourceVersion)"?\s?:/;
const LOOKS_LIKE_ERROR = /error|forbidden|unable to|refused|unauthorized|not found|timeout/i;

/** Makes segments, records and a problem out of the pieces of one file. */
export class PieceReader implements PieceHandler {
  readonly segments: SegmentWriter;
  private readonly objects: ObjectReader;
  private readonly report = new DamageReport();
  private waiting: Candidate[] = [];
  private waitingSize = 0;
  /** Of objects and events. */
  count = 0;
  private lastKind: string | null = null;
  /** Damage matters only in a file that was meant to hold objects. */
  private meantForObjects = false;
  private sawValidText = false;
  private listLine: { line: number; text: string } | null = null;

  constructor(
    private readonly file: DocumentFile,
    private readonly sink: DocumentSink,
  ) {
    this.segments = new SegmentWriter(sink);
    this.objects = new ObjectReader(file.path, file.placement);
  }

  text(text: string): void {
    this.noteList(text);
    if (!this.meantForObjects && this.count === 0)
      this.meantForObjects = /^items:|"items"\s?:/m.test(text) && LOOKS_LIKE_OBJECT.test(text);
    this.segments.addText(text);
  }

  candidate(raw: string, list: ListType | null, endsAbruptly: boolean): void {
    if (list === null && this.count === 0) this.noteList(raw);
    let text = this.segments.mask(raw);
    const candidate = { text, line: this.segments.line, segment: this.segments.objectSegment, list };
    const outcome = this.read(candidate, endsAbruptly);
    const doubtful = isIncomplete(outcome, candidate, endsAbruptly);
    if (doubtful) {
      this.meantForObjects = true;
      this.note("cut-short", candidate.line);
    }
    const waits = outcome?.is === "untyped" && list !== null && list.kind === null && this.waitingSize < MOST_WAITING;
    if (this.mayBeSecret(doubtful && outcome?.is === "other" ? null : outcome, list))
      text = this.segments.mask(text, true);
    if (outcome?.is === "objects" || waits) this.segments.addObject(text);
    else this.segments.addMasked(text);
    if (waits) {
      this.waiting.push({ ...candidate, text });
      this.waitingSize += text.length;
    } else if (outcome) this.accept(outcome, candidate, doubtful);
  }

  fragment(text: string): void {
    this.meantForObjects ||= LOOKS_LIKE_OBJECT.test(text);
    this.segments.addMasked(this.segments.mask(text, this.mayBeSecret(null, null)));
  }

  logLines(text: string, source?: Partial<SourceIdentity>): void {
    const masked = this.segments.maskLog(text);
    this.sink.logLines(this.segments.line, text, source);
    this.segments.addMasked(masked);
  }

  endList(): void {
    for (const candidate of this.waiting) {
      const outcome = this.read(candidate, false);
      if (outcome) this.accept(outcome, candidate, false);
    }
    [this.waiting, this.waitingSize] = [[], 0];
  }

  damage(damage: Damage, excerpt: string): void {
    this.meantForObjects ||= damage === "oversized";
    this.report.add(damage, () => {
      const line = this.segments.line;
      if (damage === "garbage" && line === 1) this.meantForObjects ||= LOOKS_LIKE_ERROR.test(excerpt);
      return { line, detail: excerptOf(excerpt) };
    });
  }

  end(): void {
    this.segments.flush();
    const { path, placement, format } = this.file;
    const expected = format === "capture" || (placement.role === "resources" && !this.sawValidText);
    const { plural, namespace } = placement.resource ?? {};
    if (plural && namespace && path.endsWith(`/${plural}.yaml`) && this.listLine && this.report.isClean) {
      this.sink.listing(listing(plural, namespace, { path, ...this.listLine }));
    }
    if (format === "plain" || !(this.count > 0 || this.meantForObjects || expected)) return;
    const problem = this.report.problem(path, this.count);
    if (problem) this.sink.problem(problem);
  }

  private noteList(text: string): void {
    const found = this.listLine ? null : /^items:(?: \[\]| null)?$/m.exec(text);
    if (found)
      this.listLine = { line: this.segments.line + countNewlines(text, 0, found.index), text: detach(found[0]) };
  }

  /** Null when the text is invalid. */
  private read(candidate: Candidate, doubtful: boolean): Outcome | null {
    try {
      return this.objects.read(candidate);
    } catch (error) {
      if (!(error instanceof YAMLException || error instanceof RangeError)) throw error;
      this.meantForObjects ||= LOOKS_LIKE_OBJECT.test(candidate.text);
      const reason = error instanceof YAMLException ? error.reason : error.message;
      if (!doubtful) this.note("invalid", candidate.line, reason.slice(0, 160));
      return null;
    }
  }

  private accept(outcome: Outcome, { line, text }: Candidate, doubtful: boolean): void {
    if (outcome.is === "objects") {
      this.count += outcome.resources.length + outcome.events.length;
      this.lastKind = outcome.type?.kind ?? null;
      // Without a version, a copy that may be incomplete gives way to any other.
      for (const resource of outcome.resources)
        this.sink.resource(doubtful ? { ...resource, resourceVersion: null } : resource);
      for (const event of outcome.events) this.sink.event(event);
    } else if (outcome.is === "failure") {
      this.meantForObjects = true;
      this.note("failure", line, excerptOf(outcome.message));
    } else if (outcome.is === "untyped" && /\b(?:uid|resourceVersion)"?:/.test(text)) {
      this.meantForObjects = true;
      this.note("untyped", line);
    } else if (outcome.is === "nameless" && this.file.placement.resource?.plural !== undefined) {
      this.note("nameless", line, outcome.kind.slice(0, 100));
    } else this.sawValidText = true;
  }

  note(flaw: Flaw, line: number, detail?: string): void {
    this.report.add(flaw, () => ({ line, detail }));
  }

  /** Whether text with `data` and no kind of its own is a Secret. Sorted keys put `data` first, so a cut loses the kind. */
  private mayBeSecret(outcome: Outcome | null, list: ListType | null): boolean {
    if (outcome?.is === "objects") return outcome.type?.kind === "Secret" && !outcome.stated;
    if (outcome?.is === "untyped" || list?.kind === "SecretList") return true;
    const name = this.file.path.split("/").slice(-2).join("/");
    if (this.lastKind === "Secret" || /secret/i.test(name)) return true;
    return (
      outcome === null && this.lastKind === null && !/configmap/i.test(name) && this.file.placement.data === undefined
    );
  }
}

/** YAML has no closing mark, so a cut between two lines shows only in what is missing. */
function isIncomplete(outcome: Outcome | null, { text, list }: Candidate, endsAbruptly: boolean): boolean {
  if (outcome?.is === "objects") {
    const [only] = outcome.resources;
    const hasStatusAlways = only?.group === "" && (only.kind === "Pod" || only.kind === "Node");
    return (
      endsAbruptly || (hasStatusAlways && !list && !("status" in only.body) && text.includes("\n  managedFields:"))
    );
  }
  const lacksKind = outcome?.is === "other" && /^apiVersion: v1\n/.test(text) && !text.includes("\nkind:");
  return lacksKind || (endsAbruptly && (Boolean(list?.apiVersion) || LOOKS_LIKE_OBJECT.test(text)));
}
