import { compareIndexes } from "../../compare/compare-profiles";
import { listResourcePairs } from "../../compare/config/compare-resources";
import { compareLogs } from "../../compare/logs/compare-logs";
import { awaitBoth } from "../../model/collections";
import {
  type Both,
  type Comparison,
  type DetailedDifference,
  describeCluster,
  describeDismissed,
  describeFields,
  describeUse,
  type LogComparison,
  mapBoth,
  NO_DIFFERENCES,
  type ResourcePairs,
  SIDES,
  sideName,
} from "../../model/compare";
import { countOf, formatCount } from "../../model/format";
import { parseTime } from "../../model/time";
import { formatInZone } from "../../model/zone";
import type { OpenArchive } from "../route";
import type { Block, ReportDocument } from "./document";
import { timelinePicture } from "./timeline-picture";

const ROWS_WITH_EVIDENCE = 10;
const LIST_LENGTH = 20;

export async function comparisonReport(
  opened: Both<OpenArchive>,
  zone: string,
  signal: AbortSignal,
): Promise<ReportDocument> {
  const indexes = mapBoth(opened, ({ index }) => index);
  const [comparison, logs, resources, ...pictures] = await Promise.all([
    compareIndexes(indexes, await awaitBoth(opened, ({ verdicts }) => verdicts())),
    compareLogs(indexes, { limit: LIST_LENGTH }, signal),
    listResourcePairs(indexes, { change: ["configuration"], limit: LIST_LENGTH }),
    ...SIDES.map((side) => timelinePicture(indexes[side], { zone })),
  ]);
  const timelines = SIDES.flatMap((side, position): Block[] => {
    const picture = pictures[position] ?? [];
    return picture.length > 0 ? [{ type: "heading", level: 2, text: `Timeline of ${sideName(side)}` }, ...picture] : [];
  });
  return {
    title: `Comparison: ${opened.a.archive.name} (A) against ${opened.b.archive.name} (B)`,
    blocks: [
      ...sidesBlocks(opened, comparison, zone),
      ...differenceBlocks(comparison.differences),
      ...describeDismissed(comparison).map((text): Block => ({ type: "paragraph", text })),
      ...timelines,
      ...logBlocks(logs),
      ...configurationBlocks(resources),
    ],
  };
}

function sidesBlocks(opened: Both<OpenArchive>, { relation }: Comparison, zone: string): Block[] {
  const rows = SIDES.map((side) => {
    const { name, caseNumber, cluster, collectedAt, synthetic, incomplete } = opened[side].archive;
    const remarks = [caseNumber && `case ${caseNumber}`, synthetic && "synthetic", incomplete && "incomplete"].filter(
      Boolean,
    );
    const collected = parseTime(collectedAt);
    return [
      sideName(side),
      remarks.length ? `${name} (${remarks.join(", ")})` : name,
      describeCluster(cluster),
      cluster.id,
      collected === null ? null : formatInZone(collected, zone),
    ];
  });
  return [
    { type: "paragraph", text: relation.summary },
    { type: "table", headers: ["Side", "Archive", "Cluster", "Cluster ID", "Collected"], rows },
  ];
}

function differenceBlocks(differences: DetailedDifference[]): Block[] {
  const heading: Block = { type: "heading", level: 2, text: "What differs, most telling first" };
  if (differences.length === 0) return [heading, { type: "paragraph", text: NO_DIFFERENCES, tone: "ok" }];
  const rows = differences.map(({ area, subject, a, b }, position) => [String(position + 1), area, subject, a, b]);
  return [
    heading,
    { type: "table", headers: ["#", "Area", "Subject", "A", "B"], rows },
    { type: "heading", level: 2, text: "Details and evidence" },
    ...differences.flatMap((difference, position): Block[] => {
      const lead = `${position + 1}. ${difference.subject}`;
      if (position >= ROWS_WITH_EVIDENCE) return [{ type: "paragraph", lead, text: difference.summary }];
      return [
        { type: "heading", level: 3, text: lead },
        { type: "paragraph", text: difference.summary },
        ...evidenceBlocks(difference),
      ];
    }),
  ];
}

function evidenceBlocks({ members, sources, ...values }: DetailedDifference): Block[] {
  if (members.length > 0)
    return [
      { type: "table", headers: ["Subject", "A", "B"], rows: members.map(({ subject, a, b }) => [subject, a, b]) },
    ];
  return SIDES.flatMap((side): Block[] => [
    { type: "paragraph", lead: `${sideName(side)}:`, text: values[side] ?? "unknown" },
    ...sources[side].evidence.slice(0, 2).map((evidence): Block => ({ type: "evidence", evidence })),
  ]);
}

function logBlocks({ components, templates, total }: LogComparison): Block[] {
  const shared = components.filter(({ coverage }) => coverage.a && coverage.b).length;
  const text = shared
    ? `In the ${countOf(shared, "component")} that both collected, one side alone has, or has far more often, ${countOf(total, "message template")}.${firstOf(total)}`
    : "No component's logs were collected on both sides.";
  const rows = templates.map(({ component, level, template, uses }) => [
    component,
    level,
    template,
    describeUse(uses.a),
    describeUse(uses.b),
  ]);
  return section("Logs", text, ["Component", "Level", "Template", "A", "B"], rows);
}

function configurationBlocks({ pairs, total, counts }: ResourcePairs): Block[] {
  const others = `${formatCount(counts.release)} in images and versions only and ${formatCount(counts.status)} in status only`;
  const unpaired = `${formatCount(counts.only)} exist on one side only, and ${formatCount(counts["not-collected"])} were collected on one side only`;
  const text = `Once normalised, ${countOf(total, "paired resource differs", "paired resources differ")} in configuration, ${others}; ${unpaired}.${firstOf(total)}`;
  const rows = pairs.map((pair) => [
    pair.kind,
    pair.namespace ? `${pair.namespace}/${pair.name}` : pair.name,
    describeFields(pair),
  ]);
  return section("Configuration", text, ["Kind", "Name", "Fields that differ"], rows);
}

function firstOf(total: number): string {
  return total > LIST_LENGTH ? ` The first ${LIST_LENGTH} follow.` : "";
}

function section(title: string, text: string, headers: string[], rows: string[][]): Block[] {
  const table: Block[] = rows.length > 0 ? [{ type: "table", headers, rows }] : [];
  return [{ type: "heading", level: 2, text: title }, { type: "paragraph", text }, ...table];
}
