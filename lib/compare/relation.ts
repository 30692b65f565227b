import type { Profile } from "../analysis/profile/profile";
import { type Both, mapBoth, otherSide, type Relation, sideName } from "../model/compare";
import { formatDuration, parseTime } from "../model/time";

export function relationOf(profiles: Both<Profile>): Relation {
  const identity = identify(profiles);
  if (!identity) {
    const summary = "The archives do not tell whether they are the same cluster, so nodes are paired by role.";
    return { sameCluster: null, later: null, summary };
  }
  if (!identity.same) {
    const summary = `Two different clusters (their ${identity.basis} differ), so nodes are paired by role.`;
    return { sameCluster: false, later: null, summary };
  }
  const same = `The same cluster (their ${identity.basis} match)`;
  const { a, b } = mapBoth(profiles, ({ archive }) => parseTime(archive.collectedAt));
  if (a === null || b === null) return { sameCluster: true, later: null, summary: `${same}.` };
  if (a === b) return { sameCluster: true, later: null, summary: `${same}, collected at the same time.` };
  const later = a > b ? "a" : "b";
  const order = `${sideName(later)} was collected ${formatDuration(a - b)} after ${sideName(otherSide(later))}`;
  return { sameCluster: true, later, summary: `${same}. ${order}.` };
}

/** Node names prove nothing: many clusters have a "master-0". */
function identify({ a, b }: Both<Profile>): { same: boolean; basis: string } | null {
  const marks: [basis: string, of: (profile: Profile) => (string | null)[]][] = [
    ["cluster IDs", ({ archive }) => [archive.cluster.id]],
    ["infrastructure names", ({ names }) => [names.infrastructure]],
    ["nodes' UIDs", ({ nodes }) => nodes.map(({ uid }) => uid)],
  ];
  for (const [basis, of] of marks) {
    const [left, right] = [of(a).filter((mark) => mark !== null), new Set(of(b).filter((mark) => mark !== null))];
    if (left.length === 0 || right.size === 0) continue;
    const same = left.some((mark) => right.has(mark));
    // Two partial sets of nodes may be different nodes of one cluster.
    if (same || basis !== "nodes' UIDs" || (a.collected.allNodes && b.collected.allNodes)) return { same, basis };
  }
  return null;
}
