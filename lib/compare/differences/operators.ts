import type { Fact, OperatorProfile, Profile } from "../../analysis/profile/profile";
import { inWords, listed, withMessage } from "../../analysis/profile/wording";
import { groupBy, pairItems } from "../../model/collections";
import { type Both, mapBoth, otherSide, SIDES, type Side, sideName } from "../../model/compare";
import { countOf } from "../../model/format";
import { type Family, foldRows, healthRow, onSides, type Pairing, type Row, type Shown, UNSEEN } from "./row";

const OPERATORS: Family = { name: "operators", own: 14, noun: "operators" };
const VERSIONS: Family = { name: "operator-versions", own: 3, noun: "operator versions" };
const POOLS: Family = { name: "pools", own: 3, noun: "pools" };
const ALERTS: Family = { name: "alerts", own: 3, noun: "alerts" };

export function clusterVersionRows(pairing: Pairing): Row[] {
  const { a, b } = mapBoth(pairing.profiles, (profile) => profile.clusterVersion);
  return a && b ? healthRow(pairing, "ClusterVersion", { a, b }, { critical: 75, warning: 68, info: 59 }) : [];
}

export function operatorRows(pairing: Pairing): Row[] {
  const pairs = pairItems(
    mapBoth(pairing.profiles, ({ operators }) => operators),
    ({ name }) => name,
  );
  const paired = pairs.flatMap(([, { a, b }]) => (a && b ? { a, b } : []));
  const health = paired.flatMap((pair) =>
    healthRow(
      pairing,
      `Operator ${pair.a.name}`,
      mapBoth(pair, (operator) => operator.health),
      { critical: 76, warning: 64, info: 51 },
    ),
  );
  const unpaired = SIDES.flatMap((side) => {
    const alone = pairs.flatMap(([, pair]) => (pair[otherSide(side)] ? [] : (pair[side] ?? [])));
    return unpairedRows(pairing, side, alone);
  });
  return [...health.map((row) => ({ ...row, family: OPERATORS })), ...versionRows(pairing, paired), ...unpaired];
}

/** `oc adm inspect` of a few operators looks like a must-gather, but holds far fewer than a cluster has. */
export function listsEveryOperator(profile: Profile, other: Profile): boolean {
  const takesLists = profile.collected.wholeLists || profile.collected.allNodes;
  return takesLists && profile.clusterVersion !== null && profile.operators.length >= other.operators.length / 2;
}

function unpairedRows({ profiles }: Pairing, side: Side, operators: OperatorProfile[]): Row[] {
  const [here, there] = [sideName(side), sideName(otherSide(side))];
  const other = profiles[otherSide(side)];
  // A side with no operators at all is one row of the coverage.
  if (other.operators.length === 0) return [];
  const absent = listsEveryOperator(other, profiles[side]);
  const lack = absent ? `is not installed in ${there}` : `was not collected in ${there}`;
  const rows = operators.map(({ name, health }): Row => {
    const sides = onSides<Shown>(side, health, absent ? { value: "not installed" } : UNSEEN);
    const row = { subject: `Operator ${name}`, sides, severity: health.severity ?? "info" } as const;
    const summary = withMessage(`Operator ${name} ${lack}, and is ${inWords(health.value)} in ${here}`, health.message);
    if (health.severity !== "critical")
      return { ...row, area: absent ? "topology" : "coverage", summary, score: absent ? 43 : 12 };
    return { ...row, area: "health", summary, score: absent ? 70 : 40, worse: side, family: OPERATORS };
  });
  const quiet = rows.filter(({ area }) => area !== "health");
  if (quiet.length < 2) return rows;
  const names = listed(operators.filter(({ health }) => health.severity !== "critical").map(({ name }) => name));
  const summary = `${countOf(quiet.length, "operator")} ${absent ? "not installed" : "not collected"} in ${there}: ${names}.`;
  const subject = absent ? `Operators only in ${here}` : `Operators not collected in ${there}`;
  const folded = foldRows(subject, summary, quiet);
  const sides = { ...folded.sides, [side]: { value: countOf(quiet.length, "operator") } };
  return [...rows.filter(({ area }) => area === "health"), { ...folded, sides }];
}

/** Operators with the same two versions make one row, so that a straggler stands out. */
function versionRows({ profiles }: Pairing, paired: Both<OperatorProfile>[]): Row[] {
  const rows = paired.flatMap(({ a, b }): Row[] => {
    if (!a.version || !b.version || a.version.value === b.version.value) return [];
    const sides: Both<Fact> = { a: a.version, b: b.version };
    const follows = SIDES.every((side) => sides[side].value === profiles[side].archive.cluster.version);
    const summary = `Operator ${a.name} is at ${sides.a.value} in A and ${sides.b.value} in B.`;
    return [
      {
        area: "versions",
        subject: `Version of operator ${a.name}`,
        key: a.name,
        summary,
        sides,
        score: follows ? 41 : 56,
      },
    ];
  });
  return [...groupBy(rows, ({ sides }) => [sides.a.value, sides.b.value].join(" "))].map(([, group]) => {
    const { sides, key } = group[0] as Row;
    const names = listed(group.map((row) => row.key ?? ""));
    const summary = `${countOf(group.length, "operator")} at ${sides.a.value} in A and ${sides.b.value} in B: ${names}.`;
    const row =
      group.length === 1 ? (group[0] as Row) : foldRows("Operator versions", summary, group, `operators-like-${key}`);
    return { ...row, family: VERSIONS };
  });
}

export function poolRows(pairing: Pairing): Row[] {
  const pools = mapBoth(pairing.profiles, (profile) => profile.pools);
  return pairItems(pools, ({ name }) => name).flatMap(([name, { a, b }]): Row[] => {
    const subject = `Pool ${name}`;
    if (a && b) {
      const rows = healthRow(pairing, subject, { a: a.health, b: b.health }, { critical: 73, warning: 60, info: 54 });
      return rows.map((row) => ({ ...row, family: POOLS }));
    }
    const side = a ? "a" : "b";
    const pool = a ?? b;
    if (!pool || pools[otherSide(side)].length === 0 || !pairing.profiles[otherSide(side)].collected.wholeLists)
      return [];
    const summary = `${subject} exists in ${sideName(side)} only.`;
    const score = pool.health.severity === "critical" ? 70 : 47;
    return [
      {
        area: "topology",
        subject,
        summary,
        sides: onSides<Shown>(side, pool.health, { value: "none" }),
        score,
        family: POOLS,
      },
    ];
  });
}

export function alertRows({ profiles }: Pairing): Row[] {
  if (!profiles.a.collected.alerts || !profiles.b.collected.alerts) return [];
  const alerts = mapBoth(profiles, (profile) => profile.alerts);
  return pairItems(alerts, ({ name }) => name).flatMap(([name, { a, b }]): Row[] => {
    const alert = a ?? b;
    if (!alert || (a && b)) return [];
    const side = a ? "a" : "b";
    const severity = alert.health.severity ?? "info";
    const firing = { ...alert.health, value: alert.firing > 1 ? `Firing (${alert.firing})` : "Firing" };
    return [
      {
        area: "health",
        subject: `Alert ${name}`,
        summary: withMessage(`${name} fires in ${sideName(side)} only`, alert.health.message),
        sides: onSides<Shown>(side, firing, { value: "not firing" }),
        score: { critical: 69, warning: 50, info: 32 }[severity],
        severity,
        worse: side,
        family: ALERTS,
      },
    ];
  });
}
