import { compareIndexes } from "../compare/compare-profiles";
import {
  type Both,
  type Comparison,
  type DetailedDifference,
  describeCluster,
  NO_DIFFERENCES,
  SIDES,
  type Side,
  sideName,
} from "../model/compare";
import { InputError } from "../model/errors";
import { ArchiveIndex } from "../store/archive-index";
import { Database } from "../store/database";
import { type IndexedPaths, indexPaths } from "./index-paths";
import { printable } from "./terminal";

const ROWS_WITH_EVIDENCE = 10;
const MEMBERS_SHOWN = 8;

export async function runCompare(a: string, b: string, options: { json?: boolean }): Promise<void> {
  // One after the other: each uses every core.
  const indexed = { a: await indexSide("a", a), b: await indexSide("b", b) };
  const database = await Database.open();
  try {
    const open = (side: Side): Promise<ArchiveIndex> => ArchiveIndex.open(database, indexed[side].dir);
    const comparison = await compareIndexes({ a: await open("a"), b: await open("b") });
    const output = options.json ? JSON.stringify(comparison, null, 2) : printable(comparisonText(comparison, { a, b }));
    process.stdout.write(`${output}\n`);
  } finally {
    database.close();
  }
}

async function indexSide(side: Side, path: string): Promise<IndexedPaths> {
  const indexed = await indexPaths([path]).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(error.code, `Side ${sideName(side)}: ${error.message}`) : error;
  });
  if (indexed.manifest.incomplete) {
    process.stderr.write(`${printable(path)} is incomplete; "gatherline analyze" lists what could not be read.\n`);
  }
  return indexed;
}

export function comparisonText({ differences, relation, archives }: Comparison, names: Both<string>): string {
  const heads = SIDES.map((side) => {
    const { cluster, collectedAt } = archives[side];
    return `${sideName(side)}  ${names[side]}\n   ${describeCluster(cluster)}${collectedAt ? `; collected ${collectedAt}` : ""}`;
  });
  const rows = differences.length > 0 ? differences.map(rowText) : [NO_DIFFERENCES];
  return [[...heads, relation.summary].join("\n"), ...rows].join("\n\n");
}

function rowText(difference: DetailedDifference, position: number): string {
  const { area, subject, summary, sources, members } = difference;
  const sides = SIDES.flatMap((side) => {
    const [evidence] = position < ROWS_WITH_EVIDENCE ? sources[side].evidence : [];
    return [`${sideName(side)}: ${difference[side]}`, ...(evidence ? [`   ${evidence.path}:${evidence.line}`] : [])];
  });
  const folded = members.slice(0, MEMBERS_SHOWN).map(({ subject: member, a, b }) => `- ${member}: ${a} | ${b}`);
  if (members.length > MEMBERS_SHOWN) folded.push(`- --json lists all ${members.length}.`);
  const body = [summary, ...(members.length > 0 ? folded : sides)];
  return [`${String(position + 1).padStart(2)}. [${area}] ${subject}`, ...body.map((line) => `    ${line}`)].join("\n");
}
