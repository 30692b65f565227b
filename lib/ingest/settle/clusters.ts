import { byText } from "../../model/collections";
import type { ClusterChoice } from "../../model/manifest";
import { hostingOf, isGuestOf } from "./hosted-clusters";
import type { Root } from "./root";
import { closeness } from "./roots";

/** These always list every node. */
const WHOLE_CLUSTER_LAYOUTS = new Set(["cluster-info-dump", "troubleshoot", "ci-gather"]);

/**
 * Groups roots by cluster, largest first. Only a contradiction separates two roots; one that could belong
 * to several clusters joins its nearest neighbour.
 */
export function groupClusters(roots: readonly Root[]): ClusterChoice[] {
  const groups: Root[][] = [];
  // The roots that say most go first, so that the others have something to join.
  const telling = roots.filter((root) => evidenceIn(root) > 0).sort((a, b) => evidenceIn(b) - evidenceIn(a));
  for (const root of telling) {
    const possible = groups.filter((members) => !members.some((member) => areDifferent(member, root)));
    const group = groups.find((members) => members.some((member) => areSame(member, root))) ?? nearest(possible, root);
    if (group) group.push(root);
    else groups.push([root]);
  }
  if (groups.length === 0) groups.push([]);
  const homes = roots.filter((root) => evidenceIn(root) === 0).map((root) => ({ root, home: nearest(groups, root) }));
  for (const { root, home } of homes) home?.push(root);
  return groups
    .map((members) => {
      const id = members[0]?.clusterId ?? null;
      return {
        key: id ?? (members[0]?.root || "."),
        id,
        roots: members.map((member) => member.root).sort(),
        bytes: bytesOf(members),
        hosting: hostingOf(members, roots),
      };
    })
    .sort((a, b) => b.bytes - a.bytes || byText(a.key, b.key));
}

function evidenceIn(root: Root): number {
  return (root.clusterId === null ? 0 : 1e9) + root.marks.size + root.nodes.size + root.hosts.size + root.hosted.length;
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return [...b].some((member) => a.has(member));
}

function areSame(a: Root, b: Root): boolean {
  return a.clusterId !== null && b.clusterId !== null ? a.clusterId === b.clusterId : overlap(a.marks, b.marks);
}

function listsItsNodes(root: Root): boolean {
  return root.nodes.size > 0 && (root.hasOperators || WHOLE_CLUSTER_LAYOUTS.has(root.layout));
}

function areDifferent(a: Root, b: Root): boolean {
  if (isGuestOf(a, b) || isGuestOf(b, a)) return true;
  if (a.clusterId !== null && b.clusterId !== null) return a.clusterId !== b.clusterId;
  if ([...b.fixtures].some(([name, uid]) => (a.fixtures.get(name) ?? uid) !== uid)) return true;
  if (a.hosts.size > 0 && b.hosts.size > 0 && !overlap(a.hosts, b.hosts)) return true;
  // A lone node may have joined or left since; several unknown ones are another cluster's.
  const areStrangers = (whole: Root, other: Root): boolean =>
    listsItsNodes(whole) && (listsItsNodes(other) || (other.nodes.size > 2 && other.layout !== "loose"));
  return (areStrangers(a, b) || areStrangers(b, a)) && !overlap(a.nodes, b.nodes);
}

function nearest(groups: readonly Root[][], root: Root): Root[] | undefined {
  if (groups.length < 2) return groups[0];
  const scored = groups.map((members) => ({
    members,
    sharesNodes: members.some((member) => overlap(member.nodes, root.nodes)),
    score: members.reduce((best, member) => Math.max(best, closeness(root, member)), 0),
  }));
  return scored.sort(
    (a, b) =>
      Number(b.sharesNodes) - Number(a.sharesNodes) || b.score - a.score || bytesOf(b.members) - bytesOf(a.members),
  )[0]?.members;
}

function bytesOf(roots: readonly Root[]): number {
  return roots.reduce((sum, root) => sum + root.bytes, 0);
}
