import { stableId } from "../../model/ids";
import { type JsonObject, objectAt, textAt } from "../../model/json";
import { formatTimeOrNull } from "../../model/time";
import { parseBody } from "../../parse/object-text";
import { type Choice, only, type Selection } from "../../parse/selection";
import { type ArchiveIndex, amongIds } from "../archive-index";
import { keyOf, recordsByKey } from "./records";
import type { StoredResource } from "./rows";
import { WholeResources } from "./whole";

/** The same rows, each with its object's stored text. Only the parts that hold them are read. */
export async function withTexts<Row extends Pick<StoredResource, "path" | "segment">>(
  index: ArchiveIndex,
  rows: readonly Row[],
  signal?: AbortSignal,
): Promise<(Row & { text: string })[]> {
  if (rows.length === 0) return [];
  const ids = new Map([...new Set(rows.map(({ path }) => path))].map((path) => [path, stableId(path)]));
  const placeOf = ({ path, segment }: Row): string => `${ids.get(path)}:${segment}`;
  const files = await index.database.all<{ parts: string }>(
    `SELECT DISTINCT parts FROM ${index.table("files")} WHERE content = 'document' AND ${amongIds("id", [...ids.values()])}`,
    {},
    signal,
  );
  const parts = new Set(files.flatMap((file) => JSON.parse(file.parts) as number[]));
  if (parts.size === 0) return rows.map((row) => ({ ...row, text: "" }));
  const segments = await index.database.all<{ key: string; text: string }>(
    `SELECT file || ':' || segment AS key, text FROM ${index.parts("documents", parts)}
     WHERE ${amongIds("file", [...ids.values()])} AND key IN (SELECT unnest(string_split($keys, ',')))`,
    { keys: rows.map(placeOf).join(",") },
    signal,
  );
  const texts = new Map(segments.map(({ key, text }) => [key, text]));
  return rows.map((row) => ({ ...row, text: texts.get(placeOf(row)) ?? "" }));
}

export interface Bodied {
  row: StoredResource;
  body: JsonObject;
  /** Only some of its fields are known. */
  partial: boolean;
}

/** Each row's object, with its kind, name and namespace even where a collector left them to the file's place. */
export async function readBodies(
  index: ArchiveIndex,
  rows: readonly StoredResource[],
  selection: Selection | true = true,
  signal?: AbortSignal,
): Promise<Bodied[]> {
  const wanted = selection === true ? true : withIdentity(selection);
  const read = (await withTexts(index, rows, signal)).map(({ text, ...row }) => ({
    row,
    body: ownBody(row, text, wanted),
  }));
  const others = await ingestedBodies(
    index,
    read.flatMap(({ row, body }) => (body || isEvent(row) ? [] : row)),
  );
  return read.map(({ row, body }) => {
    if (body) return { row, body, partial: false };
    const found = isEvent(row) ? eventOf(row) : others.get(keyOf(row));
    return { row, body: identified(row, found), partial: textAt(found, "metadata", "resourceVersion") === null };
  });
}

/** Null unless the text is this object alone: it may be damaged, printed by `describe`, or a whole list. */
export function ownBody(row: StoredResource, text: string, selection: Selection | true = true): JsonObject | null {
  const body = parseBody(text, selection);
  return body && isBodyOf(row, body) ? identified(row, body) : null;
}

function identified({ kind, name, namespace }: StoredResource, body: JsonObject | undefined): JsonObject {
  return { ...body, kind, metadata: { ...objectAt(body, "metadata"), name, ...(namespace !== null && { namespace }) } };
}

function withIdentity({ fields, rest }: Selection): Selection {
  const identity = { metadata: only({ name: true }), name: true, reason: true, items: "key" as const };
  return { rest, fields: new Map<string, Choice>([...(rest === true ? [] : Object.entries(identity)), ...fields]) };
}

function isEvent({ group, kind }: StoredResource): boolean {
  return group === "" && kind === "Event";
}

function isBodyOf(row: StoredResource, body: JsonObject): boolean {
  if (isEvent(row))
    return !("items" in body) && ["reason", "involvedObject", "regarding"].some((field) => field in body);
  return (textAt(body, "metadata", "name") ?? textAt(body, "name")) === row.name;
}

function eventOf(row: StoredResource): JsonObject {
  const cells: Record<string, string> = JSON.parse(row.columns ?? "{}");
  return {
    involvedObject: JSON.parse(row.owners ?? "[]")[0],
    type: cells.Type,
    reason: cells.Reason,
    message: cells.Message,
    count: Number(cells.Count ?? 1),
    firstTimestamp: formatTimeOrNull(row.created),
    lastTimestamp: cells["Last seen"] || null,
  };
}

/** The slow way, by the records that analysis reads. */
async function ingestedBodies(index: ArchiveIndex, rows: readonly StoredResource[]): Promise<Map<string, JsonObject>> {
  if (rows.length === 0) return new Map();
  const records = await recordsByKey(index);
  const whole = await new WholeResources(index).fetch(rows.flatMap((row) => records.get(keyOf(row)) ?? []));
  return new Map(whole.map((resource) => [keyOf(resource), resource.body]));
}
