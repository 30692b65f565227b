import { z } from "zod";
import { LOG_LEVELS } from "../../model/contract";
import { SQL_VIEWS } from "../../model/sql";
import { named, offsetOf, optionalText, PAGE, RANGE } from "./fields";
import { defineTool, type Tool } from "./tool";

const LOG_FILTER = {
  q: optionalText("A literal, ignoring case"),
  regex: z.boolean().optional().describe("Makes `q` an RE2 pattern"),
  level: z.enum(LOG_LEVELS).optional().describe("This level and above"),
  namespace: z.string().optional(),
  pod: z.string().optional(),
  container: z.string().optional(),
  node: z.string().optional(),
  unit: optionalText("A journal's unit, such as kubelet or crio"),
  ...RANGE,
};

const VIEWS = Object.entries(SQL_VIEWS).map(
  ([view, { about, columns }]) => `${view}(${Object.keys(columns).join(", ")}): ${about}`,
);

export const SEARCH_TOOLS: readonly Tool[] = [
  defineTool({
    name: "search_logs",
    title: "Search logs",
    description:
      "Lines of container logs, journals and audit logs, merged in time order. If there are many, get_log_patterns says more in less.",
    input: {
      ...LOG_FILTER,
      pattern: z.int().optional().describe("An id from get_log_patterns"),
      tail: z.boolean().optional().describe("The last lines, not the first"),
      ...PAGE,
    },
    async run({ limit, cursor, tail, ...filter }, { ask, links }) {
      const { total, lines, next } = await ask("GET /archives/{id}/logs", {
        ...filter,
        limit,
        cursor,
        tail,
        maxLength: 500,
      });
      const shown = lines.map(({ time, level, node, path, line, text }) => ({ time, level, node, path, line, text }));
      return { total, lines: shown, next, link: links.page("logs", filter) };
    },
  }),
  defineTool({
    name: "get_log_patterns",
    title: "Group log lines",
    description:
      "Log lines grouped by message, commonest first, each with its count, span and earliest line. With level error it shows at a glance what a pod, node or namespace complains of.",
    input: { ...LOG_FILTER, ...PAGE },
    async run({ limit, cursor, ...filter }, { ask, links }) {
      const { total, patterns, next } = await ask("GET /archives/{id}/patterns", { ...filter, limit, cursor });
      const shown = patterns.map(({ id, template, count, level, first, last, sample: { path, line } }) => ({
        id,
        template,
        count,
        level,
        first,
        last,
        path,
        line,
      }));
      return { total, patterns: shown, next, link: links.page("patterns", filter) };
    },
  }),
  defineTool({
    name: "get_timeline",
    title: "Read the timeline",
    description:
      "What happened when, oldest first: conditions, restarts, reboots, updates, elections, alerts and events. An item without `end` still held at collection.",
    input: {
      ...RANGE,
      severity: z.array(z.enum(["critical", "warning", "info"])).optional(),
      kind: optionalText("Of the item's object, such as Pod, Node or ClusterOperator"),
      namespace: z.string().optional(),
      node: z.string().optional(),
      q: optionalText("A literal in the summary or the object's name"),
      ...PAGE,
    },
    async run({ limit, cursor, ...filter }, { ask, links }) {
      const { total, items, next } = await ask("GET /archives/{id}/timeline", { ...filter, limit, cursor });
      const shown = items.map(({ start, end, severity, object, node, summary, evidence: [first] }) => ({
        start,
        end,
        severity,
        object: named(object),
        node,
        summary,
        path: first?.path,
        line: first?.line,
      }));
      return { total, items: shown, next, link: links.page("timeline", filter) };
    },
  }),
  defineTool({
    name: "read_file",
    title: "Read a file",
    description:
      "Lines of any file of the archive. Use it to see what surrounds a `path` and `line` that another tool cited.",
    input: { path: z.string(), line: z.int().min(1).default(1).describe("The first line to give"), limit: PAGE.limit },
    async run({ path, line, limit }, { ask, links }) {
      const { totalLines, lines, notice } = await ask("GET /archives/{id}/file", { path, line, count: limit });
      const shown = lines.map(({ line, text }) => `${line}: ${text}`);
      return {
        path,
        totalLines,
        notice,
        lines: shown,
        nextLine: line + limit <= totalLines ? line + limit : null,
        link: links.file(path, line),
      };
    },
  }),
  defineTool({
    name: "run_sql",
    title: "Query with SQL",
    description: `One SELECT in DuckDB's dialect, for counting, joining, or any field of an object: \`(object->>'$.spec.nodeName')\`. Select path and line to cite a row, and use ORDER BY if you page. Views:\n${VIEWS.join("\n")}`,
    input: { query: z.string(), ...PAGE },
    async run({ query, limit, cursor }, { ask, links }) {
      const offset = offsetOf(cursor);
      const { columns, rows, truncated } = await ask("POST /archives/{id}/sql", {}, { query, limit: offset + limit });
      return {
        columns,
        rows: rows.slice(offset),
        next: truncated ? String(rows.length) : null,
        link: links.page("sql", { query }),
      };
    },
  }),
];
