import type { Health, WorkloadProfile } from "../../analysis/profile/profile";
import { listed, withMessage } from "../../analysis/profile/wording";
import { pairItems } from "../../model/collections";
import { type Both, mapBoth, otherSide, SIDES, type Side, sideName } from "../../model/compare";
import { countOf } from "../../model/format";
import {
  type Family,
  foldRows,
  greaterSide,
  onSides,
  type Pairing,
  type Row,
  type Shown,
  severityRank,
  UNSEEN,
} from "./row";

const TROUBLED: Family = { name: "troubled-workloads", own: 6, noun: "workloads in trouble" };
const UNMATCHED: Family = {
  name: "unmatched-workloads",
  own: 1,
  noun: "troubled workloads that one side did not collect",
};
const RESTARTS: Family = { name: "restarts", own: 3, noun: "workloads' restart counts" };
const TROUBLE_SCORES = { critical: 70, warning: 63, info: 39 };

type Pair = Both<WorkloadProfile | null>;

export function workloadRows(pairing: Pairing): Row[] {
  const workloads = mapBoth(pairing.profiles, (profile) => profile.workloads);
  // A side with no pods at all is one row of the coverage.
  if (workloads.a.length === 0 || workloads.b.length === 0) return [];
  const namespaces = mapBoth(pairing.profiles, ({ collected }) => new Set(collected.podNamespaces));
  const pairs = pairItems(workloads, ({ key }) => key).map(([key, pair]) => {
    const { namespace } = (pair.a ?? pair.b) as WorkloadProfile;
    return { key, pair, whole: mapBoth(namespaces, (collected) => collected.has(namespace)) };
  });
  const comparable = pairs.filter(({ whole }) => whole.a && whole.b).map(({ pair }) => pair);
  return [
    ...pairs.flatMap(({ key, pair, whole }) => troubleRow(pairing, key, pair, whole)),
    ...pairs.flatMap(({ key, pair: { a, b }, whole }) => (a && b ? restartRow(pairing, key, { a, b }, whole) : [])),
    ...SIDES.flatMap((side) => presenceRow(side, comparable)),
    ...replicaRow(comparable),
  ];
}

function troubleRow({ relation }: Pairing, key: string, pair: Pair, whole: Both<boolean>): Row[] {
  const states = mapBoth(pair, (workload) =>
    (workload?.troubles ?? [])
      .map(({ state }) => state)
      .sort()
      .join(),
  );
  const ranks = mapBoth(pair, (workload) => severityRank(workload?.health.severity));
  const troubled = mapBoth(pair, (workload) => workload?.troubles.reduce((sum, { pods }) => sum + pods, 0) ?? 0);
  const shares = mapBoth(pair, (workload, side) => troubled[side] / (workload?.pods ?? 1));
  // The same trouble in about the same share of pods is no difference.
  const alike = states.a === states.b && ranks.a === ranks.b;
  if (alike && (troubled.a === troubled.b || Math.abs(shares.a - shares.b) < 0.3)) return [];
  const worse = greaterSide(ranks) ?? greaterSide(shares);
  const side = worse ?? "b";
  const { health, superseded } = pair[side] as WorkloadProfile;
  if (!health.severity) return [];
  const unseen = !pair[otherSide(side)] && !whole[otherSide(side)];
  const sides = mapBoth(
    pair,
    (workload, at): Shown => (workload ? describe(workload) : whole[at] ? { value: "no pods" } : UNSEEN),
  );
  const recovered = worse && relation.later === otherSide(worse) && pair[relation.later]?.troubles.length === 0;
  const outcome = recovered ? ", and recovered since" : superseded ? ", and a later run succeeded" : "";
  const bothSick = Math.min(ranks.a, ranks.b) > 1;
  return [
    {
      area: "health",
      subject: `Pods of ${key}`,
      summary: withMessage(`${key}: ${sides[side].value} in ${sideName(side)}${outcome}`, messageOf(health)),
      sides,
      score: TROUBLE_SCORES[health.severity] - (unseen ? 28 : bothSick ? 12 : 0),
      severity: health.severity,
      worse,
      family: unseen ? UNMATCHED : TROUBLED,
    },
  ];
}

function messageOf({ message, object }: Health): string {
  return !object || message.includes(object.name) ? message : [object.name, message].filter(Boolean).join(", ");
}

function describe({ pods, troubles, health, oneShot }: WorkloadProfile): Shown {
  const parts = troubles.map(({ state, pods: count }) => `${count} of ${countOf(pods, "pod")} ${state}`);
  return { ...health, value: parts.join("; ") || `${countOf(pods, "pod")}, none ${oneShot ? "failed" : "in trouble"}` };
}

function restartRow({ relation }: Pairing, key: string, pair: Both<WorkloadProfile>, whole: Both<boolean>): Row[] {
  const perPod = mapBoth(pair, ({ restarts, pods }) => restarts / pods);
  const worse = greaterSide(perPod);
  if (!worse) return [];
  const [more, fewer] = [pair[worse], pair[otherSide(worse)]];
  const extra = more.restarts - fewer.restarts;
  const outOfMemory =
    more.mostRestarted?.value.includes("OOMKilled") && !fewer.mostRestarted?.value.includes("OOMKilled");
  // Any install restarts a few containers; but within one cluster every further restart is news.
  const since = relation.later === worse && whole.a && whole.b;
  const farMore = extra >= 3 && perPod[worse] >= 3 * perPod[otherSide(worse)];
  if (extra <= 0 || !(since || farMore || outOfMemory)) return [];
  const sides = mapBoth(pair, ({ restarts, pods, mostRestarted, health }) => ({
    ...(mostRestarted ?? health),
    value: `${countOf(restarts, "restart")} in ${countOf(pods, "pod")}`,
  }));
  const lead = `${key} restarted ${countOf(extra, "more time")} in ${sideName(worse)}`;
  return [
    {
      area: "restarts",
      subject: `Restarts of ${key}`,
      summary: withMessage(lead, more.mostRestarted?.value),
      sides,
      score: Math.min(64, 36 + 4 * Math.log2(1 + extra / more.pods) + (outOfMemory ? 14 : 0) + (since ? 6 : 0)),
      severity: outOfMemory || extra >= 10 * more.pods ? "warning" : "info",
      worse,
      family: RESTARTS,
    },
  ];
}

/** Platforms and versions bring workloads of their own by the dozen, so each side's are one row. */
function presenceRow(side: Side, pairs: Pair[]): Row[] {
  const rows = pairs.flatMap((pair): Row[] => {
    const workload = pair[side];
    if (!workload || pair[otherSide(side)] || workload.oneShot || workload.troubles.length > 0) return [];
    const { key, health, pods } = workload;
    const sides = onSides<Shown>(side, { ...health, value: countOf(pods, "pod") }, { value: "no pods" });
    return [
      {
        area: "topology",
        subject: `Workload ${key}`,
        summary: `${key} runs in ${sideName(side)} only.`,
        sides,
        score: 46,
      },
    ];
  });
  if (rows.length < 2) return rows;
  const summary = `${countOf(rows.length, "workload")} run in ${sideName(side)} only: ${listed(rows.map(({ subject }) => subject.slice("Workload ".length)))}.`;
  const folded = foldRows(`Workloads only in ${sideName(side)}`, summary, rows, `workloads-like-${rows[0]?.subject}`);
  return [{ ...folded, sides: { ...folded.sides, [side]: { value: countOf(rows.length, "workload") } } }];
}

/** Daemon sets and static pods follow the number of nodes, which has its own row. */
function replicaRow(pairs: Pair[]): Row[] {
  const rows = pairs.flatMap(({ a, b }): Row[] => {
    if (!a || !b || a.pods === b.pods || !["Deployment", "StatefulSet"].includes(a.kind) || a.kind !== b.kind)
      return [];
    if (a.troubles.length > 0 || b.troubles.length > 0) return [];
    const sides = mapBoth({ a, b }, ({ health, pods }) => ({ ...health, value: countOf(pods, "pod") }));
    const summary = `${a.key} has ${sides.a.value} in A and ${b.pods} in B.`;
    return [{ area: "topology", subject: `Replicas of ${a.key}`, summary, sides, score: 38 }];
  });
  const summary = `${countOf(rows.length, "workload")} have different numbers of pods.`;
  return rows.length < 2 ? rows : [foldRows("Replica counts", summary, rows)];
}
