import { isObject, type Json, type JsonObject } from "../model/json";
import { fromGoFields, hasGoFields } from "./json/go-fields";
import { CUT_MARK, skipWhitespace, valueEnd, visitChildren } from "./json/scan";
import { countNewlines, detach, lineEnd, matchAt } from "./lines";
import { choose, type Selection, select } from "./selection";
import { parseRegularYaml } from "./yaml/fast-parser";
import { type ItemAnchors, parseAnyYaml } from "./yaml/full-parser";

/** The YAML or JSON of one object, as a segment holds it: an item of a YAML list keeps its dash. */
export interface ObjectText {
  /** The string under a top-level key, found without parsing where possible. Null does not prove it absent. */
  peek(key: "kind" | "apiVersion"): string | null;
  /** Throws when the text is invalid. */
  parse(selection: Selection | true): Json;
  /** The text less what the last `parse` left out, with every line still at its number. */
  lean(): string;
}

export function objectText(text: string, anchors?: ItemAnchors): ObjectText {
  return text[0] === "{" ? new JsonText(text) : new YamlText(text, anchors);
}

/** The whole object in a stored segment. Throws when the text is invalid. */
export function parseObject(text: string): Json {
  return objectText(text).parse(true);
}

/** Null for text that is damaged, which ingest has listed as a problem. */
export function parseBody(text: string, selection: Selection | true = true): JsonObject | null {
  try {
    const body = objectText(text).parse(selection);
    return isObject(body) ? body : null;
  } catch {
    return null;
  }
}

/** Anything shorter is no bulk. */
const SHORTEST_CUT = 200;
const LEAD = / {0,100}(- +)?/y;
const PEEKED_WORD = /["']?([\w./-]+)["']?\n/y;

class YamlText implements ObjectText {
  private readonly column: number;
  private readonly isItem: boolean;
  private skipped: number[] = [];

  constructor(
    private readonly text: string,
    private readonly anchors?: ItemAnchors,
  ) {
    const lead = matchAt(LEAD, text, 0);
    this.column = lead?.[0].length ?? 0;
    this.isItem = lead?.[1] !== undefined || text.startsWith("-\n", this.column);
  }

  peek(key: string): string | null {
    const { text, column } = this;
    const label = `${key}: `;
    const line = text.startsWith(label, column) ? -1 : text.indexOf(`\n${" ".repeat(column)}${label}`);
    if (line < 0 && !text.startsWith(label, column)) return null;
    return matchAt(PEEKED_WORD, text, line + 1 + column + label.length)?.[1] ?? null;
  }

  parse(selection: Selection | true): Json {
    const fast = parseRegularYaml(this.text, selection);
    this.skipped = fast?.skipped ?? [];
    const anchors = this.isItem ? this.anchors : undefined;
    const value = fast?.value ?? anchors?.parse(this.text, selection) ?? parseAnyYaml(this.text, selection);
    return this.isItem && Array.isArray(value) ? (value[0] ?? null) : value;
  }

  lean(): string {
    const { text, skipped } = this;
    const parts: string[] = [];
    let from = 0;
    for (let index = 0; index < skipped.length; index += 2) {
      const start = skipped[index] ?? 0;
      const end = Math.min(skipped[index + 1] ?? 0, text.length);
      if (end - start < SHORTEST_CUT && lineEnd(text, start) + 1 >= end) continue;
      parts.push(text.slice(from, start), "\n".repeat(countNewlines(text, start, end)));
      from = end;
    }
    parts.push(text.slice(from));
    return detach(parts.join(""));
  }
}

class JsonText implements ObjectText {
  private whole: unknown;
  /** The text is JSON with the fields that were parsed, so that the others can be cut from it. */
  private isStrict = true;
  private selection: Selection | true = true;

  constructor(private readonly text: string) {}

  /** `JSON.parse` builds everything faster than a parser of ours could skip most of it. */
  private value(): unknown {
    if (this.whole !== undefined) return this.whole;
    try {
      this.whole = JSON.parse(this.text);
    } catch {
      // Trailing commas, unquoted keys and single quotes are all YAML.
      this.isStrict = false;
      this.whole = parseAnyYaml(this.text, true);
    }
    if (hasGoFields(this.whole)) [this.whole, this.isStrict] = [fromGoFields(this.whole), false];
    return this.whole;
  }

  peek(key: string): string | null {
    const value = this.value();
    const found = isObject(value) ? value[key] : null;
    return typeof found === "string" && found !== "" ? found : null;
  }

  parse(selection: Selection | true): Json {
    this.selection = selection;
    return select(this.value(), selection);
  }

  lean(): string {
    const { text } = this;
    if (!this.isStrict) return detach(text);
    const parts: string[] = [];
    let from = 0;
    const walk = (at: number, selection: Selection | true): number => {
      if (selection === true || (text[at] !== "{" && text[at] !== "[")) return valueEnd(text, at);
      return visitChildren(text, at, (key, _, start) => {
        const choice = typeof key === "number" ? selection : choose(selection, key);
        if (choice !== false && choice !== "key") return walk(start, choice);
        const end = valueEnd(text, start);
        if (end - start >= SHORTEST_CUT) {
          parts.push(text.slice(from, start), CUT_MARK, "\n".repeat(countNewlines(text.slice(start, end))));
          from = end;
        }
        return end;
      });
    };
    walk(skipWhitespace(text, 0), this.selection);
    parts.push(text.slice(from));
    return detach(parts.join(""));
  }
}
