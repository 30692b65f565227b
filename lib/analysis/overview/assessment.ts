import type { Verdict } from "../../model/api";
import type { DetailedFinding } from "../../model/findings";
import { capitalised, countOf } from "../../model/format";
import { describeHosting } from "../../model/hosting";
import {
  type Assessment,
  type ChainStep,
  describeCluster,
  type FindingSummary,
  HEALTH_NAMES,
  type Overview,
  type Standing,
  type UnwellObject,
} from "../../model/overview";
import { parseTime } from "../../model/time";
import { formatInZone, UTC } from "../../model/zone";
import { describeUnread } from "./unread";
import { unexplainedBy } from "./unwell";

const MOST_UNEXPLAINED = 200;
const both = new Intl.ListFormat("en-GB", { type: "conjunction" });
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function withoutDismissed(
  findings: readonly DetailedFinding[],
  verdicts: readonly Verdict[],
): DetailedFinding[] {
  const dismissed = new Set(
    verdicts.filter(({ verdict }) => verdict === "dismissed").map(({ findingId }) => findingId),
  );
  return findings.filter(({ id }) => !dismissed.has(id));
}

export function summariseFinding({ id, title, severity, status, confidence }: DetailedFinding): FindingSummary {
  return { id, title, severity, status, confidence };
}

/** What the objects themselves report as down, whatever the findings say. */
function outages({ operators, nodes, pools, upgrade }: Overview): string[] {
  const down = (rows: readonly Standing[], noun: string, state: string): string[] => {
    const names = rows.filter(({ health }) => health === "critical").map(({ name }) => name);
    if (names.length === 0) return [];
    const subject =
      names.length > 3 ? countOf(names.length, noun) : `${noun}${names.length > 1 ? "s" : ""} ${both.format(names)}`;
    return [`${subject} ${names.length > 1 ? "are" : "is"} ${state}`];
  };
  return [
    ...down(operators, "operator", "degraded or unavailable"),
    ...down(nodes, "node", "not ready"),
    ...down(pools, "pool", "degraded"),
    ...(upgrade?.failing ? ["ClusterVersion reports Failing"] : []),
  ];
}

/** Why the lack of a finding would not show that the cluster is well. */
function blindSpot({ upgrade, operators, nodes, incomplete, unread, hosting }: Overview): string | null {
  if (hosting?.role === "guest" && hosting.trouble) return describeHosting(hosting);
  const absent = [
    ...(upgrade ? [] : ["ClusterVersion"]),
    ...(operators.some(({ health }) => health !== "unknown") ? [] : ["operator status"]),
    ...(nodes.some(({ health }) => health !== "unknown") ? [] : ["node status"]),
  ];
  if (absent.length > 0) return `The archive has no ${either.format(absent)}, so it does not show the whole cluster.`;
  if (unread?.mayHideFault) return "A fault may lie in what could not be read.";
  return incomplete ? "The archive is cut short, so a fault may lie in the part that is absent." : null;
}

function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

type Judgement = Omit<Assessment, "caseText" | "unexplained" | "unexplainedCount">;

function fromFinding(health: Judgement["health"], top: DetailedFinding, caveat: string | null): Judgement {
  const finding = {
    ...summariseFinding(top),
    confidenceReason: top.confidenceReason,
    steps: leadingPath(top),
  };
  return { health, headline: top.title, detail: top.explanation, finding, caveat };
}

/** The longest way from the root cause to a symptom. */
function leadingPath({ chain }: DetailedFinding): ChainStep[] {
  const paths: ChainStep[][] = [];
  for (const { causedBy, label, start, object, node, evidence } of chain) {
    const before = causedBy === null ? [] : (paths[causedBy] ?? []);
    paths.push([...before, { label, start, object, node, evidence: evidence[0] ?? null }]);
  }
  return paths.reduce((longest, path) => (path.length > longest.length ? path : longest), []);
}

function whatWasWell({ operators, nodes }: Overview): string[] {
  const tally = (rows: readonly Standing[], noun: string, state: string): string[] => {
    const well = rows.filter(({ health }) => health !== "unknown").length;
    return well > 0 ? [`${well} of ${countOf(rows.length, noun)} ${state}`] : [];
  };
  const nodeObjects = nodes.filter(({ collected }) => collected);
  const tallies = [
    ...tally(operators, "operator", "reported no fault"),
    ...tally(nodeObjects, "node", "reported ready"),
  ];
  return tallies.length > 0 ? [`At collection, ${both.format(tallies)}.`] : [];
}

function whatWasExamined({ examined, counts, alerts }: Overview): string[] {
  const read = [
    ...(examined?.objects ? [`${countOf(examined.objects, "object")} of ${countOf(examined.kinds, "kind")}`] : []),
    ...(counts.events > 0 ? [countOf(counts.events, "event")] : []),
    ...(counts.logLines > 0 ? [countOf(counts.logLines, "log line")] : []),
    ...(alerts ? ["the alerts"] : []),
  ];
  return read.length > 0 ? [`Examined: ${both.format(read)}.`] : [];
}

/** What the tallies beside the verdict count as unhealthy, although it harms nothing now. */
function looseEnds({ unhealthyPodCount: pods, alerts }: Overview): string[] {
  const firing = (alerts ?? []).filter(({ health }) => health === "warning").length;
  const left = [
    ...(pods > 0 ? [`${countOf(pods, "pod")} had failed or ${pods > 1 ? "were" : "was"} not ready`] : []),
    ...(firing > 0 ? [`${countOf(firing, "alert")} of warning severity ${firing > 1 ? "were" : "was"} firing`] : []),
  ];
  return left.length > 0 ? [`Even so, ${both.format(left)}.`] : [];
}

/** A risk is no finding, and does not change the verdict's colour. */
function describeChecks({ checks = [] }: Overview): string {
  const [failed, risks] = ["failed", "warning"].map(
    (wanted) => checks.filter(({ status }) => status === wanted).length,
  );
  const said = [
    failed && `${countOf(failed, "check")} failed`,
    risks && `${countOf(risks, "check shows", "checks show")} a risk`,
  ];
  return failed || risks ? `${both.format(said.filter((part) => typeof part === "string"))}.` : "";
}

function describeUnwell({ kind, namespace, name, state }: UnwellObject): string {
  return `${kind} ${namespace ? `${namespace}/` : ""}${name} (${state})`;
}

function describeUnexplained(unexplained: readonly UnwellObject[]): string {
  const named = unexplained.slice(0, 3).map(describeUnwell);
  const rest = unexplained.length - named.length;
  return both.format([...named, ...(rest > 0 ? [`${rest} more`] : [])]);
}

interface Dismissal {
  finding: DetailedFinding;
  author: string;
}

/** The dismissed findings that would otherwise count in the verdict. */
function dismissedFaults(findings: readonly DetailedFinding[], verdicts: readonly Verdict[]): Dismissal[] {
  return findings.flatMap((finding) => {
    const mark = verdicts.find(({ findingId, verdict }) => findingId === finding.id && verdict === "dismissed");
    return mark && finding.status === "active" && finding.severity !== "info" ? { finding, author: mark.author } : [];
  });
}

function describeDismissals([first, ...others]: readonly Dismissal[]): string | null {
  if (!first) return null;
  const rest = others.length > 0 ? ` and ${countOf(others.length, "other active finding")}` : "";
  return `This leaves out the ${first.finding.severity} finding “${first.finding.title}” (dismissed by ${first.author})${rest}.`;
}

function judge(
  overview: Overview,
  findings: readonly DetailedFinding[],
  dismissed: readonly Dismissal[],
  unexplained: readonly UnwellObject[],
): Judgement {
  const caveat = blindSpot(overview);
  const active = findings.filter(({ status }) => status === "active");
  const critical = active.find(({ severity }) => severity === "critical");
  if (critical) return fromFinding("broken", critical, caveat);

  const warning = active.find(({ severity }) => severity === "warning");
  const down = outages(overview);
  const changing = overview.upgrade !== null && overview.upgrade.state !== "settled" ? overview.upgrade.summary : null;
  if (down.length > 0) {
    // Operators come and go during an install or upgrade, so then their state alone does not mean broken.
    // Dismissing an explanation does not make the fault a passing one.
    const lasting = dismissed.some(({ finding }) => finding.severity === "critical");
    const mayPass = changing !== null && !lasting;
    const detail = `${changing ? `${changing}. ` : ""}${mayPass ? "This may pass as it goes on. " : ""}`;
    return {
      health: mayPass ? "warning" : "broken",
      headline: capitalised(down.join("; ")) + (changing ? `, while the cluster is ${overview.upgrade?.state}` : ""),
      detail: `${detail}No ${lasting ? "remaining" : "critical"} finding explains it. Start from the objects' own messages.`,
      finding: null,
      caveat,
    };
  }
  if (warning) {
    const judgement = fromFinding("warning", warning, caveat);
    return caveat ? judgement : { ...judgement, detail: `No operator, node or pool was down. ${judgement.detail}` };
  }

  const [first] = unexplained;
  if (first) {
    const subject =
      unexplained.length > 1 ? `${countOf(unexplained.length, "object")} are` : `${describeUnwell(first)} is`;
    const said = first.message ? `${first.kind} ${first.name} says: ${sentence(first.message)}` : "";
    const detail = [...whatWasWell(overview), changing && `${changing}.`, said].filter(Boolean).join(" ");
    return { health: "warning", headline: `${subject} unwell, and no finding says why`, detail, finding: null, caveat };
  }

  const failed = overview.checks?.find(({ status }) => status === "failed");
  if (failed && dismissed.length === 0) {
    return {
      health: "warning",
      headline: `A check failed: ${failed.summary}`,
      detail: whatWasWell(overview).join(" "),
      finding: null,
      caveat,
    };
  }

  const seen = [
    ...whatWasExamined(overview),
    ...whatWasWell(overview),
    ...(changing ? [`${changing}.`] : []),
    ...looseEnds(overview),
    ...(findings.some(({ status }) => status === "resolved")
      ? ["The findings marked resolved were over by then."]
      : []),
  ];
  if (caveat) {
    const detail = [
      "No active fault was found in it.",
      ...seen,
      "A full must-gather (oc adm must-gather) would tell more.",
    ].join(" ");
    return {
      health: "unknown",
      headline: "This archive covers too little to tell whether the cluster is healthy",
      detail,
      finding: null,
      caveat,
    };
  }
  return {
    health: "healthy",
    headline: "No active fault was found in this cluster",
    detail: seen.join(" "),
    finding: null,
    caveat,
  };
}

/** `findings` are most important first. */
export function assess(
  overview: Overview,
  findings: readonly DetailedFinding[],
  verdicts: readonly Verdict[] = [],
  zone: string = UTC,
): Assessment {
  const dismissed = dismissedFaults(findings, verdicts);
  // Whoever dismissed a finding has seen its objects.
  const unexplained = unexplainedBy(findings, overview);
  const judgement = judge(overview, withoutDismissed(findings, verdicts), dismissed, unexplained);
  judgement.caveat =
    [describeDismissals(dismissed), overview.unread && describeUnread(overview.unread), judgement.caveat]
      .filter(Boolean)
      .join(" ") || null;
  if (!judgement.finding) judgement.detail = `${judgement.detail} ${describeChecks(overview)}`.trim();
  const { health, headline, detail, finding, caveat } = judgement;
  const collectedAt = parseTime(overview.collectedAt);
  const collected = overview.collectedAtBasis === "inferred" ? "last record" : "collected";
  const identity = [
    describeCluster(overview),
    overview.cluster.id && `cluster ${overview.cluster.id}`,
    collectedAt !== null && `${collected} ${formatInZone(collectedAt, zone, "minute")}`,
  ];
  const lines = [
    sentence(identity.filter(Boolean).join(", ")),
    `${HEALTH_NAMES[health]}: ${sentence(headline)}`,
    detail,
    finding && `Confidence: ${finding.confidence}. ${sentence(capitalised(finding.confidenceReason))}`,
    unexplained.length > 0 && `Unexplained: ${describeUnexplained(unexplained)}.`,
    caveat,
  ];
  return {
    ...judgement,
    unexplained: unexplained.slice(0, MOST_UNEXPLAINED),
    unexplainedCount: unexplained.length,
    caseText: lines.filter(Boolean).join("\n"),
  };
}
