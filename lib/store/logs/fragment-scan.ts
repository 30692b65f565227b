import { literalPattern } from "../../model/format";
import type { ArchiveIndex } from "../archive-index";
import { SharedQuery } from "../shared-query";
import { sqlText } from "../sql-text";
import { partsThatMayHold } from "./grams";
import { isDigitBlind } from "./shapes";

/** RE2 keeps a bounded cache of states. A pattern that outgrows it runs a hundred times slower. */
const PATTERN_CHARACTERS = 6000;

let scans = 0;

/** What a scan found: the first line of each shape that may match, and every line of those shapes. */
interface Tables {
  shapes: string;
  lines: string;
}

/** Finds the log lines that hold any of some fragments, and keeps them in a table for whoever asks next. */
export class FragmentScan {
  private readonly asked: { fragments: ReadonlySet<string>; tables: Promise<Tables> }[] = [];
  private readonly scans = new SharedQuery((fragments: string[]) => this.scan(fragments));

  constructor(private readonly index: ArchiveIndex) {}

  /** SQL for those lines, markers too, each once. Null where it is plain that there are none. */
  async rows(wanted: readonly string[]): Promise<string | null> {
    const parts = await Promise.all(wanted.map((fragment) => partsThatMayHold(this.index, [fragment])));
    const fragments = wanted.filter((_, at) => parts[at]?.size !== 0);
    if (fragments.length === 0) return null;
    let tables = this.asked.find((earlier) => fragments.every((one) => earlier.fragments.has(one)))?.tables;
    if (!tables) {
      tables = this.scans.ask(fragments);
      this.asked.push({ fragments: new Set(fragments), tables });
    }
    const { shapes, lines } = await tables;
    const [words, numbers] = [fragments.filter(isDigitBlind), fragments.filter((one) => !isDigitBlind(one))];
    // Only a fragment with digits has to be tried on a shape's other lines.
    return `(SELECT line.* FROM ${lines} AS line JOIN (
        SELECT shape, ${holdsAnySql("text", words.map(literalPattern))} AS sure FROM ${shapes}
        WHERE sure OR ${holdsAnySql("text", numbers.map(withAnyDigits))}) USING (shape)
      WHERE if(sure, true, ${holdsAnySql("text", numbers.map(literalPattern))}))`;
  }

  private async scan(fragments: readonly string[]): Promise<Tables> {
    const { index } = this;
    const [shapes, lines] = [`shapes_${scans}`, `lines_${scans++}`];
    const sources = index.sources.filter(({ kind }) => kind !== "audit");
    const rows = index.fileRows(sources, await partsThatMayHold(index, fragments));
    await index.database.run(
      `CREATE TABLE ${shapes} AS SELECT shape, firstText AS text FROM ${rows}
       WHERE ${holdsAnySql("firstText", fragments.map(withAnyDigits))};
       CREATE TABLE ${lines} AS SELECT source, line, time, level, template, head, shape, text
       FROM ${index.withoutDuplicates(`(FROM ${rows} WHERE shape IN (SELECT shape FROM ${shapes}))`)}`,
    );
    return { shapes, lines };
  }
}

function withAnyDigits(fragment: string): string {
  return literalPattern(fragment).replace(/\d/g, "\\d");
}

function holdsAnySql(column: string, patterns: readonly string[]): string {
  if (patterns.length === 0) return "false";
  const groups = [""];
  for (const pattern of new Set(patterns.toSorted())) {
    if ((groups.at(-1) as string).length > PATTERN_CHARACTERS) groups.push("");
    groups[groups.length - 1] += `|${pattern}`;
  }
  return `(${groups.map((group) => `regexp_matches(${column}, ${sqlText(group.slice(1))}, 'i')`).join(" OR ")})`;
}
