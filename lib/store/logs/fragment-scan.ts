import { literalPattern } from "../../model/format";
import type { ArchiveIndex } from "../archive-index";
import { SharedQuery } from "../shared-query";
import { sqlText } from "../sql-text";
import { partsThatMayHold } from "./grams";

/** RE2 keeps a bounded cache of states. A pattern that outgrows it runs a hundred times slower. */
const PATTERN_CHARACTERS = 6000;

let tables = 0;

/** Finds the log lines that hold any of some fragments, and keeps them in a table for whoever asks next. */
export class FragmentScan {
  private readonly asked: { fragments: ReadonlySet<string>; table: Promise<string> }[] = [];
  private readonly scans = new SharedQuery((fragments: string[]) => this.scan(fragments));

  constructor(private readonly index: ArchiveIndex) {}

  /** SQL for those lines, markers too, each once. */
  async rows(fragments: readonly string[]): Promise<string> {
    let table = this.asked.find((earlier) => fragments.every((one) => earlier.fragments.has(one)))?.table;
    if (!table) {
      table = this.scans.ask(fragments);
      this.asked.push({ fragments: new Set(fragments), table });
    }
    return `(FROM ${await table} WHERE ${holdsAnySql("text", fragments.map(literalPattern))})`;
  }

  /** With any digit standing for a fragment's own, it need only be tried on the first line of each shape. */
  private async scan(fragments: readonly string[]): Promise<string> {
    const { index } = this;
    const table = `matched_${tables++}`;
    const rows = index.fileRows(index.sources, await partsThatMayHold(index, fragments));
    const blind = fragments.map((fragment) => literalPattern(fragment).replace(/\d/g, "\\d"));
    // By way of a list, which the planner takes for small: otherwise it may build its hash table from all the lines.
    const shapes = `SELECT unnest(list(shape)) FROM ${rows} WHERE ${holdsAnySql("firstText", blind)}`;
    await index.database.run(
      `CREATE TABLE ${table} AS SELECT source, line, time, level, template, head, text
       FROM ${index.withoutDuplicates(`(FROM ${rows} WHERE shape IN (${shapes}))`)}`,
    );
    return table;
  }
}

function holdsAnySql(column: string, patterns: readonly string[]): string {
  const groups = [""];
  for (const pattern of new Set(patterns.toSorted())) {
    if ((groups.at(-1) as string).length > PATTERN_CHARACTERS) groups.push("");
    groups[groups.length - 1] += `|${pattern}`;
  }
  return `(${groups.map((group) => `regexp_matches(${column}, ${sqlText(group.slice(1))}, 'i')`).join(" OR ")})`;
}
