// The index's templates ignore words with a digit, a dash or a slash. A host such as "zeus.example.com" has none, and
// a long line is cut sooner where names are longer, so one message can still have several. Those are merged here.
import { setImmediate as breathe } from "node:timers/promises";
import type { NameMasker } from "../../analysis/profile/names";
import { awaitBoth, groupBy, pairItems } from "../../model/collections";
import { type Both, mapBoth } from "../../model/compare";
import { HeadReader } from "../../parse/log/read-head";
import { templateHash } from "../../parse/log/template";
import type { ArchiveIndex } from "../../store/archive-index";
import { fetchTexts, SAMPLE_CHARACTERS } from "../../store/logs/log-rows";
import type { TemplateCount } from "./count-templates";

/** Each costs the reading of one line. Any beyond these pair by the index's template alone. */
const MOST_REREAD = 30_000;
const TEMPLATES_PER_TURN = 1000;
const LONGEST_MESSAGE = 1200;
const WORD = /[\w./-]+/g;
/** A group of an IPv6 or MAC address may happen to hold no digit. */
const HEX_GROUPS = /\b[0-9a-f]{1,4}(?:::?[0-9a-f]{1,4}){2,7}\b/g;

type Pair = Both<TemplateCount | null>;

/** Each side's counts, grouped by component and by what the message says. */
export async function pairTemplates(
  indexes: Both<ArchiveIndex>,
  counts: Both<TemplateCount[]>,
  maskers: Both<NameMasker>,
): Promise<Both<TemplateCount[]>[]> {
  const keyOf = ({ component, template }: TemplateCount): string => `${component} ${template}`;
  const pairs = pairItems(counts, keyOf).map(([, pair]) => pair);
  const reread = worthRereading(pairs);
  const keys = new Map<Pair, string>();
  await awaitBoth(indexes, async (index, side) => {
    // One side's line speaks for a template that both have.
    const own = reread.filter((pair) => (pair.a ? "a" : "b") === side);
    const lines = own.map(eitherOf);
    for (const [position, text] of (await fetchTexts(index, lines, undefined, SAMPLE_CHARACTERS)).entries()) {
      const { component, head } = lines[position] as TemplateCount;
      keys.set(own[position] as Pair, `${component} ${gistOf(withoutNames(text.slice(head), maskers[side]))}`);
      if (position % TEMPLATES_PER_TURN === 0) await breathe();
    }
  });
  const groups = groupBy(pairs, (pair) => keys.get(pair) ?? keyOf(eitherOf(pair)));
  return [...groups.values()].map((group) => mapBoth(counts, (_, side) => group.flatMap((pair) => pair[side] ?? [])));
}

function eitherOf({ a, b }: Pair): TemplateCount {
  return (a ?? b) as TemplateCount;
}

/** The one-sided templates, gravest first, and then the shared ones that they may turn out to be. */
function worthRereading(pairs: Pair[]): Pair[] {
  const alone = pairs.filter(({ a, b }) => !a || !b).sort((x, y) => eitherOf(y).level - eitherOf(x).level);
  const components = new Set(alone.map((pair) => eitherOf(pair).component));
  const shared = pairs.filter(({ a, b }) => a && b && components.has(a.component));
  return [...alone, ...shared].slice(0, MOST_REREAD);
}

/** The start of a message, with a digit in place of each name that a template would take for a constant word. */
export function withoutNames(message: string, masker: NameMasker): string {
  return masker.blank(message.slice(0, LONGEST_MESSAGE), "0").replace(HEX_GROUPS, "0");
}

function gistOf(message: string): number {
  const whole = Buffer.from(message);
  const words = whole.toString("utf8", new HeadReader("no").read(whole, 0, whole.length).words);
  const constant = Buffer.from(words.replace(WORD, (word) => (/[\d/-]/.test(word) ? "0" : word)));
  return templateHash(constant, 0, constant.length);
}
