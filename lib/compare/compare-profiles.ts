import { withoutDismissed } from "../analysis/overview/assessment";
import { PROFILE_FILE, type Profile } from "../analysis/profile/profile";
import { POD_WORKLOADS_FILE, type PodWorkloads } from "../analysis/profile/workloads";
import type { Verdict } from "../model/api";
import { awaitBoth } from "../model/collections";
import { type Both, type Comparison, mapBoth } from "../model/compare";
import type { DetailedFinding } from "../model/findings";
import type { ArchiveIndex } from "../store/archive-index";
import { coverageRows, durationRows, settingRows } from "./differences/cluster";
import { eventRows } from "./differences/events";
import { findingRows } from "./differences/findings";
import { nodeRows } from "./differences/nodes";
import { alertRows, clusterVersionRows, operatorRows, poolRows } from "./differences/operators";
import { rankRows } from "./differences/rank";
import { type Pairing, toDifference } from "./differences/row";
import { workloadRows } from "./differences/workloads";
import { relationOf } from "./relation";

const COMPARERS = [
  clusterVersionRows,
  operatorRows,
  poolRows,
  alertRows,
  nodeRows,
  workloadRows,
  settingRows,
  durationRows,
  eventRows,
  coverageRows,
];

/** What differs between two archives, most telling first. It reads only what indexing stored for the purpose. */
export async function compareIndexes(
  indexes: Both<ArchiveIndex>,
  verdicts: Both<readonly Verdict[]> = { a: [], b: [] },
): Promise<Comparison> {
  const [profiles, findings, pods] = await Promise.all([
    readProfiles(indexes),
    awaitBoth(indexes, (index) => index.json<DetailedFinding[]>("findings")),
    awaitBoth(indexes, (index) => index.json<PodWorkloads>(POD_WORKLOADS_FILE)),
  ]);
  const pairing: Pairing = { profiles, relation: relationOf(profiles) };
  const standing = mapBoth(findings, (all, side) => withoutDismissed(all, verdicts[side]));
  const rows = [...findingRows(pairing, findings, pods, standing), ...COMPARERS.flatMap((compare) => compare(pairing))];
  return {
    differences: rankRows(rows, standing).map(toDifference),
    dismissed: mapBoth(findings, (all, side) => all.filter((one) => !standing[side].includes(one)).map(({ id }) => id)),
    relation: pairing.relation,
    archives: mapBoth(profiles, ({ archive }) => archive),
  };
}

export function readProfiles(indexes: Both<ArchiveIndex>): Promise<Both<Profile>> {
  return awaitBoth(indexes, (index) => index.json<Profile>(PROFILE_FILE));
}
