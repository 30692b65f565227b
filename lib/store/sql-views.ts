import { LOG_LEVELS } from "../model/contract";
import type { DetailedFinding } from "../model/findings";
import { SQL_VIEWS, type SqlView } from "../model/sql";
import type { ArchiveIndex } from "./archive-index";
import { sqlText } from "./sql-text";
import { NO_TIME } from "./tables";

/** A function that the querying process provides: an object's JSON, from its stored text and its row. */
export const OBJECT_FUNCTION = "stored_object";

interface Definition {
  from: string;
  /** The columns that are not simply those of the same name. */
  columns: Record<string, string>;
}

function rowsOf(values: readonly object[], columns: Record<string, string>): string {
  const [rows, shape] = [JSON.stringify(values), JSON.stringify([columns])].map(sqlText);
  return `(SELECT unnest(one) FROM (SELECT unnest(from_json(${rows}, ${shape})) AS one))`;
}

function sources(index: ArchiveIndex): string {
  const texts = ["path", "node", "namespace", "pod", "container", "run", "unit"] as const;
  const rows = index.sources.map((source) => ({
    id: source.id,
    ...Object.fromEntries(texts.map((name) => [name, source[name]])),
  }));
  return rowsOf(rows, { id: "BIGINT", ...Object.fromEntries(texts.map((name) => [name, "VARCHAR"])) });
}

const DEFINITIONS: Record<SqlView, (index: ArchiveIndex) => Definition | Promise<Definition>> = {
  resources(index) {
    const parts = Array.from({ length: index.manifest.documentParts }, (_, part) => part);
    const documents =
      parts.length > 0 ? index.parts("documents", parts) : "(SELECT 0 AS file, 0 AS segment, '' AS text)";
    const row = `{'group': "group", kind: kind, namespace: namespace, name: name, uid: uid, created: created, owners: owners, 'columns': "columns", path: r.path, segment: r.segment}`;
    return {
      from: `${index.table("resources")} AS r LEFT JOIN ${index.table("files")} AS f ON f.path = r.path
        LEFT JOIN ${documents} AS d ON d.file = f.id AND d.segment = r.segment`,
      columns: {
        api_group: '"group"',
        created: "make_timestamp(created)",
        cells: '"columns"',
        object: `${OBJECT_FUNCTION}(coalesce(d.text, ''), to_json(${row})::VARCHAR)`,
        path: "r.path",
        line: "r.line",
      },
    };
  },
  events: (index) => ({
    from: index.table("events"),
    columns: {
      first_seen: 'make_timestamp("first")',
      last_seen: 'make_timestamp("last")',
      kind: "objectKind",
      name: "objectName",
    },
  }),
  logs: (index) => ({
    from: `${index.logRows(index.sources)} AS l JOIN ${sources(index)} AS s ON s.id = l.source`,
    columns: {
      time: `make_timestamp(nullif(time, ${NO_TIME}))`,
      level: `[${LOG_LEVELS.map(sqlText).join(", ")}][level + 1]`,
      pattern: "template",
      message: "substr(text, head + 1)",
    },
  }),
  audit: (index) => ({
    from: `${index.table("audit")} AS a JOIN ${sources(index)} AS s ON s.id = a.source`,
    columns: {
      time: "make_timestamp(time)",
      username: '"user"',
      api_group: '"group"',
      namespace: "a.namespace",
      latency_ms: "latency / 1000",
      user_agent: "userAgent",
    },
  }),
  timeline: (index) => ({
    from: index.table("timeline"),
    columns: {
      start_time: 'make_timestamp("start")',
      end_time: 'make_timestamp("end")',
      severity: "CASE WHEN tone IN ('warning', 'critical') THEN tone ELSE 'info' END",
      path: "evidence->>'$[0].path'",
      line: "evidence->>'$[0].line'",
    },
  }),
  async findings(index) {
    const rows = (await index.json<DetailedFinding[]>("findings")).map((finding, position) => {
      const { path, line } = finding.chain[0]?.evidence[0] ?? {};
      return { ...finding, rank: position + 1, next_steps: finding.nextSteps, path, line };
    });
    return { from: rowsOf(rows, SQL_VIEWS.findings.columns), columns: {} };
  },
};

/** The statement that makes a public view, with exactly the columns and types that are documented. */
export async function createViewSql(index: ArchiveIndex, view: SqlView): Promise<string> {
  const { from, columns } = await DEFINITIONS[view](index);
  const list = Object.entries(SQL_VIEWS[view].columns).map(
    ([name, type]) => `CAST((${columns[name] ?? `"${name}"`}) AS ${type}) AS "${name}"`,
  );
  return `CREATE VIEW ${view} AS SELECT ${list.join(", ")} FROM ${from}`;
}
