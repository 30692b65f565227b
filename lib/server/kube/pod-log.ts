import { QueryError } from "../../model/errors";
import type { JsonObject } from "../../model/json";
import type { LogSource } from "../../model/logs";
import { formatTime, type Micros, parseTime, SECOND } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { LineFlag, NO_TIME } from "../../store/tables";
import { notFound } from "../api-error";
import { streamOf } from "../explore/text-export";
import { valuesAt } from "./json-path";
import { wholeNumber } from "./objects";

/** What a kubelet or a runtime puts before a line. Only they write nine decimals, but older ones drop trailing zeros. */
const PREFIX = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(?:Z|[+-]\d\d:\d\d))(?: |$)(std(?:out|err) [FP] )?/;
const ALWAYS_PREFIXED = /\/logs\/(?:current|previous)(?:\.insecure)?\.log$/;

interface Row {
  time: number;
  text: string;
}

/** A container's log, with the parameters of a live server. `sinceSeconds` counts back from collection. */
export async function podLog(
  index: ArchiveIndex,
  { namespace, name, body }: { namespace: string; name: string; body: JsonObject },
  query: URLSearchParams,
): Promise<Response> {
  const container = chooseContainer(name, body, query.get("container"));
  const run = query.get("previous") === "true" ? "previous" : "current";
  const alone = valuesAt(body, ".spec.containers[*]").length <= 1;
  const [source] = index.sources
    .filter((source) => source.namespace === namespace && source.pod === name && !source.historic)
    .filter((source) => (source.container === null ? alone : source.container === container))
    .filter((source) => (source.run ?? "current") === run)
    .sort((a, b) => b.lines - a.lines);
  const headers = { "Content-Type": "text/plain; charset=utf-8" };
  if (source) return new Response(streamOf(linesOf(index, source, readOptions(index, query))), { headers });
  const [empty] = await index.database.all(
    `SELECT 1 FROM ${index.table("files")} WHERE content = 'empty' AND ends_with('/' || path, $ending)`,
    { ending: `/namespaces/${namespace}/pods/${name}/${container}/${container}/logs/current.log` },
  );
  // Collectors leave an empty previous.log for a container that never restarted.
  if (empty && run === "current") return new Response("", { headers });
  throw notFound(`the ${run} log of container "${container}" in pod "${name}" was not collected, or there was none`);
}

function chooseContainer(pod: string, body: JsonObject, asked: string | null): string {
  const [main = [], ...others] = ["containers", "initContainers", "ephemeralContainers"].map((field) =>
    valuesAt(body, `.spec.${field}[*].name`).map(String),
  );
  const names = [...main, ...others.flat()];
  if (asked && (names.includes(asked) || names.length === 0)) return asked;
  if (asked) throw new QueryError(`container ${asked} is not valid for pod ${pod}`);
  if (main.length <= 1) return main[0] ?? "";
  throw new QueryError(`a container name must be specified for pod ${pod}, choose one of: [${names.join(" ")}]`);
}

interface LogOptions {
  since: Micros | null;
  tail: number | undefined;
  bytes: number;
  timestamps: boolean;
}

function readOptions(index: ArchiveIndex, query: URLSearchParams): LogOptions {
  const [seconds, time] = [wholeNumber(query, "sinceSeconds"), query.get("sinceTime")];
  const collectedAt = parseTime(index.manifest.collectedAt);
  if (time && parseTime(time) === null) throw new QueryError(`sinceTime must be an RFC 3339 time, not "${time}".`);
  return {
    since: seconds !== undefined && collectedAt !== null ? collectedAt - seconds * SECOND : parseTime(time),
    tail: wholeNumber(query, "tailLines"),
    bytes: wholeNumber(query, "limitBytes") ?? Number.POSITIVE_INFINITY,
    timestamps: query.get("timestamps") === "true",
  };
}

async function* linesOf(index: ArchiveIndex, source: LogSource, options: LogOptions): AsyncGenerator<Buffer> {
  const rows = `SELECT line, time, text FROM ${index.fileRows([source])}
    WHERE flags < ${LineFlag.fileOnly} ${options.since === null ? "" : `AND time >= ${options.since}`}`;
  const chosen = options.tail === undefined ? rows : `${rows} ORDER BY line DESC LIMIT ${options.tail}`;
  const prefixed = ALWAYS_PREFIXED.test(source.path);
  let left = options.bytes;
  for await (const batch of index.database.batches<Row>(`FROM (${chosen}) ORDER BY line`)) {
    const bytes = Buffer.from(batch.map((row) => `${printed(row, prefixed, options.timestamps)}\n`).join(""));
    yield left < bytes.length ? bytes.subarray(0, left) : bytes;
    left -= bytes.length;
    if (left <= 0) return;
  }
}

function printed({ time, text }: Row, prefixed: boolean, timestamps: boolean): string {
  const [prefix, stamp, fraction, stream] = PREFIX.exec(text) ?? [];
  if (prefix && (prefixed || stream || fraction?.length === 10)) {
    return `${timestamps ? `${stamp} ` : ""}${text.slice(prefix.length)}`;
  }
  return timestamps && time !== NO_TIME ? `${formatTime(time)} ${text}` : text;
}
