import { z } from "zod";
import type { Evidence, ObjectRef } from "./contract";
import { landmarkOf } from "./evidence";
import { formatTime, type Micros, parseTime } from "./time";
import { isZone, UTC } from "./zone";

// The address bar is the state of a view, and links are kept for ever: parameters may be added, never renamed.
// Reading cannot fail. A malformed value falls back to its default, so that the archive still opens.

/** One URL parameter. A default value is written as no values at all. */
export interface Param<Value> {
  read(values: readonly string[]): Value;
  write(value: Value): string[];
  /** A new value makes a new search, to which the old selection and position do not belong. */
  searches?: boolean;
}

/** What is selected in a list of results, and where that list stands. */
const PLACE_PARAMS = ["line", "top", "at", "tail", "item", "step", "tab"];

export function searchParams<Params extends ViewParams>(params: Params): Params {
  const marked = Object.entries(params).map(([name, one]) => [name, { ...one, searches: true }]);
  return Object.fromEntries(marked) as Params;
}

export type ViewParams = Record<string, Param<unknown>>;
export type ViewOf<Params> = { [Name in keyof Params]: Params[Name] extends Param<infer Value> ? Value : never };

/** A single value, read by a schema. */
function single<Value>(
  schema: z.ZodType<Value>,
  fallback: Value,
  write: (value: Value) => string = String,
): Param<Value> {
  return {
    read(values: readonly string[]): Value {
      const parsed = schema.safeParse(values[0]);
      return parsed.success ? parsed.data : fallback;
    },
    write: (value) => (value === fallback ? [] : [write(value)]),
  };
}

const digits = z.string().regex(/^-?\d{1,16}$/);
const moment = z
  .string()
  // The plus sign of an offset that was pasted unescaped arrives as a space.
  .transform((text) => parseTime(text) ?? parseTime(text.replace(/ (\d\d:?\d\d)$/, "+$1")))
  .pipe(z.number());

export const param = {
  single,
  /** "" when absent. */
  text: (): Param<string> => single(z.string(), ""),
  optionalText: (): Param<string | null> => single<string | null>(z.string().min(1), null),
  integer: (min: number = Number.MIN_SAFE_INTEGER): Param<number | null> =>
    single<number | null>(digits.transform(Number).pipe(z.int().min(min)), null),
  flag: (fallback: boolean = false): Param<boolean> => single(z.stringbool(), fallback),
  time: (): Param<Micros | null> => single<Micros | null>(moment, null, (time) => formatTime(Math.round(time ?? 0))),
  choice: <const Choice extends string>(choices: readonly Choice[], fallback: NoInfer<Choice>): Param<Choice> =>
    single<Choice>(z.literal(choices), fallback),
  /** The parameter is repeated: `node=a&node=b`. */
  list: (allowed?: readonly string[]): Param<string[]> => ({
    read: (values) => [...new Set(values)].filter((value) => value !== "" && (allowed?.includes(value) ?? true)),
    write: (values) => values,
  }),
};

/** What every view of an archive shares, and the tabs carry along. */
export const SHARED_PARAMS = {
  from: param.time(),
  to: param.time(),
  ...searchParams({
    kind: param.list(),
    node: param.list(),
    namespace: param.list(),
    severity: param.list(["critical", "warning", "info"]),
    q: param.text(),
  }),
  tz: single(z.string().max(64).refine(isZone), UTC),
};
export type SharedView = ViewOf<typeof SHARED_PARAMS>;

/** A view's own parameter replaces a shared one of the same name. */
export type View<Own> = Omit<SharedView, keyof Own> & ViewOf<Own>;

export function readView<Own extends ViewParams = Record<never, never>>(search: string, own?: Own): View<Own> {
  const query = new URLSearchParams(search);
  const params: ViewParams = { ...SHARED_PARAMS, ...own };
  const view = Object.fromEntries(Object.entries(params).map(([name, { read }]) => [name, read(query.getAll(name))]));
  if (typeof view.from === "number" && typeof view.to === "number" && view.from > view.to) {
    [view.from, view.to] = [view.to, view.from];
  }
  return view as View<Own>;
}

/** The query string with these changes. Parameters that it does not know are kept. */
export function writeView<Own extends ViewParams = Record<never, never>>(
  search: string,
  changes: Partial<View<Own>>,
  own?: Own,
): string {
  const query = new URLSearchParams(search);
  const params: ViewParams = { ...SHARED_PARAMS, ...own };
  for (const [name, value] of Object.entries(changes)) {
    const values = value === undefined ? undefined : params[name]?.write(value);
    if (!values) continue;
    // Taking a filter away keeps the place, and so shows the selection among its neighbours.
    if (params[name]?.searches && values.some((one) => !query.has(name, one))) {
      for (const place of PLACE_PARAMS) if (!(place in changes)) query.delete(place);
    }
    setAll(query, name, values);
  }
  return readable(query);
}

function setAll(query: URLSearchParams, name: string, values: readonly string[]): void {
  query.delete(name);
  for (const value of values) query.append(name, value);
}

/** Colons and slashes are legal in a query, and times and paths are easier to read with them. */
function readable(query: URLSearchParams): string {
  return query.toString().replaceAll("%3A", ":").replaceAll("%2F", "/");
}

export type QueryValue = string | number | boolean | null | undefined | readonly (string | number)[];
export type Query = Readonly<Record<string, QueryValue>>;

/** Empty values are left out, lists are repeated, and a number in `from` or `to` is a time. */
export function withQuery(path: string, values: Query = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === undefined || value === "" || value === false) continue;
    if (name === "tz" && value === UTC) continue;
    if (typeof value === "object") setAll(query, name, value.map(String));
    else if (typeof value === "number" && (name === "from" || name === "to")) {
      query.set(name, formatTime(Math.round(value)));
    } else query.set(name, String(value));
  }
  const search = readable(query);
  return search ? `${path}${path.includes("?") ? "&" : "?"}${search}` : path;
}

export type ArchivePage =
  | ""
  | "timeline"
  | "findings"
  | `findings/${string}`
  | "checks"
  | `checks/${string}`
  | "logs"
  | "patterns"
  | "resources"
  | "resource"
  | "search"
  | "files"
  | "notes"
  | "sql"
  | "coverage";

export function archiveHref(archiveId: string, page: ArchivePage = "", query?: Query): string {
  return withQuery(`/a/${encodeURIComponent(archiveId)}${page && `/${page}`}`, query);
}

export interface ArchiveLinks {
  /** Carries the range and filters along; `query` overrides them, and null clears one. */
  page(page: ArchivePage, query?: Query): string;
  /** Carries the zone alone: for a link that must show its target whatever is filtered now. */
  fresh(page: ArchivePage, query?: Query): string;
  file(path: string, line?: number | null): string;
  /** As `file`, and within a long line of JSON at the quoted words. */
  evidence(evidence: Evidence): string;
  finding(findingId: string): string;
  resource(object: ObjectRef & { group?: string | null }): string;
}

export function archiveLinks(archiveId: string, shared: Partial<SharedView> = {}): ArchiveLinks {
  const page: ArchiveLinks["page"] = (name, query) => archiveHref(archiveId, name, { ...shared, ...query });
  return {
    page,
    fresh: (name, query) => archiveHref(archiveId, name, { tz: shared.tz, ...query }),
    file: (path, line) => page("files", { path, line }),
    evidence: (evidence) => page("files", { path: evidence.path, line: evidence.line, quote: landmarkOf(evidence) }),
    finding: (findingId) => page(`findings/${encodeURIComponent(findingId)}`),
    resource: ({ group, kind, namespace, name }) => page("resource", { group, kind, ns: namespace, name }),
  };
}

export function compareHref(a: string, b?: string, query?: Query): string {
  return withQuery("/compare", { a, b, ...query });
}
