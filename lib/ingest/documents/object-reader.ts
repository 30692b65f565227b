import { isObject, type JsonPath, listAt, textAt } from "../../model/json";
import type { ClusterEvent, Origin, Resource } from "../../model/resources";
import type { Placement } from "../../model/upload";
import { detach } from "../../parse/lines";
import { fieldOrigin } from "../../parse/locate";
import { objectText } from "../../parse/object-text";
import type { ListType } from "../../parse/pieces";
import { type Selection, select } from "../../parse/selection";
import { ItemAnchors } from "../../parse/yaml/full-parser";
import {
  isEvent,
  isNamespaced,
  isReducedEvent,
  isStored,
  listedType,
  type ObjectType,
  placedType,
  shapedType,
  statedType,
} from "./object-types";
import { nameOf, type Provenance, toEvent, toResource } from "./records";
import { EVENT_SELECTION, PROBE_SELECTION, selectionOf } from "./selections";

/** Masked text that may be an object, and where it will be stored if so. */
export interface Candidate {
  text: string;
  line: number;
  segment: number;
  list: ListType | null;
}

export type Outcome =
  /** `stated` is false when the type had to be worked out. */
  | { is: "objects"; resources: Resource[]; events: ClusterEvent[]; type: ObjectType | null; stated: boolean }
  /** An object whose type only its list can tell. */
  | { is: "untyped" }
  | { is: "nameless"; kind: string }
  /** The API's refusal, saved in place of what was asked for. */
  | { is: "failure"; message: string }
  | { is: "other" };

const OTHER: Outcome = { is: "other" };

/** One object, whether it has a text of its own or lies in a list that could not be split. */
interface Source {
  peek(key: "kind" | "apiVersion"): string | null;
  parse(selection: Selection | true): unknown;
  origin(field: JsonPath | null): Origin;
}

/** Turns the candidates of one file into records. */
export class ObjectReader {
  private readonly anchors = new ItemAnchors();
  private placed: ObjectType | null | undefined;

  constructor(
    private readonly path: string,
    private readonly placement: Placement,
  ) {}

  /** Throws when the text is invalid. */
  read(candidate: Candidate): Outcome {
    const text = objectText(candidate.text, this.anchors);
    const source: Source = {
      peek: (key) => text.peek(key),
      parse: (selection) => text.parse(selection),
      origin: (field) =>
        field ? this.fieldOrigin(candidate, field) : { path: this.path, line: candidate.line, text: text.lean() },
    };
    const outcome = this.readSource(source, candidate, true);
    if (candidate.list) this.anchors.remember(candidate.text);
    return outcome;
  }

  private readSource(source: Source, candidate: Candidate, mayBeList: boolean): Outcome {
    let [kind, apiVersion] = [source.peek("kind"), source.peek("apiVersion")];
    let type = kind === null ? listedType(candidate.list, this.placement) : null;
    if (type === null && (kind === null || apiVersion === null)) {
      const probe = source.parse(PROBE_SELECTION);
      if (mayBeList && Array.isArray(probe)) return this.readUnsplit(source.parse(true), candidate);
      if (!isObject(probe)) return OTHER;
      [kind, apiVersion] = [textAt(probe, "kind"), textAt(probe, "apiVersion")];
      if (kind === null) {
        if (mayBeList && Array.isArray(probe.items)) return this.readUnsplit(source.parse(true), candidate);
        if (nameOf(probe) === null && !isReducedEvent(probe)) return OTHER;
        this.placed ??= placedType(this.path, this.placement);
        type = shapedType(probe) ?? this.placed;
        if (type === null) return { is: "untyped" };
      }
    }
    if (kind !== null) {
      if (mayBeList && kind.endsWith("List")) {
        const whole = source.parse(true);
        if (isObject(whole) && ("items" in whole || nameOf(whole) === null)) return this.readUnsplit(whole, candidate);
      }
      type = statedType(detach(kind), apiVersion && detach(apiVersion), this.placement);
    }
    if (type === null) return OTHER;
    return isStored(type) ? this.readTyped(source, candidate, type, kind !== null) : readReply(source.parse(true));
  }

  private readTyped(source: Source, candidate: Candidate, type: ObjectType, stated: boolean): Outcome {
    const selection = isEvent(type) ? null : selectionOf(type);
    const object = source.parse(selection ?? EVENT_SELECTION);
    if (!isObject(object)) return OTHER;
    const placedNamespace = this.placement.resource?.namespace;
    const provenance = (field: JsonPath | null): Provenance => ({
      origin: source.origin(field),
      stored: { path: this.path, segment: candidate.segment },
      namespace: placedNamespace !== undefined && (!selection || isNamespaced(type)) ? placedNamespace : null,
    });
    const name = nameOf(object);
    if (!selection && (name !== null || isReducedEvent(object))) {
      const telling = ["message", "note", "reason"].find((field) => field in object) ?? "metadata";
      return { is: "objects", resources: [], events: [toEvent(object, provenance([telling]))], type, stated };
    }
    if (!selection || name === null) return { is: "nameless", kind: type.kind };
    const resource = toResource(type, name, object, provenance(null));
    return { is: "objects", resources: [resource], events: [], type, stated };
  }

  /** A list in flow style, indented or inside another list. Its items share its segment. */
  private readUnsplit(whole: unknown, candidate: Candidate): Outcome {
    const list = { kind: textAt(whole, "kind"), apiVersion: textAt(whole, "apiVersion") };
    const items = Array.isArray(whole) ? whole : listAt(whole, "items");
    const all: Outcome = { is: "objects", resources: [], events: [], type: null, stated: true };
    // Locating an item means passing all before it, so in a long list each is known by the list's first line.
    const locatable = items.length * candidate.text.length < 1e9;
    items.forEach((item, index) => {
      const path = !locatable ? ["kind"] : Array.isArray(whole) ? [index] : ["items", index];
      const source: Source = {
        peek: (key) => textAt(item, key),
        parse: (selection) => select(item, selection),
        origin: (field) => this.fieldOrigin(candidate, [...path, ...(field ?? [])]),
      };
      const outcome = this.readSource(source, { ...candidate, list }, false);
      if (outcome.is !== "objects") return;
      all.resources.push(...outcome.resources);
      all.events.push(...outcome.events);
      if (outcome.type?.kind === "Secret" && !outcome.stated) [all.type, all.stated] = [outcome.type, false];
    });
    return all.resources.length + all.events.length > 0 ? all : OTHER;
  }

  private fieldOrigin({ text, line }: Candidate, field: JsonPath): Origin {
    return fieldOrigin({ path: this.path, line, text }, field);
  }
}

function readReply(reply: unknown): Outcome {
  const failed = isObject(reply) && reply.status === "Failure";
  return failed ? { is: "failure", message: textAt(reply, "message") ?? textAt(reply, "reason") ?? "" } : OTHER;
}
