import { dump } from "js-yaml";
import { messageOf } from "../../model/errors";
import { isObject, type JsonObject } from "../../model/json";
import { valueEnd } from "../../parse/json/scan";
import { parseAnyYaml } from "../../parse/yaml/full-parser";

export interface ObjectText {
  body: JsonObject;
  yaml: string;
  /** The YAML is the file's own text, line for line. */
  verbatim: boolean;
  notice: string | null;
}

/** Reads the stored text of one object: a YAML document, an item of a YAML list, or JSON. */
export function readObjectText(text: string): ObjectText {
  const json = text.trimStart().startsWith("{");
  const yaml = json ? text : withoutListDash(text).trimEnd();
  try {
    const body: unknown = json
      ? JSON.parse(text.slice(0, valueEnd(text, text.indexOf("{"))))
      : parseAnyYaml(yaml, true);
    const shown = json ? dump(body, { seqNoIndent: true, lineWidth: -1 }).trimEnd() : yaml;
    return { body: isObject(body) ? body : {}, yaml: shown, verbatim: !json, notice: null };
  } catch (error) {
    const notice = `This object's text cannot be parsed (${messageOf(error).split("\n")[0]}), so its conditions and containers are not listed.`;
    return { body: {}, yaml, verbatim: true, notice };
  }
}

function withoutListDash(text: string): string {
  const indent = /^ *- +/.exec(text)?.[0].length;
  if (indent === undefined) return text;
  const margin = " ".repeat(indent);
  const lines = text.split("\n");
  return lines
    .map((line, position) => (position === 0 || line.startsWith(margin) ? line.slice(indent) : line))
    .join("\n");
}
