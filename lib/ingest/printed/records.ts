import type { Origin, Partiality, SegmentRef } from "../../model/resources";
import type { ObjectType } from "../documents/object-types";
import type { Finished } from "./draft";

/** An object or an event as one stretch of a capture states it, before other files have had their say. */
export interface PrintedObject extends Omit<Finished, "fields"> {
  type: ObjectType;
  /** Null for an event. */
  name: string | null;
  /** Null when neither the text nor its command states one. */
  namespace: string | null;
  partial: Partiality;
  /** How much it tells, against another copy of the same object. */
  fullness: number;
  /** A table's own cells. */
  cells: Record<string, string> | null;
  /** For an event: the line at which its table starts. */
  table?: number;
  origin: Origin;
  stored: SegmentRef;
}

/** The name of an object whose description was pasted without its start. */
export const UNNAMED = "(unnamed)";

/** For conditions whose object nothing tells. */
export const ANY_TYPE: ObjectType = { group: "", kind: "Object" };

/** Parts of one kind are taken for one object. Those of no kind may be of any, and are kept apart. */
export function nameAt(type: ObjectType, line: number): string {
  return type === ANY_TYPE ? `(line ${line})` : UNNAMED;
}

/** A description and its events share one. */
export function segmentOf({ stored }: PrintedObject): string {
  return `${stored.path}\n${stored.segment}`;
}
