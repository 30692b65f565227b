import { type JsonObject, type JsonPath, listAt, objectAt } from "../../model/json";
import { type FieldLines, fieldKey } from "../../model/resources";
import { indentOf } from "../../parse/capture/outline";
import { LARGEST_EXCERPT } from "../../parse/capture/shapes";
import { countNewlines } from "../../parse/lines";
import { locateField } from "../../parse/locate";
import { parseBody } from "../../parse/object-text";
import { UNNAMED } from "./records";

// People paste only the part of an object's YAML or JSON that looks wrong.

export interface Excerpt {
  body: JsonObject;
  /** Absent if the text has the body's own shape. */
  fields?: FieldLines;
}

const WHOLE = /^(?:metadata|kind):|"metadata" ?:/m;
const ELISION = /^ {0,80}[[(<]?(?:\.{3}|…|snip)[\])>]? *$/gm;
const MOST_LOCATED = 100;

/** Null for text that is no part of an object, or is damaged. */
export function readExcerpt(text: string): Excerpt | null {
  const whole = WHOLE.test(text) ? null : restored(tidied(text));
  const body = whole === null ? null : parseBody(whole);
  if (whole === null || !body) return null;
  if (whole === text) return { body };
  const added = countNewlines(whole) - countNewlines(text);
  const paths = Object.keys(objectAt(body, "status")).flatMap((key): JsonPath[] => [
    ["status", key],
    ...listAt(body, "status", key).flatMap((_, at) => [
      ["status", key, at],
      ["status", key, at, "message"],
    ]),
  ]);
  const fields: FieldLines = {};
  const lineAt = (at: number): number => Math.max(0, countNewlines(whole, 0, at) - added);
  for (const path of paths.slice(0, MOST_LOCATED)) {
    const { start, end } = locateField(whole, path);
    fields[fieldKey(path)] = [lineAt(start), lineAt(end - 1)];
  }
  return { body, fields };
}

/** Without the marks of what was left out, and with the indentation that a web page took from a list of conditions. */
function tidied(text: string): string {
  const whole = text.replace(ELISION, "");
  if (!/^- last\w+Time:.*\n[a-z]/m.test(whole)) return whole;
  return whole.replace(/^status:$/m, "").replace(/^(?=(?:message|reason|status|type|last\w+Time): )/gm, "  ");
}

/** The text inside the keys that it was cut from. */
function restored(text: string): string | null {
  if (/^ *(?:status|spec):\n/.test(text)) return text;
  if (text.length > LARGEST_EXCERPT) return null;
  if (/^\s*\[/.test(text)) return `{"status":{"conditions":${text}}}`;
  if (/^\s*\{\s*"last\w+Time"/.test(text))
    return `{"status":{"conditions":[${text.replace(/\}(?=\s*\{)/g, "},").replace(/\},(?=\s*$)/, "}")}]}}`;
  if (/^\s*\{/.test(text)) return /"conditions" ?: ?\[/.test(text) ? `{"status":${text}}` : null;
  const margin = " ".repeat(indentOf(text));
  const indented = (by: string): string => text.replace(/^(?=.)/gm, by);
  if (/^ *- last\w+Time:/.test(text)) return `status:\n  ${margin}conditions:\n${indented("  ")}`;
  if (/^ *(?:state|lastState):\n/.test(text))
    return `status:\n ${margin}containerStatuses:\n ${margin}- name: ${UNNAMED}\n${indented("   ")}`;
  const isStatus = new RegExp(`^${margin}(?:conditions|containerStatuses):$`, "m").test(text);
  return isStatus ? `status:\n${indented("  ")}` : null;
}
