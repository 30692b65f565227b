import { shortened } from "./shortened";

const LONGEST = 170;
const ERROR_FIELD = /(?:^|[\s{,])"?(?:err|error|errorMessage|exception|reason)"?\s?[=:]\s?"((?:[^"\\]|\\.){4,4000})"/;
const MESSAGE_FIELD = /(?:^|[\s{,])"?(?:msg|message)"?\s?[=:]\s?"((?:[^"\\]|\\.){4,4000})"/;
const BETWEEN_CLAUSES = /(?<=: |; |\. (?=[A-Z]))/;
/** A program's own time, level and process id, Java's lead-in, and the columns before an event's message. */
const HEADER =
  /^(?:Caused by: | {0,8}Warning {2,40}\w{1,60} {2,40}\d.{0,30}? {2,40}\S{1,200} {2,40}|\[?(?:ERROR|WARN(?:ING)?)\]? +(?=[a-zA-Z])|(?:\d+:[A-Z] \d\d \w{3} )?(?:[\d[][\d/:.,+\]TZ#-]{3,40} ){1,3}(?:UTC )?(?:(?:\[\w{1,10}\]|[A-Z]{4,8}:?|[#*]|\d+#\d+:) +){0,2})/;
/** A closing sentence that sends the reader elsewhere. */
const POINTER =
  /(?<=[\w.)] )(?:Please (?:see|refer|check|contact)|Use '|See |For more |The [\w-]{1,40} logs may contain )[^()]{1,300}$/;
const STRUCTURED = /^\s*\{|\b(?:level|msg|err|error)"?="/;
/** What a wrapped error says when it has nothing to add. */
const EMPTY =
  /^(?:unknown|exit status \d+|EOF|error|failed|timed out waiting for the condition|context (?:deadline exceeded|canceled))\.?$/i;

/** Of a Java exception that is written in one line, the last cause without its frames. */
export function innermost(line: string): string {
  return line.slice(Math.max(0, line.lastIndexOf("Caused by: "))).replace(/\sat [\w$./]{1,300}\(.*/s, "");
}

/** The error in a line: its message and error fields if the line is structured, without escapes. */
export function errorText(line: string): string {
  const text = innermost(line).slice(0, 8000);
  const fields = STRUCTURED.test(text)
    ? [MESSAGE_FIELD, ERROR_FIELD].flatMap((field) => field.exec(text)?.[1] ?? [])
    : [];
  return (fields.join(": ") || text.replace(HEADER, ""))
    .replace(/\\+"/g, '"')
    .replace(/\\+[nt]|\s+/g, " ")
    .replace(POINTER, "")
    .trim();
}

/**
 * The part of an error to quote: the clause at `at`, else the innermost, with as many of those around it as fit.
 * Wrapping puts the cause last, so the clauses after it are kept before those in front.
 */
export function tellingClause(text: string, at?: number): string {
  const clauses = text.split(BETWEEN_CLAUSES);
  const holding = at === undefined ? -1 : text.slice(0, at + 1).split(BETWEEN_CLAUSES).length - 1;
  const core =
    holding >= 0
      ? holding
      : Math.max(
          0,
          clauses.findLastIndex((clause) => !EMPTY.test(clause.trim()) && /[a-z] [a-z]/i.test(clause)),
        );
  const brief = clauses.map((clause) => clause.replace(/\b(?:sha256:)?([\da-f]{12})[\da-f]{20,}\b/g, "$1…"));
  let [from, to] = [core, core + 1];
  const fits = (start: number, stop: number): boolean => brief.slice(start, stop).join("").length <= LONGEST;
  while (to < brief.length && fits(from, to + 1)) to++;
  while (from > 0 && fits(from - 1, to)) from--;
  // A clause that only announces the next one is no use without the start of it.
  const announces =
    to < brief.length && brief[to - 1]?.endsWith(": ") && brief.slice(core, to).join("").length < LONGEST;
  const quote = brief
    .slice(announces ? core : from, announces ? to + 1 : to)
    .join("")
    .replace(/[:; ]+$/, "");
  return shortened(quote.includes("(") ? quote : quote.replace(/\)+$/, ""), LONGEST + 40);
}

/** The same for two errors that differ only in numbers, ids and addresses. */
export function gist(clause: string): string {
  return clause.replace(/\S+/g, (word) => (/\d/.test(word) ? "#" : word)).slice(-120);
}
