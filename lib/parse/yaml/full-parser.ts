import { CORE_SCHEMA, load, mergeTag } from "js-yaml";
import type { Json } from "../../model/json";
import { type Selection, select } from "../selection";

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const MOST_ALIASES = 10_000;
/** How much aliases may add to a text's own size. */
const LARGEST_EXPANSION = 1_000_000;

/** troubleshoot.sh writes this over values, unquoted, where YAML would read it as an alias. */
const REDACTED = /(?<=[:-] )\*\*\*HIDDEN\*\*\*/g;

function loadBounded(text: string): unknown {
  return load(text.replace(REDACTED, "HIDDEN"), { schema: SCHEMA, json: true, maxAliases: MOST_ALIASES });
}

/** Any YAML, at a tenth of the fast path's speed. Throws on invalid text. */
export function parseAnyYaml(text: string, selection: Selection | true): Json {
  return select(loadBounded(text), selection, text.length + LARGEST_EXPANSION);
}

const ANCHOR = /[:-] &([\w-]{1,100})(?=\s)/g;
const ALIAS = /[:,[-] ?\*([\w-]{1,100})(?=[\s,\]}]|$)/g;
const LARGEST_MEMORY = 4_000_000;
const LARGEST_CONTEXT = 200_000;

/** Lets an item of a list use the anchors of earlier items, as lists that passed through PyYAML do. */
export class ItemAnchors {
  private readonly definedIn = new Map<string, { order: number; text: string }>();
  private remembered = 0;

  remember(item: string): void {
    if (this.remembered > LARGEST_MEMORY || !item.includes("&")) return;
    const names = [...item.matchAll(ANCHOR)];
    if (names.length === 0) return;
    this.remembered += item.length;
    const definition = { order: this.remembered, text: item };
    for (const [, name = ""] of names) this.definedIn.set(name, definition);
  }

  /** Parses an item, dash and all, to a list of that one item. */
  parse(item: string, selection: Selection | true): Json {
    const needed = new Set([{ order: Number.POSITIVE_INFINITY, text: item }]);
    let context = 0;
    for (const { text } of needed) {
      for (const [, name = ""] of text.matchAll(ALIAS)) {
        const definition = this.definedIn.get(name);
        if (!definition || needed.has(definition) || context > LARGEST_CONTEXT) continue;
        needed.add(definition);
        context += definition.text.length;
      }
    }
    const texts = [...needed].sort((a, b) => a.order - b.order).map(({ text }) => text);
    const items = loadBounded(texts.join(""));
    return select(Array.isArray(items) ? items.slice(-1) : items, selection, item.length + LARGEST_EXPANSION);
  }
}
