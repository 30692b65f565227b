import { workloadByName } from "../../analysis/facts";
import { NameMasker } from "../../analysis/profile/names";
import type { Profile } from "../../analysis/profile/profile";
import { type PodWorkloads, workloadKey } from "../../analysis/profile/workloads";
import { groupBy } from "../../model/collections";
import { type Both, mapBoth, otherSide, SIDES, type Side, sideName } from "../../model/compare";
import type { ChainLink, DetailedFinding } from "../../model/findings";
import { parseTime } from "../../model/time";
import { type Family, onSides, type Pairing, type Row, type Shown, severityRank, UNSEEN } from "./row";

const ACTIVE: Family = { name: "active-findings", own: 6, noun: "active findings", unit: ["finding", "findings"] };
const MINOR: Family = {
  name: "minor-findings",
  own: 2,
  noun: "resolved or minor findings",
  unit: ["finding", "findings"],
};

export function isPressing({ status, severity }: DetailedFinding): boolean {
  return status === "active" && severity !== "info";
}

/**
 * A finding meets the other side's gravest one whose chain holds its root: the same kind of signal on the same
 * component. Minor findings stand for many like cases, so for them the kind alone counts.
 */
export function findingRows(
  pairing: Pairing,
  findings: Both<readonly DetailedFinding[]>,
  pods: Both<PodWorkloads>,
  /** A dismissed finding gets no row, but still shows that its side has the thing too. */
  standing: Both<readonly DetailedFinding[]>,
): Row[] {
  const signed = mapBoth(findings, (list, side) => {
    const masker = new NameMasker(pairing.profiles[side].names);
    return list.map((finding) => ({
      finding,
      signatures: finding.chain.map((link) => signatureOf(link, masker, pods[side])),
    }));
  });
  return SIDES.flatMap((side) =>
    // Findings come most important first, so the first of a root speaks for the others.
    [
      ...groupBy(
        signed[side].filter(({ finding }) => standing[side].includes(finding) && !isInstallNoise(finding)),
        ({ signatures }) => signatures[0] ?? "",
      ),
    ].flatMap(([key, [first]]) => {
      const finding = first?.finding as DetailedFinding;
      const others = signed[otherSide(side)];
      const kind = finding.chain[0]?.signal;
      if (!isPressing(finding) && others.some((other) => other.finding.chain.some(({ signal }) => signal === kind)))
        return [];
      const counterpart = others.find(({ signatures }) => signatures.includes(key))?.finding ?? null;
      if (weightOf(finding) <= weightOf(counterpart)) return [];
      return { ...findingRow(pairing, side, finding, counterpart), key };
    }),
  );
}

/** Every install has it. */
function isInstallNoise({ id }: DetailedFinding): boolean {
  return id.startsWith("install-noise");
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

function signatureOf({ signal, object, node }: ChainLink, masker: NameMasker, pods: PodWorkloads): string {
  if (!object || object.kind === "Node") return signal;
  const { kind, namespace, name } = object;
  if (kind !== "Pod") return `${signal}/${workloadKey(masker, object)}`;
  return `${signal}/${pods[`${namespace}/${name}`] ?? workloadKey(masker, workloadByName(namespace, name, node))}`;
}

/** Whether the other archive holds the kind of source in which this finding's root was seen. */
function wouldShow({ chain: [root] }: DetailedFinding, own: Profile, other: Profile): boolean {
  if (!root) return true;
  const paths = root.evidence.map(({ path }) => path);
  if (paths.length > 0 && paths.every((path) => own.collected.journals.includes(path))) {
    return other.collected.journals.length > 0;
  }
  // An operator's message may be all that tells of a node or a pod.
  const shared = new Set(other.operators.map(({ name }) => name));
  const reported = own.operators.some(
    ({ name, health }) => shared.has(name) && health.evidence.some(({ path }) => paths.includes(path)),
  );
  return reported || holdsObjectsLike(root, other);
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
