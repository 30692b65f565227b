import { type Both, mapBoth, otherSide, SIDES, type Side, sideName } from "../../../model/compare";
import type { ChainLink, DetailedFinding } from "../../../model/findings";
import { parseTime } from "../../../model/time";
import { workloadByName } from "../../facts";
import { pairGroups } from "../collections";
import { NameMasker } from "../names";
import type { Profile } from "../profile/profile";
import { type Family, onSides, type Pairing, type Row, type Shown, severityRank, UNSEEN } from "./row";

const ACTIVE: Family = { name: "active-findings", own: 6, noun: "active findings" };
const MINOR: Family = { name: "minor-findings", own: 2, noun: "resolved or minor findings" };

export function isPressing({ status, severity }: DetailedFinding): boolean {
  return status === "active" && severity !== "info";
}

/** Findings pair by their root: the same kind of signal on the same component. */
export function findingRows(pairing: Pairing, findings: Both<readonly DetailedFinding[]>): Row[] {
  const signed = mapBoth(findings, (list, side) => {
    const masker = new NameMasker(pairing.profiles[side].names);
    return list.map((finding) => ({ finding, signature: signatureOf(finding, masker) }));
  });
  return pairGroups(signed, ({ signature }) => signature).flatMap(([key, groups]) => {
    // Findings come most important first.
    const top = mapBoth(groups, (group) => group[0]?.finding ?? null);
    const side = SIDES.find((candidate) => weightOf(top[candidate]) > weightOf(top[otherSide(candidate)]));
    const finding = side && top[side];
    if (!side || !finding) return [];
    const counterpart = top[otherSide(side)];
    if (counterpart && !isPressing(finding)) return [];
    return { ...findingRow(pairing, side, finding, counterpart), key };
  });
}

function findingRow(pairing: Pairing, side: Side, finding: DetailedFinding, counterpart: DetailedFinding | null): Row {
  const [here, there] = [sideName(side), sideName(otherSide(side))];
  const visible = wouldShow(finding, pairing.profiles[side], pairing.profiles[otherSide(side)]);
  const { later } = pairing.relation;
  let lead = later === side ? `New in ${here}` : later ? `No longer found in ${there}` : `Found in ${here} only`;
  if (!visible) lead = `Found in ${here}; ${there} did not collect what would show it`;
  if (counterpart) lead = `${stateOf(finding)} in ${here}, ${stateOf(counterpart).toLowerCase()} in ${there}`;
  const pressing = isPressing(finding);
  const score = pressing ? (finding.severity === "critical" ? 100 : 80) : finding.severity === "info" ? 34 : 47;
  return {
    area: "findings",
    subject: finding.title,
    summary: `${lead}. ${finding.explanation}`,
    sides: onSides(side, shown(finding), counterpart ? shown(counterpart) : visible ? { value: "not found" } : UNSEEN),
    // A longer chain explains more.
    score: score + Math.min(finding.chain.length, 9) / 10 - (visible || counterpart ? 0 : pressing ? 8 : 20),
    severity: pressing ? finding.severity : "info",
    worse: side,
    family: pressing ? ACTIVE : MINOR,
  };
}

function weightOf(finding: DetailedFinding | null): number {
  return finding ? (isPressing(finding) ? severityRank(finding.severity) : 1) : 0;
}

function stateOf({ status, severity }: DetailedFinding): string {
  return status === "active" ? `Active (${severity})` : "Resolved";
}

function shown(finding: DetailedFinding): Shown {
  const root = finding.chain[0];
  const sighting = { object: root?.object, evidence: root?.evidence, time: parseTime(root?.start) };
  return { value: stateOf(finding), findingId: finding.id, ...sighting };
}

function signatureOf({ chain: [root], title }: DetailedFinding, masker: NameMasker): string {
  if (!root) return masker.text(title, true);
  const { signal, object, node } = root;
  if (!object || object.kind === "Node") return signal;
  const name = object.kind === "Pod" ? workloadByName(object.namespace, object.name, node).name : object.name;
  return `${signal}/${object.namespace ?? ""}/${masker.name(name)}`;
}

/** Whether the other archive holds the kind of source in which this finding's root was seen. */
function wouldShow({ chain: [root] }: DetailedFinding, own: Profile, other: Profile): boolean {
  if (!root) return true;
  const inJournal =
    root.evidence.length > 0 && root.evidence.every(({ path }) => own.collected.journals.includes(path));
  return inJournal ? other.collected.journals.length > 0 : holdsObjectsLike(root, other);
}

function holdsObjectsLike({ object }: ChainLink, { collected, ...profile }: Profile): boolean {
  if (object?.namespace)
    return collected.podNamespaces.includes(object.namespace) || collected.logNamespaces.includes(object.namespace);
  switch (object?.kind) {
    case "ClusterOperator":
      return profile.operators.some(({ name }) => name === object.name);
    case "ClusterVersion":
      return profile.clusterVersion !== null;
    case "MachineConfigPool":
      return profile.pools.length > 0;
    case "Node":
      return profile.nodes.length > 0;
    default:
      return collected.wholeLists;
  }
}
