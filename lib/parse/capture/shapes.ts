// biome-ignore-all lint/suspicious/noControlCharactersInRegex: a terminal's control codes are removed here
import { stripVTControlCharacters } from "node:util";
import { readCommand } from "./command";
import { isHeading } from "./table";

// How the first line of each kind of output looks.

export type Shape = "yaml" | "json" | "excerpt" | "description" | "table";

const OPENS_YAML = /^ *(?:- )?(?:apiVersion: +["']?[\w./-]+["']?|kind: +[A-Z]\w+|items:|metadata:) *$/;
const OPENS_JSON = /^ *(?:\{ *$|\{ *"(?:apiVersion|kind|items|metadata)" *:)/;
/** The first two lines of a status, or of its conditions or container states, cut from an object's YAML or JSON. */
const OPENS_EXCERPT =
  /^ *(?:status:\n +[a-z]\w*:|(?:conditions|(?:initC|c)ontainerStatuses):\n *- [a-z]\w*:|- last\w+Time: .*\n +[a-z]\w*:|(?:state|lastState):\n +(?:waiting|terminated):$|(?:\{\n *|\[?\{)"last\w+Time" ?:)/;
export const LARGEST_EXCERPT = 1 << 17;
/** Rows that tell their kind with neither a heading nor a command. */
const TELLING_ROWS: readonly [kind: string, row: RegExp][] = [
  ["ClusterVersion", /^\s*version\s+(?:\d\S+\s+)?(?:(?:True|False)\s+){2}\d\w+\s+[A-Z]/],
  ["ClusterOperator", /^\s*[a-z][a-z-]+\s+(?:\d+\.\d+\.\S+\s+)?(?:(?:True|False|Unknown)\s+){3}\d+[smhd]\w*(?:\s|$)/],
  ["MachineConfigPool", /^\s*[a-z][\w-]+\s+rendered-\S+\s+(?:(?:True|False)\s+){3}(?:\d+\s+){4}\d/],
  ["Node", /^\s*[a-z0-9][\w.-]*\s+(?:Not)?Ready\S*\s+\S+\s+\d\w+\s+v1\.\d/],
  ["Pod", /^\s*(?:[a-z0-9][\w.-]*\s+){1,2}\d+\/\d+\s+[A-Z]\S+\s+\d+(?: \(\w+ ago\))?\s+\d+[smhd]\w*(?:\s|$)/],
];
const NAMES_OBJECT = /^\s*Name:\s+[a-z0-9][\w.:@-]*\s*$/;
const FOLLOWS_NAME =
  /^\s*(?:Namespace|Labels|Annotations|Roles?|Selector|IsDefaultClass|Priority|Node|Status|Value|CreationTimestamp|Created):(?:\s|$)/;
/** People paste only the part of a description that looks wrong. */
const OPENS_FRAGMENT = /^\s*(?:(?:Init )?Containers|Events|Conditions|Status):\s*$/;
const FOLLOWS_FRAGMENT = /^\s*(?:Type\s+(?:Reason|Status)\b|[a-z0-9-]+:\s*$|Conditions:\s*$|Last \w+ Time:)/;
const CONDITION_TIME = /^\s*Last (?:Transition|Update|Heartbeat|Probe) Time:\s+\d{4}-/;
const CONTAINER_STATE = /^\s*(?:Last )?State:\s+(?:Waiting|Running|Terminated)\s*$/;
const EVENTS_HEADING = /^\s*Type\s+Reason\s+Age\s+From\s+Message\s*$/;

export function namesObject(line: string, next: string): boolean {
  return NAMES_OBJECT.test(line) && FOLLOWS_NAME.test(next);
}

export function kindOfRow(line: string): string | null {
  return TELLING_ROWS.find(([, row]) => row.test(line.slice(0, 400)))?.[0] ?? null;
}

/** What starts at `line`, given the next line that is not blank. */
export function shapeAt(line: string, next: string): Shape | null {
  if (OPENS_EXCERPT.test(`${line.slice(0, 200)}\n${next.slice(0, 200)}`)) return "excerpt";
  if (line.length > 2000) return OPENS_JSON.test(line.slice(0, 100)) ? "json" : null;
  if (OPENS_YAML.test(line)) return "yaml";
  if (OPENS_JSON.test(line)) return line.includes('"') || /^\s*"/.test(next) ? "json" : null;
  if (namesObject(line, next) || CONTAINER_STATE.test(line) || EVENTS_HEADING.test(line)) return "description";
  if (CONDITION_TIME.test(line) || (OPENS_FRAGMENT.test(line) && FOLLOWS_FRAGMENT.test(next))) return "description";
  return isHeading(line) ? "table" : null;
}

const WINDOW_TITLE = /\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)/g;

/** The line as the screen showed it: without colours, and after what was typed over. */
export function onScreen(line: string): string {
  if (!/[\x07\x08\r\x1b\xa0]/.test(line)) return line;
  const plain = stripVTControlCharacters(line.replace(WINDOW_TITLE, "")).replaceAll("\x07", "").replaceAll("\xa0", " ");
  const shown: string[] = [];
  for (const character of plain.split("\r").findLast((part) => part !== "") ?? "") {
    if (character === "\b") shown.pop();
    else shown.push(character);
  }
  return shown.join("");
}

const TIMED_LINE = /^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d|[IWEF]\d{4} |[A-Z][a-z]{2} [ \d]\d \d\d:|time"?[=:])/;
/** A log may print an object, or trace a command, and is a log all the same. */
const MOST_TIMED_LINES_BEFORE = 12;

/** `user@host` and a sign, a Windows path, or a bare sign. */
export const OTHER_PROMPT =
  /^(?:\(\S+\) )?(?:\[?[\w.-]+@[\w.-]+[: ][^$#%]{0,200}[$#%](?: |$)|(?:PS )?[A-Z]:\\[^>]{0,200}>|[$❯➜](?: |$)|(?:ba)?sh-[\d.]+[$#])/;
/** As a program words a failure, and a letter does not: one clause wraps the next. */
const WRAPPED_ERROR = /^[>\s]{0,8}(?:[Ee]rror\b|(?:Failed|Unable) to )[^\n]{0,400}: \S/;
/** Anything longer is a log, and is not read for one line. */
const LONGEST_SCRAP = 12;

/** What the client itself says on the way to an answer. */
export function isClientNote(line: string): boolean {
  return /^(?:Warning: |[IWE]\d{4} [\d:. ]+ (?:memcache|request|round_trippers)\.go:)/.test(line);
}

export function isTimed(line: string): boolean {
  return TIMED_LINE.test(line);
}

/** Whether a file that starts like this holds commands, or output other than one stream of YAML or JSON. */
export function isCapture(head: string, isDocument: boolean): boolean {
  const lines = head.split("\n").map(onScreen);
  const filled = lines.filter((line) => line.trim() !== "");
  let timed = 0;
  for (const [at, line] of filled.entries()) {
    // Whatever a document indents is one of its values.
    if (isDocument && /^[\s#]/.test(line) && at > 0) continue;
    if (readCommand(line)) return true;
    const next = filled[at + 1] ?? "";
    const shape = shapeAt(line, next);
    if ((shape === "table" && next !== "") || shape === "description") return true;
    const isCut = isDocument ? at === 0 && !/\bmetadata"?:/.test(head) : timed === 0;
    if (isCut && (shape === "excerpt" || kindOfRow(line))) return true;
    if (isCut && filled.length <= LONGEST_SCRAP && (OTHER_PROMPT.test(line) || WRAPPED_ERROR.test(line))) return true;
    const opensObject =
      shape !== null && !line.includes('"auditID"') && /\bapiVersion"?:/.test(filled.slice(at, at + 4).join());
    if (opensObject && !isDocument && timed === 0) return true;
    if (isTimed(line) && !isClientNote(line) && ++timed > MOST_TIMED_LINES_BEFORE) break;
  }
  return isDocument && head.includes("\x1b[");
}
