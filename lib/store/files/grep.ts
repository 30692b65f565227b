import type { Grep } from "../../model/api/describe";
import type { ArchiveIndex } from "../archive-index";
import type { Parameters } from "../database";
import { checkPatterns, excerptsOf, matchesSql, toPattern } from "../logs/text-match";
import { nextOffset, type Slice } from "../slices";
import { allDocuments } from "./whole-documents";

const LONGEST = 400;
const LEAD_IN = 100;

interface Found {
  path: string;
  line: number;
  text: string;
  group: string;
  kind: string | null;
  namespace: string | null;
  name: string;
  total: number;
  files: number;
}

/** The matching lines of every text file that is no log, by path. Of a long line, the part around its first match. */
export async function grep(
  index: ArchiveIndex,
  query: { q: string; regex?: boolean },
  slice: Slice,
  signal?: AbortSignal,
): Promise<Grep> {
  await checkPatterns(index.database, query);
  const pattern = toPattern(query.q, query.regex);
  // Text that was taken for a log until its end showed it to be none is stored with the logs.
  const texts = index.sources.filter(({ kind }) => kind === "text");
  const parameters: Parameters = {
    pattern,
    anyLine: `(?m)${pattern}`,
    texts: JSON.stringify(texts.map(({ id, path }) => ({ id, path }))),
  };
  const start = `greatest(1, strpos(text, regexp_extract(text, $pattern, 0, 'i')) - ${LEAD_IN})`;
  const { offset, limit } = slice;
  const rows = await index.database.all<Found>(
    `WITH segments AS (
         SELECT file, segment, line, string_split(text, chr(10)) AS lines FROM ${allDocuments(index)} WHERE ${matchesSql("text", "$anyLine", query.regex)}),
       lines AS (
         SELECT path, segment, line + generate_subscripts(segments.lines, 1) - 1 AS line, unnest(segments.lines) AS text
         FROM segments JOIN ${index.table("files")} AS files ON files.id = file
         UNION ALL
         SELECT path, NULL, line, text FROM ${index.fileRows(texts)} AS logged
         JOIN (SELECT unnest(from_json($texts, '[{"id": "BIGINT", "path": "VARCHAR"}]'), recursive := true)) ON id = source),
       found AS (
         SELECT path, segment, line, CASE WHEN length(text) > ${LONGEST} THEN substr(text, ${start}, ${LONGEST}) ELSE text END AS text
         FROM lines WHERE ${matchesSql("text", "$pattern", query.regex)}),
       shown AS (FROM found ORDER BY path, line, segment LIMIT ${limit} OFFSET ${offset})
       SELECT shown.*, owner."group", owner.kind, owner.namespace, owner.name, total, files
       FROM (SELECT count(*) AS total, count(DISTINCT path) AS files FROM found)
       LEFT JOIN shown ON true
       LEFT JOIN ${index.table("resources")} AS owner ON owner.path = shown.path AND owner.segment = shown.segment
       QUALIFY row_number() OVER (PARTITION BY shown.path, shown.line, shown.segment ORDER BY owner.line > shown.line, owner.line DESC) = 1
       ORDER BY shown.path, shown.line, shown.segment`,
    parameters,
    signal,
  );
  const { total = 0, files = 0 } = rows[0] ?? {};
  const found = rows.filter(({ path }) => path !== null);
  const excerpts = await excerptsOf(
    index.database,
    found.map(({ text }) => text),
    { ...query, highlight: true },
    signal,
  );
  return {
    total,
    files,
    matches: found.map(({ path, line, text, group, kind, namespace, name }, position) => ({
      ...{ path, line, text },
      ranges: excerpts[position]?.matches ?? [],
      object: kind === null ? null : { group, kind, namespace, name },
    })),
    next: nextOffset(slice, total),
  };
}
