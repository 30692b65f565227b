import { shortened } from "../analysis/diagnosis/signals/wording";
import type { Evidence } from "../model/contract";
import type { ChainLink, DetailedFinding } from "../model/findings";
import { visibleLine } from "../model/format";

const LONGEST_LINE = 240;
const PROSE_LINE = /.{1,110}(?: |$)|\S+ ?/g;
const EVIDENCE_PER_LINK = 2;

/** Findings for a terminal: a chain for each that matters, and one line for each that is only information. */
export function printFindings(findings: readonly DetailedFinding[]): string {
  const serious = findings.filter(({ severity }) => severity !== "info");
  const slight = findings.filter(({ severity }) => severity === "info");
  const parts = serious.map((finding, position) => inFull(finding, position + 1));
  const brief = slight.map(({ status, title }) => `  - [${status}] ${oneLine(title)}`);
  if (brief.length > 0) parts.push(["For information (--json has the chains):", ...brief].join("\n"));
  return parts.join("\n\n");
}

function inFull(finding: DetailedFinding, number: number): string {
  const { severity, status, title, confidence, confidenceReason, explanation, chain, context, nextSteps } = finding;
  const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? ["", heading, ...lines] : []);
  const depths: number[] = [];
  for (const { causedBy } of chain) depths.push(causedBy === null ? 0 : (depths[causedBy] ?? 0) + 1);
  const body = [
    ...wrapped(explanation),
    "",
    ...wrapped(`Confidence: ${confidence}. ${confidenceReason}`),
    ...section(
      "Chain, cause first:",
      chain.flatMap((link, position) => linkLines(link, depths[position] ?? 0)),
    ),
    ...section(
      "Nearby, not claimed as cause or effect:",
      context.flatMap((line) => evidenceLines(line, "  ")),
    ),
    ...section(
      "Next steps:",
      nextSteps.map((step) => `  - ${step}`),
    ),
  ];
  const heading = `${number}. [${severity}, ${status}] ${oneLine(title)}`;
  return [heading, ...body.map((line) => line && `   ${visibleLine(line)}`)].join("\n");
}

function linkLines({ summary, start, why, evidence }: ChainLink, depth: number): string[] {
  const indent = "  ".repeat(depth + 1);
  const inner = `${indent}   `;
  return [
    `${indent}${depth === 0 ? "* " : "->"} ${start ?? "(no time)"}  ${oneLine(summary)}`,
    ...(why ? [`${inner}linked: ${why}`] : []),
    ...evidence.slice(0, EVIDENCE_PER_LINK).flatMap((line) => evidenceLines(line, inner)),
  ];
}

function evidenceLines({ path, line, text }: Evidence, indent: string): string[] {
  return [`${indent}${path}:${line}`, `${indent}  | ${oneLine(text)}`];
}

export function wrapped(text: string): string[] {
  return (text.replace(/\s+/g, " ").match(PROSE_LINE) ?? []).map((line) => line.trim());
}

function oneLine(text: string): string {
  return shortened(text, LONGEST_LINE);
}
