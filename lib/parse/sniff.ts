import type { Placement } from "../model/upload";
import { isCapture } from "./capture/shapes";

export type Content = "binary" | "yaml" | "json" | "capture" | "plain" | "log";

export const SNIFF_LENGTH = 8192;

const BINARY_MAGIC = /^(?:%PDF-|.PNG\r\n|GIF8[79]a|.ELF|SQLite format 3|LPKSHHRH)/s;
const OPENS_JSON = /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{["\]]|$))/;
const OBJECT_IN_JSON = /"(?:apiVersion|[iI]tems|metadata)"\s*:/;
const OBJECT_IN_YAML = /^(?:- | {0,8})(?:apiVersion: +["']?[\w./-]+["']?|items:(?: \[\])?|metadata:) *\r?$/m;
const OPENS_YAML = /^(?:---|(?:- | {0,8})[a-z]\w*:(?:\s|$))/;
/** What comes along when the output of `oc get` is saved or pasted: the command, warnings, comments and fences. */
const PREAMBLE_LINE =
  /^(?:\s*$|#|\/\/|```|%YAML|\$ |\[?\S+@\S.*[$#] |Warning: |[IW]\d{4} \d\d:.*(?:[Tt]hrottling|Waited for))/;

const CLIENT_ERROR = /^(?:Error: )?(?:Defaulted container "|Error from server\b|error: timed out waiting)/;

/** What `oc logs` leaves in the file when there is no log to save. */
export function holdsOnlyClientErrors(text: string): boolean {
  return (
    CLIENT_ERROR.test(text) &&
    text
      .trim()
      .split("\n")
      .every((line) => CLIENT_ERROR.test(line) && line.length < 4000) &&
    /error/i.test(text)
  );
}

/** Decides how a file is read. `head` is its first 8 KB, or all of it. */
export function sniffContent(head: Buffer, path: string, placement: Placement): Content {
  const text = head.toString("latin1");
  if (isBinary(text, placement)) return "binary";
  if (placement.role === "log") return "log";
  const body = withoutPreamble(text);
  const isJson = OPENS_JSON.test(body);
  if (placement.data !== undefined) return isJson ? "json" : "plain";
  if (placement.role === "plain") return "plain";
  if (placement.layout === "loose" && holdsOnlyClientErrors(text)) return "plain";
  const format = formatOf(body, isJson, path, placement);
  const isDocument = format !== "log" && (isJson || OPENS_YAML.test(body));
  // A collector's own objects are many, and never come with commands.
  if (isDocument && placement.role === "resources") return format;
  return isCapture(head.toString(), isDocument) ? "capture" : format;
}

function formatOf(body: string, isJson: boolean, path: string, placement: Placement): Content {
  const extension = /\.(ya?ml|json)(?:\.(?:gz|xz|bz2|zst))?$/i.exec(path)?.[1]?.toLowerCase();
  if (isJson) {
    if (placement.role === "resources") return "json";
    if (isJsonLog(body)) return "log";
    return extension !== undefined || OBJECT_IN_JSON.test(body) ? "json" : "log";
  }
  if (extension !== undefined || placement.role === "resources") return "yaml";
  return OPENS_YAML.test(body) && OBJECT_IN_YAML.test(body) ? "yaml" : "log";
}

/** Whether text, as `sniffContent` let through, is JSON rather than YAML. */
export function opensAsJson(text: string): boolean {
  return OPENS_JSON.test(withoutPreamble(text.slice(0, SNIFF_LENGTH)));
}

function withoutPreamble(text: string): string {
  let start = 0;
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
    if (!isPreamble(text.slice(start, end))) break;
    start = end + 1;
  }
  return text.slice(start);
}

function isBinary(text: string, placement: Placement): boolean {
  if (BINARY_MAGIC.test(text)) return true;
  let [nuls, gaps, controls] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 32) continue;
    if (code === 0) {
      nuls++;
      if (text.charCodeAt(at - 1) !== 0) gaps++;
    } else if ((code < 8 || code > 13) && code !== 27) controls++;
  }
  // A crash leaves long runs of NULs in a text file; binary formats scatter them.
  if (nuls === text.length) return nuls > 0 && placement.role !== "log" && placement.role !== "resources";
  if (controls + gaps <= (text.length - nuls) / 32) return false;
  // Text that garbage follows is still worth reading.
  const readableStart = /^[\t\n\r -~]{64}/.test(text) && text.slice(0, 400).includes("\n");
  return !readableStart && (controls > 2 || gaps > 2 || placement.role === "unknown" || placement.role === "plain");
}

/** One record a line, as audit logs and structured loggers write; `jq -c` prints objects that way too. */
function isJsonLog(text: string): boolean {
  const first = text.slice(0, text.includes("\n") ? text.indexOf("\n") : undefined).trimEnd();
  if (first.includes('"auditID"')) return true;
  if (!first.startsWith('{"') || !first.endsWith("}") || /"(?:metadata|items)":/.test(first)) return false;
  return /^\s*\S/.test(text.slice(first.length)) || /"(?:msg|log|MESSAGE)":/.test(first);
}

export function isPreamble(line: string): boolean {
  return PREAMBLE_LINE.test(line.slice(0, 300));
}
