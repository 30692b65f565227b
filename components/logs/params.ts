import { LOG_LEVELS, type LogLevel } from "@/lib/model/contract";
import { type Param, param, type Query, searchParams, type View } from "@/lib/model/view";

export interface LineRef {
  path: string;
  line: number;
}

/** `path:number`, as tools print a place. Unlike a source's id, a person can read and write it. */
export function lineKey({ path, line }: LineRef): string {
  return `${path}:${line}`;
}

const lineParam: Param<LineRef | null> = {
  read([value = ""]) {
    const colon = value.lastIndexOf(":");
    const number = value.slice(colon + 1);
    return colon > 0 && /^[1-9]\d{0,8}$/.test(number) ? { path: value.slice(0, colon), line: Number(number) } : null;
  },
  write: (ref) => (ref ? [lineKey(ref)] : []),
};

const idsParam: Param<string[]> = {
  read: (values) =>
    [...new Set(values)].filter((value) => /^\d{1,16}$/.test(value) && Number.isSafeInteger(Number(value))),
  write: (values) => values,
};

export const SOURCE_KIND_LABELS = {
  container: "Containers",
  journal: "Journals",
  "static-pod": "Static pods",
  installer: "Installer",
  console: "Consoles",
  audit: "Audit logs",
  ansible: "Ansible",
  log: "Other logs",
  text: "Other text",
} as const;

/** The filters that the lines and the patterns share, beyond those of every view. */
export const FILTER_PARAMS = searchParams({
  pod: param.list(),
  container: param.list(),
  unit: param.list(),
  path: param.list(),
  source: idsParam,
  sourceKind: param.list(Object.keys(SOURCE_KIND_LABELS)),
  exclude: param.list(),
  levels: param.list(LOG_LEVELS),
  pattern: idsParam,
  hide: idsParam,
  user: param.list(),
  verb: param.list(),
  resource: param.list(),
  status: param.list(),
  regex: param.flag(),
  level: param.choice(LOG_LEVELS, "debug"),
});
export type FilterView = View<typeof FILTER_PARAMS>;
export type ListFilter = {
  [Name in keyof FilterView]: FilterView[Name] extends string[] ? Name : never;
}[keyof FilterView];

export const LOG_PARAMS = {
  ...FILTER_PARAMS,
  line: lineParam,
  /** The line at the top, once the list has been scrolled. */
  top: lineParam,
  /** The time that the list opens on. It filters nothing. */
  at: param.time(),
  tail: param.flag(),
  wrap: param.flag(),
  raw: param.flag(),
};

const SEVERITY_LEVELS: Readonly<Record<string, LogLevel[]>> = {
  critical: ["error", "fatal"],
  warning: ["warning"],
  info: ["debug", "info"],
};

/** For a link to the other of the two pages. */
export function ownFilters(view: FilterView): Query {
  const names = Object.keys(FILTER_PARAMS) as (keyof typeof FILTER_PARAMS)[];
  return {
    ...Object.fromEntries(names.map((name) => [name, view[name]])),
    level: view.level === "debug" ? null : view.level,
  };
}

/** The filters as the API takes them. */
export function filterQuery(view: FilterView): Query {
  const { from, to, node, namespace, q, severity } = view;
  const levels = view.levels.length > 0 ? view.levels : severity.flatMap((name) => SEVERITY_LEVELS[name] ?? []);
  return { ...ownFilters(view), from, to, node, namespace, q, levels };
}
