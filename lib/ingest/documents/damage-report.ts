import type { IngestProblem } from "../../model/upload";
import { type Damage, LARGEST_OBJECT } from "../../parse/pieces";
import { LineMasker } from "../../parse/secrets";

export type Flaw = Damage | "invalid" | "untyped" | "nameless" | "failure" | "flattened";

interface Sighting {
  line: number;
  detail: string;
  count: number;
}

const LONGEST_DETAIL = 160;

const SENTENCES: Record<Flaw, (first: Sighting) => string> = {
  "cut-short": ({ line }) => `The file is cut short, in or after what starts at line ${line}.`,
  garbage: ({ line, detail }) => `Line ${line} is neither YAML nor JSON: ${detail}.`,
  oversized: ({ line }) =>
    `The value at line ${line} is over ${LARGEST_OBJECT / 2 ** 20} MB, and is kept as text only.`,
  invalid: ({ line, detail, count }) => `The object at line ${line}${andMore(count)} could not be parsed: ${detail}.`,
  untyped: ({ line, count }) => `Nothing tells the kind of the object at line ${line}${andMore(count)}.`,
  nameless: ({ line, detail, count }) => `The ${detail} at line ${line}${andMore(count)} has no name.`,
  flattened: ({ line, count }) =>
    `The description at line ${line}${andMore(count)} has lost its indentation, so its containers and other nested fields were not read. Save it to a file, or paste it as code.`,
  failure: ({ detail }) => `It holds an error from the API server: ${detail}.`,
};

function andMore(count: number): string {
  return count > 1 ? ` (and ${count - 1} more)` : "";
}

/** Text from the file, made fit for a message. */
export function excerptOf(text: string): string {
  if (text.startsWith("\0")) return "NUL bytes";
  if (/[\p{Cc}\ufffd]/u.test(text.replace(/\s/g, ""))) return "binary data";
  return `"${new LineMasker(() => {}).mask(text.trim()).slice(0, LONGEST_DETAIL)}"`;
}

/** Gathers what is wrong with one file into one problem. */
export class DamageReport {
  private readonly flaws = new Map<Flaw, Sighting>();

  /** `first` is asked only for a flaw's first sighting. */
  add(flaw: Flaw, first: () => { line: number; detail?: string }): void {
    const known = this.flaws.get(flaw);
    if (known) known.count++;
    else this.flaws.set(flaw, { detail: "", ...first(), count: 1 });
  }

  get isClean(): boolean {
    return this.flaws.size === 0;
  }

  problem(path: string, objects: number): IngestProblem | null {
    if (this.flaws.size === 0) return null;
    const sentences = [...this.flaws].map(([flaw, first]) => SENTENCES[flaw](first));
    const kept =
      objects === 0 ? "No object was read" : objects === 1 ? "1 object was kept" : `${objects} objects were kept`;
    const outcome = this.flaws.has("cut-short") ? "cut-short" : objects > 0 ? "salvaged" : "skipped";
    return { path, reason: `${sentences.join(" ")} ${kept}.`, outcome };
  }
}
