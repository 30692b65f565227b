import { workloadByName } from "../analysis/facts";
import { isCollectorNamespace } from "../analysis/health";
import { NameMasker } from "../analysis/profile/names";
import type { Profile } from "../analysis/profile/profile";
import { workloadKey } from "../analysis/profile/workloads";
import { awaitBoth, byText, matchMembers, pairGroups } from "../model/collections";
import {
  type Both,
  LANE_SECTIONS,
  type LanePair,
  type LanePairs,
  type LaneSection,
  mapBoth,
  otherSide,
  SIDES,
} from "../model/compare";
import type { ArchiveIndex } from "../store/archive-index";
import { type Lane, openTimeline } from "../store/timeline/timeline-index";
import { readProfiles } from "./compare-profiles";
import { listsEveryOperator } from "./differences/operators";
import { memoPair } from "./pair-memo";
import { relationOf } from "./relation";

const SECTION_OF_KIND = new Map<string, LaneSection>([
  ["ClusterVersion", "Cluster"],
  ["ClusterOperator", "Operators"],
  ["Node", "Nodes"],
  ["MachineConfigPool", "Pools"],
  ["Pod", "Workloads"],
]);

/** A lane, and the part that its object plays in any cluster. */
interface Player {
  lane: Lane;
  section: LaneSection;
  part: string;
  /** Of its node. */
  role: string;
  concern: number;
}

export async function pairLanes(indexes: Both<ArchiveIndex>, query: { q?: string; limit: number }): Promise<LanePairs> {
  const all = await memoPair(indexes, "lane-pairs", () => allPairs(indexes));
  const words = query.q?.toLowerCase() ?? "";
  const pairs = all.filter(({ label, objects }) =>
    [label, objects.a?.name, objects.b?.name].some((text) => text?.toLowerCase().includes(words)),
  );
  return { total: pairs.length, pairs: pairs.slice(0, query.limit) };
}

async function allPairs(indexes: Both<ArchiveIndex>): Promise<LanePair[]> {
  const [profiles, timelines] = await Promise.all([readProfiles(indexes), awaitBoth(indexes, openTimeline)]);
  const sameCluster = relationOf(profiles).sameCluster === true;
  const players = mapBoth(timelines, ({ lanes }, side) => playersOf(lanes, profiles[side], sameCluster));
  const ranked = pairGroups(players, ({ section, part }) => `${section}/${part}`).flatMap(([key, groups]) => {
    const ordered = mapBoth(groups, (group) =>
      group.toSorted((a, b) => b.concern - a.concern || byText(a.lane.id, b.lane.id)),
    );
    const matches = matchPlayers(ordered);
    return matches.map((match, position) => {
      const { section, part, lane } = (match.a ?? match.b) as Player;
      const concern = Math.max(...SIDES.map((side) => match[side]?.concern ?? 0));
      const pair: LanePair = {
        id: `${key}/${position + 1}`,
        section: concern >= STILL_AMISS && section !== "Cluster" ? "Unhealthy" : section,
        label: matches.length > 1 ? `${part} #${position + 1}` : part,
        objects: mapBoth(match, (player) => player?.lane.object ?? null),
        nodes: mapBoth(match, (player) => player?.lane.node ?? null),
        failing: mapBoth(match, (player) => player?.lane.failing ?? null),
        collected: mapBoth(
          match,
          (player, side) => player !== null || wouldHold(profiles[side], profiles[otherSide(side)], lane),
        ),
      };
      return { pair, concern };
    });
  });
  const place = ({ section }: LanePair): number => LANE_SECTIONS.indexOf(section);
  const unhealthyFirst = ({ pair, concern }: { pair: LanePair; concern: number }): number =>
    pair.section === "Unhealthy" ? concern : 0;
  return ranked
    .sort((a, b) => place(a.pair) - place(b.pair) || unhealthyFirst(b) - unhealthyFirst(a))
    .map(({ pair }) => pair);
}

/** A pod on a master meets a pod on a master, where the other side has one left. */
function matchPlayers(groups: Both<Player[]>): Both<Player | null>[] {
  const idOf = ({ lane }: Player): string => lane.id;
  const byRole = pairGroups(groups, ({ role }) => role).flatMap(([, alike]) => matchMembers(alike, idOf, true));
  const alone = mapBoth(groups, (_, side) =>
    byRole.flatMap((match) => (match[otherSide(side)] ? [] : (match[side] ?? []))),
  );
  return [...byRole.filter(({ a, b }) => a && b), ...matchMembers(alone, idOf, true)];
}

function playersOf(lanes: readonly Lane[], profile: Profile, sameCluster: boolean): Player[] {
  const masker = new NameMasker(profile.names);
  const roles = new Map(profile.names.nodes);
  const partOf = ({ object, node, owner }: Lane): string => {
    if (object.kind === "Pod") return workloadKey(masker, owner ?? workloadByName(object.namespace, object.name, node));
    if (object.kind === "Node") return sameCluster ? object.name : `${roles.get(object.name) ?? "other"} node`;
    if (object.kind === "MachineConfigPool") return `${object.name} pool`;
    return object.kind === "ClusterVersion" ? "Cluster version" : object.name;
  };
  const hosts = new Set(lanes.flatMap(({ implicated, node }) => (implicated && node ? node : [])));
  return lanes.flatMap((lane) => {
    const section = SECTION_OF_KIND.get(lane.object.kind);
    if (!section || isCollectorNamespace(lane.object.namespace)) return [];
    // A node's lane holds what surrounded its pod's failure: the reboot, the network plugin's start.
    const concern = concernOf(lane, lane.implicated || (section === "Nodes" && hosts.has(lane.object.name)));
    return { lane, section, part: partOf(lane), role: roles.get(lane.node ?? "") ?? "", concern };
  });
}

const STILL_AMISS = 2;

/** The sickest of a role or workload meets the other side's sickest, so that a healthy twin is the fair one. */
function concernOf(lane: Lane, implicated: boolean): number {
  const failing = lane.failing === "critical" ? 3 : lane.failing ? STILL_AMISS : 0;
  // Of equals, a lane with logs has more to show than one that only an event names.
  return (implicated ? 4 : 0) + failing + (lane.wasCritical ? 1 : 0) + (lane.logs.length > 0 ? 0.5 : 0);
}

function wouldHold(profile: Profile, other: Profile, { object }: Lane): boolean {
  if (object.kind === "Pod") return profile.collected.podNamespaces.includes(object.namespace ?? "");
  if (object.kind === "Node") return profile.collected.allNodes;
  if (object.kind === "ClusterOperator") return listsEveryOperator(profile, other);
  return object.kind === "MachineConfigPool" && profile.collected.wholeLists && profile.pools.length > 0;
}
