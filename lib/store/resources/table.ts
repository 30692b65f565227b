import type { ResourceKind, ResourcePage, ResourceRow } from "../../model/api/explore";
import { QueryError } from "../../model/errors";
import type { Micros } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import type { Parameters } from "../database";
import { nextOffset, type Slice } from "../slices";
import { allWordsSql } from "../word-filter";
import { jsonFieldSql, jsonPointer, labelSelectorSql } from "./label-selector";
import { pageOf, type SortedRows } from "./page";
import { STORED_SQL, type StoredResource, toResourceRow } from "./rows";

/** Cells that take the place of the stored ones. */
export interface PrintedCells {
  headings: string[];
  /** A list of `{key, cells}`: "namespace/name", and a JSON object. */
  json: string;
}

export interface ResourceQuery {
  /** Without it, objects of every kind. */
  kind?: string;
  /** Without it, the core group if that has the kind, else the group with most such objects. */
  group?: string;
  namespace?: readonly string[];
  node?: readonly string[];
  labels?: string;
  /** Keeps Warning events alone, or the objects that it names as "namespace/name". Needs a kind. */
  unwell?(type: ResourceKind): Promise<string[]>;
  printed?(type: ResourceKind): Promise<PrintedCells | null>;
  /** Words that the name, the namespace, the node or the cells must hold. */
  q?: string;
  /** These bound events alone: any other object is the state at collection, whenever it was made. */
  from?: Micros;
  to?: Micros;
  /** A field of FIELD_ORDERS, or a heading. */
  sort?: string;
  descending?: boolean;
}

interface Selection extends SortedRows {
  headings: string[];
}

const FIELD_ORDERS = new Set(["kind", "namespace", "name", "node", "created"]);
const GENERIC_HEADINGS = new Set(["STATUS", "READY", "AVAILABLE", "DEGRADED", "REACHABLE"]);
const KEY = "coalesce(namespace, '') || '/' || name";
const HEADING_SAMPLE = 5000;
const LAST_SEEN = "Last seen";

export function listKinds(index: ArchiveIndex): Promise<ResourceKind[]> {
  return index.memo("resource-kinds", () =>
    index.database.all<ResourceKind>(
      `SELECT "group", kind, count(*) AS count, count(namespace) > 0 AS namespaced
       FROM ${index.table("resources")} GROUP BY "group", kind ORDER BY kind, "group" <> '', count DESC, "group"`,
    ),
  );
}

export async function listResources(
  index: ArchiveIndex,
  query: ResourceQuery,
  slice: Slice,
  signal?: AbortSignal,
): Promise<ResourcePage> {
  const selection = await select(index, query);
  const { total, rows } = await pageOf(index, selection, slice, signal);
  return { total, headings: selection.headings, resources: rows.map(toResourceRow), next: nextOffset(slice, total) };
}

/** Every row of a table, however many. A bad query is refused before the first batch. */
export async function streamResources(
  index: ArchiveIndex,
  query: ResourceQuery,
): Promise<{ headings: string[]; batches: AsyncGenerator<ResourceRow[]> }> {
  const { headings, rows, order, parameters } = await select(index, query);
  async function* batches(): AsyncGenerator<ResourceRow[]> {
    const sql = `SELECT ${STORED_SQL} FROM ${rows} ORDER BY ${order}`;
    for await (const batch of index.database.batches<StoredResource>(sql, parameters)) yield batch.map(toResourceRow);
  }
  return { headings, batches: batches() };
}

export async function resolveType(
  index: ArchiveIndex,
  kind: string,
  group: string | undefined,
): Promise<ResourceKind | undefined> {
  const wanted = group === "core" ? "" : group;
  return (await listKinds(index)).find(
    (type) => type.kind.toLowerCase() === kind.toLowerCase() && (wanted === undefined || type.group === wanted),
  );
}

async function select(index: ArchiveIndex, query: ResourceQuery): Promise<Selection> {
  const type = query.kind ? await resolveType(index, query.kind, query.group) : undefined;
  const stored = type ? await headingsOf(index, type) : [];
  // Ingest has a printer of its own for the kinds whose columns the API server computes.
  const printed = type && stored.every((heading) => GENERIC_HEADINGS.has(heading)) ? await query.printed?.(type) : null;
  const headings = printed?.headings ?? stored;
  const labels = labelSelectorSql(query.labels ?? "");
  const words = allWordsSql(searchableSql(headings, query.q ?? ""), query.q ?? "");
  const parameters: Parameters = { ...labels.parameters, ...words.parameters };
  const conditions: string[] = [];
  if (query.kind) {
    conditions.push(`kind = $kind AND "group" = $group`);
    Object.assign(parameters, { kind: type?.kind ?? null, group: type?.group ?? null });
  }
  for (const field of ["namespace", "node"] as const) {
    const values = query[field] ?? [];
    if (values.length === 0 || (field === "namespace" && type?.namespaced === false)) continue;
    conditions.push(`${field} IN (${values.map((_, position) => `$${field}${position}`).join(", ")})`);
    for (const [position, value] of values.entries()) parameters[`${field}${position}`] = value;
  }
  if (query.unwell && !query.kind) throw new QueryError("Give a kind together with unhealthy.");
  if (query.unwell && type?.kind === "Event") conditions.push(`contains("columns", '"Type":"Warning"')`);
  else if (query.unwell && type) {
    parameters.unwell = (await query.unwell(type)).join("\n");
    conditions.push(`${KEY} IN (SELECT unnest(string_split($unwell, chr(10))))`);
  }
  if (type?.kind === "Event") conditions.push(...eventRange(query));
  const sort = query.sort ?? (type?.kind === "Event" ? LAST_SEEN : undefined);
  const descending = query.descending ?? (query.sort === undefined && sort !== undefined);
  const keys = sort === undefined ? [] : sortKeys(sort, headings, parameters);
  if (printed) parameters.printed = printed.json;
  const table = printed
    ? `(SELECT stored.* REPLACE (cells AS "columns"), file_row_number FROM ${index.table("resources")} AS stored
        JOIN (SELECT DISTINCT ON (key) * FROM (SELECT unnest(from_json($printed, '[{"key": "VARCHAR", "cells": "VARCHAR"}]'), recursive := true))) ON key = ${KEY})`
    : index.table("resources");
  return {
    headings,
    rows: `${table} WHERE ${[...conditions, labels.condition, words.condition].join(" AND ")}`,
    order: [...keys.map((key) => `${key} ${descending ? "DESC" : "ASC"} NULLS LAST`), "file_row_number"].join(", "),
    parameters,
  };
}

function eventRange({ from, to }: ResourceQuery): string[] {
  return [
    ...(from === undefined ? [] : [`(created >= ${Math.floor(from)} OR lastSeen >= ${Math.floor(from)})`]),
    ...(to === undefined ? [] : [`created <= ${Math.floor(to)}`]),
  ];
}

/** The cells' JSON is far quicker to search unparsed, but then "ready" would find every pod by a heading. */
function searchableSql(headings: readonly string[], search: string): string {
  const names = headings.join(" ").toLowerCase();
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const plain = words.every((word) => /^\w[\w./:=-]*$/.test(word) && !names.includes(word));
  const cells = plain ? '"columns"' : `array_to_string(try(json_extract_string("columns", '$.*')), ' ')`;
  return `concat_ws(' ', namespace, name, node, ${headings.length > 0 ? cells : "kind"})`;
}

function sortKeys(sort: string, headings: readonly string[], parameters: Parameters): string[] {
  if (sort === "name" || sort === "node") return [naturally(sort)];
  if (FIELD_ORDERS.has(sort)) return [sort];
  if (sort === LAST_SEEN) return ["lastSeen"];
  if (!headings.includes(sort)) {
    throw new QueryError(
      `This table cannot be sorted by "${sort}". Use one of: ${[...FIELD_ORDERS, ...headings].join(", ")}.`,
    );
  }
  parameters.heading = jsonPointer(sort);
  const cell = `nullif(${jsonFieldSql('"columns"', "$heading")}, '')`;
  // "10" after "9", and "10/12" after "2/2".
  return [`try_cast(split_part(split_part(${cell}, '/', 1), ' ', 1) AS DOUBLE)`, naturally(cell)];
}

/** Gives all numbers within a text one length, so that 10.0.0.9 sorts before 10.0.0.10. */
function naturally(text: string): string {
  return String.raw`regexp_replace(regexp_replace(${text}, '\d+', '000000000\0', 'g'), '0*(\d{10,})', '\1', 'g')`;
}

function headingsOf(index: ArchiveIndex, { group, kind }: ResourceKind): Promise<string[]> {
  return index.memo(`resource-headings ${group} ${kind}`, async () => {
    const rows = await index.database.all<{ keys: string[] | null }>(
      `SELECT DISTINCT try(json_keys("columns")) AS keys
       FROM (SELECT "columns" FROM ${index.table("resources")} WHERE kind = $kind AND "group" = $group LIMIT ${HEADING_SAMPLE})
       ORDER BY len(keys) DESC, keys`,
      { group, kind },
    );
    return [...new Set(rows.flatMap(({ keys }) => keys ?? []))];
  });
}
