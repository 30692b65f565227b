import { assess } from "../../analysis/overview/assessment";
import type { ArchiveDetails, Note, Verdict } from "../../model/api";
import type { DetailedFinding } from "../../model/findings";
import { countOf, formatCount } from "../../model/format";
import { anchorTime, byIncidentTime } from "../../model/note-times";
import {
  type Assessment,
  describeCluster,
  HEALTH_NAMES,
  isUnwell,
  type Overview,
  type Standing,
} from "../../model/overview";
import { parseTime } from "../../model/time";
import { formatInZone } from "../../model/zone";
import { TextMasker } from "../../parse/secrets";
import type { ArchiveIndex } from "../../store/archive-index";
import { checkBlocks } from "./check-blocks";
import type { Block, ReportDocument } from "./document";
import { describeVerdict, findingBlocks } from "./finding-blocks";
import { timelinePicture } from "./timeline-picture";

export interface ReportInput {
  archive: Pick<ArchiveDetails, "name" | "caseNumber" | "synthetic">;
  index: ArchiveIndex;
  notes: readonly Note[];
  verdicts: readonly Verdict[];
  zone: string;
}

/** Unreviewed findings beyond these are only listed, so that the report still fits a case. */
const MOST_IN_FULL = 3;
const MOST_ROWS = 25;
const TONES = { broken: "critical", warning: "warning", healthy: "ok", unknown: "neutral" } as const;

export async function archiveReport(input: ReportInput): Promise<ReportDocument> {
  const { archive, index, verdicts, zone } = input;
  const [overview, findings] = await Promise.all([
    index.json<Overview>("overview"),
    index.json<DetailedFinding[]>("findings"),
  ]);
  const assessment = assess(overview, findings, verdicts, zone);
  const notes = byIncidentTime(input.notes);
  const picture = await timelinePicture(index, {
    zone,
    chain: findings.find(({ id }) => id === assessment.finding?.id)?.chain,
    flags: notes.flatMap(({ anchor }, position) => {
      const time = anchorTime(anchor);
      return time === null ? [] : [{ time, label: `Note ${position + 1}` }];
    }),
  });
  return {
    title: archive.caseNumber ? `Case ${archive.caseNumber}: ${archive.name}` : archive.name,
    blocks: [
      ...section("Summary", summaryBlocks(input, overview, assessment)),
      ...section("Timeline", picture),
      ...section("Findings", findingsBlocks(findings, input, assessment)),
      ...section(
        "Notes",
        notes.flatMap((note, position) => noteBlocks(note, position, findings, zone)),
      ),
      ...section("Unhealthy at collection", unhealthyBlocks(overview, zone)),
      ...section("Checks", await checkBlocks(index)),
      ...section("What the archive covers", coverageBlocks(overview, index)),
      {
        type: "paragraph",
        text: `Made by Gatherline. Times are in ${zone} unless they say otherwise. Secrets are masked.`,
      },
    ],
  };
}

function section(title: string, blocks: readonly Block[]): Block[] {
  return blocks.length > 0 ? [{ type: "heading", level: 2, text: title }, ...blocks] : [];
}

function paragraphs(...texts: (string | false | null)[]): Block[] {
  return texts.flatMap((text): Block[] => (text ? [{ type: "paragraph", text }] : []));
}

function timeText(time: string | null, zone: string): string | null {
  const moment = parseTime(time);
  return moment === null ? null : formatInZone(moment, zone);
}

function table(headers: readonly string[], rows: readonly (string | null)[][], total: number = rows.length): Block[] {
  if (rows.length === 0) return [];
  const shown = rows.slice(0, MOST_ROWS);
  return [
    { type: "table", headers, rows: shown },
    ...paragraphs(total > shown.length && `And ${formatCount(total - shown.length)} more.`),
  ];
}

function summaryBlocks({ archive, zone }: ReportInput, overview: Overview, assessment: Assessment): Block[] {
  const { cluster, counts, setup, upgrade } = overview;
  const { health, headline, detail, finding, caveat } = assessment;
  const listed = (items: readonly string[] | undefined): string =>
    items ? items.join("; ") || "none" : "not collected";
  return [
    ...paragraphs(archive.synthetic && "This archive is synthetic: no real cluster wrote it."),
    { type: "paragraph", tone: TONES[health], lead: `${HEALTH_NAMES[health]}:`, text: headline },
    ...paragraphs(detail, finding && `Confidence: ${finding.confidence}. ${finding.confidenceReason}`, caveat),
    {
      type: "facts",
      facts: [
        ["Cluster", describeCluster(overview)],
        ["Cluster ID", cluster.id],
        [overview.collectedAtBasis === "inferred" ? "Last record" : "Collected", timeText(overview.collectedAt, zone)],
        ["Upgrade", upgrade?.summary ?? "not collected"],
        ["Network", cluster.networkType],
        ["Proxy", listed(setup.proxy?.map(({ setting, value }) => `${setting} ${value}`))],
        ["Mirrored", listed(setup.mirrors?.map(({ source }) => source))],
        [
          "Contents",
          [
            countOf(counts.nodes, "node"),
            countOf(counts.operators, "operator"),
            countOf(counts.pods, "pod"),
            countOf(counts.events, "event"),
            countOf(counts.logLines, "log line"),
          ].join(", "),
        ],
      ],
    },
  ];
}

function findingsBlocks(
  findings: readonly DetailedFinding[],
  { verdicts, zone }: ReportInput,
  assessment: Assessment,
): Block[] {
  const verdictOf = ({ id }: DetailedFinding): Verdict | undefined =>
    verdicts.find(({ findingId }) => findingId === id);
  const leading = findings
    .filter((finding) => finding.status === "active" && finding.severity !== "info" && !verdictOf(finding))
    .slice(0, MOST_IN_FULL);
  const inFull = findings.filter((finding) => leading.includes(finding) || verdictOf(finding)?.verdict === "confirmed");
  const others = findings.filter((finding) => !inFull.includes(finding));
  const rows = others
    .toSorted((a, b) => Number(verdictOf(b) !== undefined) - Number(verdictOf(a) !== undefined))
    .map((finding) => [
      finding.title,
      `${finding.severity}, ${finding.status}`,
      finding.confidence,
      describeVerdict(verdictOf(finding)),
    ]);
  const heading: Block[] =
    inFull.length > 0 && others.length > 0 ? [{ type: "heading", level: 3, text: "Other findings" }] : [];
  return [
    ...inFull.flatMap((finding) =>
      findingBlocks(finding, verdictOf(finding), zone, finding.id === assessment.finding?.id),
    ),
    ...heading,
    ...table(["Finding", "Severity", "Confidence", "Verdict"], rows),
  ];
}

function noteBlocks(
  { anchor, author, editedBy, text, writtenOn }: Note,
  position: number,
  findings: readonly DetailedFinding[],
  zone: string,
): Block[] {
  const subject = (): string => {
    switch (anchor.type) {
      case "moment":
        return `at ${timeText(anchor.time, zone)}`;
      case "range":
        return `from ${timeText(anchor.from, zone)} to ${timeText(anchor.to, zone)}`;
      case "line":
        return anchor.time ? `on a line of ${timeText(anchor.time, zone)}` : "on a line";
      case "finding": {
        const title = findings.find(({ id }) => id === anchor.findingId)?.title;
        if (!title) return `on a finding that is no longer made${writtenOn ? `, “${writtenOn.title}”` : ""}`;
        return `on the finding “${title}”${writtenOn ? `, when it read “${writtenOn.title}”` : ""}`;
      }
    }
  };
  const [lead, masked] = [`Note ${position + 1}`, maskText(text)];
  const about = `by ${author}${editedBy ? ` (edited by ${editedBy})` : ""}, ${subject()}:`;
  // Pasted YAML and tables mean what their spaces say, which only a listing keeps.
  const blocks: Block[] = /^ |\t| {2}\S/m.test(masked)
    ? [
        { type: "paragraph", lead, text: about },
        { type: "code", text: masked },
      ]
    : [{ type: "paragraph", lead, text: `${about}\n${masked}` }];
  if (anchor.type === "line") blocks.push({ type: "evidence", evidence: { ...anchor, text: maskText(anchor.text) } });
  return blocks;
}

/** What people typed has not been through ingest. */
function maskText(text: string): string {
  return new TextMasker(() => {}).mask(text, 1);
}

function unhealthyBlocks(overview: Overview, zone: string): Block[] {
  const rowsOf = (kind: string, standings: readonly Standing[]): (string | null)[][] =>
    standings.filter(isUnwell).map(({ name, state, since }) => [kind, name, state, timeText(since, zone)]);
  const pods = overview.unhealthyPods.map((pod) => ({
    ...pod,
    name: pod.namespace ? `${pod.namespace}/${pod.name}` : pod.name,
  }));
  const rows = [
    ...rowsOf("Node", overview.nodes),
    ...rowsOf("Operator", overview.operators),
    ...rowsOf("Pool", overview.pools),
    ...rowsOf("Alert", overview.alerts ?? []),
    ...rowsOf("Pod", pods),
  ];
  return table(["Kind", "Name", "State", "Since"], rows, rows.length + overview.unhealthyPodCount - pods.length);
}

function coverageBlocks({ covers, secrets, incomplete }: Overview, { manifest }: ArchiveIndex): Block[] {
  const kinds = secrets.map(({ kind, files }) => `${kind} (${countOf(files, "file")})`).join(", ");
  return [
    { type: "facts", facts: covers.map(({ subject, detail }) => [subject, detail]) },
    ...paragraphs(
      incomplete && "The archive is incomplete: part of what was collected is absent.",
      manifest.problems.length > 0 &&
        `Skipped, salvaged, cut short or not understood: ${countOf(manifest.problems.length, "file")}.`,
      ...(manifest.unread ?? []).map(({ files, reason }) => `Not analysed, ${countOf(files, "file")}: ${reason}`),
      ...manifest.assumptions,
      secrets.length > 0 && `The original upload holds secrets that may need rotating: ${kinds}.`,
    ),
  ];
}
