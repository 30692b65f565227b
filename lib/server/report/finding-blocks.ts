import type { Verdict } from "../../model/api";
import type { Evidence } from "../../model/contract";
import type { ChainLink, DetailedFinding } from "../../model/findings";
import { formatDuration, parseTime } from "../../model/time";
import { formatInZone } from "../../model/zone";
import type { Block } from "./document";

const MOST_LINKS = 12;
/** The root cause's lines are the proof, and a gap needs those at both its ends. */
const MOST_EVIDENCE = { cause: 5, effect: 2 };
const MOST_GAPS = 5;
const MOST_CONTEXT = 3;

export function describeVerdict(verdict: Verdict | undefined): string {
  if (!verdict) return "not reviewed";
  const changed = verdict.reviewedAs
    ? `, before the diagnosis changed; it then read “${verdict.reviewedAs.title}”`
    : "";
  return `${verdict.verdict} by ${verdict.author}${changed}`;
}

function quoted(evidence: readonly Evidence[]): Block[] {
  return evidence.map((line) => ({ type: "evidence", evidence: line }));
}

function describeGap(gap: ChainLink["gaps"][number], zone: string): string | null {
  const [start, end] = [parseTime(gap.start), parseTime(gap.end)];
  if (start === null || end === null) return null;
  return `Gap of ${formatDuration(end - start)} from ${formatInZone(start, zone, "auto")}`;
}

function linkBlocks(link: ChainLink, position: number, zone: string): Block[] {
  const [start, end] = [parseTime(link.start), parseTime(link.end)];
  const length = link.ongoing
    ? "still so at collection"
    : start !== null && end !== null && end > start && `for ${formatDuration(end - start)}`;
  const circumstances = [
    start !== null && formatInZone(start, zone, "auto"),
    length,
    link.node && `on ${link.node}`,
  ].filter(Boolean);
  const lines = [
    circumstances.length > 0 && `(${circumstances.join(", ")})`,
    link.summary,
    ...link.gaps.slice(0, MOST_GAPS).map((gap) => describeGap(gap, zone)),
    link.causedBy !== null && `Linked to step ${link.causedBy + 1}${link.why ? `: ${link.why}` : ""}`,
  ];
  return [
    { type: "paragraph", lead: `Step ${position + 1}: ${link.label}`, text: lines.filter(Boolean).join("\n") },
    ...quoted(link.evidence.slice(0, link.causedBy === null ? MOST_EVIDENCE.cause : MOST_EVIDENCE.effect)),
  ];
}

/** One finding in full: its chain with evidence, and what to do next. The summary has already `explained` one. */
export function findingBlocks(
  finding: DetailedFinding,
  verdict: Verdict | undefined,
  zone: string,
  explained: boolean,
): Block[] {
  const { chain, context, commands, evidenceEnds, runnerUp } = finding;
  const blocks: Block[] = [
    { type: "heading", level: 3, text: finding.title },
    {
      type: "facts",
      facts: [
        ["Severity", `${finding.severity}, ${finding.status}`],
        ["Confidence", explained ? finding.confidence : `${finding.confidence}. ${finding.confidenceReason}`],
        ["Verdict", describeVerdict(verdict)],
      ],
    },
    ...(explained ? [] : [{ type: "paragraph", text: finding.explanation } as const]),
    ...chain.slice(0, MOST_LINKS).flatMap((link, position) => linkBlocks(link, position, zone)),
  ];
  if (chain.length > MOST_LINKS) {
    blocks.push({ type: "heading", level: 4, text: "Further effects" });
    blocks.push({
      type: "list",
      items: chain.slice(MOST_LINKS).map(({ label, node }) => (node ? `${label}, on ${node}` : label)),
    });
  }
  if (evidenceEnds && !finding.explanation.includes(evidenceEnds))
    blocks.push({ type: "paragraph", lead: "Where the evidence ends:", text: evidenceEnds });
  if (runnerUp)
    blocks.push({ type: "paragraph", lead: "It could also be:", text: `${runnerUp.cause}. ${runnerUp.test}` });
  if (context.length > 0) {
    blocks.push(
      { type: "heading", level: 4, text: "Nearby, and not claimed as cause or effect" },
      ...quoted(context.slice(0, MOST_CONTEXT)),
    );
  }
  // Commands are set apart as code, so that they can be copied unescaped.
  const advice = finding.nextSteps.filter((step) => !commands.some(({ command }) => step.includes(command)));
  if (finding.nextSteps.length > 0) blocks.push({ type: "heading", level: 4, text: "Next steps" });
  if (advice.length > 0) blocks.push({ type: "list", items: advice });
  return [
    ...blocks,
    ...commands.map(({ purpose, command }): Block => ({ type: "code", caption: purpose, text: command })),
  ];
}
