import { groupBy } from "../../model/collections";
import { formatTime, MINUTE, type Micros, SECOND } from "../../model/time";
import {
  API_SHUTDOWNS_TRACK,
  type DetailedItem,
  laneId,
  NEARBY_ITEMS,
  type NearbyItems,
  type RelatedItems,
  type TimelineFilter,
  TONES,
} from "../../model/timeline";
import { NO_NODE } from "./files";
import { maskOf } from "./filter";
import { describeItems } from "./items";
import { type Lane, type Timeline, WARNING_TONE } from "./timeline-index";

const REACH = 5 * MINUTE;
/** A client gives up only when its last try has timed out. */
const AFTERMATH = 30 * SECOND;
const MOST_UNDER_WAY = 4;
const BUSY_TONE = TONES.indexOf("busy");

export interface Place {
  at: Micros;
  /** The end of what began at `at`. */
  until?: Micros;
  node?: string;
  /** The id of a lane. */
  lane?: string;
  /** The item that is there itself. */
  except?: number;
  /** The most items of each list. */
  limit?: number;
}

/** What began or ended near a moment, on a node, among the objects of a lane's owner, and elsewhere. */
export async function nearbyItems(timeline: Timeline, place: Place, signal?: AbortSignal): Promise<NearbyItems> {
  const { start, end, node, tone, track, lane: lanes } = timeline.columns;
  const { at, until = at, limit = NEARBY_ITEMS.usual } = place;
  // For a state that lasted hours, what matters is how it began.
  const [from, to] = [at - REACH, Math.min(until, at + REACH) + REACH];
  const lane = timeline.laneById.get(place.lane ?? "");
  const kin = lane ? timeline.lanes.map(kinship(lane)) : [];
  const ownNode = timeline.catalogue.nodes.indexOf(place.node ?? "");

  const onNode: number[] = [];
  const ofOwner: number[] = [];
  const elsewhere: number[] = [];
  for (let item = 0; item < timeline.size && (start[item] as number) <= to; item++) {
    if ((start[item] as number) < from && ((end[item] as number) < from || (end[item] as number) > to)) continue;
    if (item === place.except || timeline.shapeOf(item) === "density") continue;
    const [here, related] = [node[item] !== NO_NODE && node[item] === ownNode, kin[lanes[item] as number]];
    if (here) onNode.push(item);
    if (related) ofOwner.push(item);
    if (!here && !related && (tone[item] as number) >= BUSY_TONE) elsewhere.push(item);
  }

  const timeOf = (item: number): Micros => ((start[item] as number) < from ? end[item] : start[item]) as number;
  const concern = (item: number): number => Math.max(tone[item] as number, BUSY_TONE);
  const telling = async (all: number[]): Promise<{ total: number; items: DetailedItem[] }> => {
    all.sort((a, b) => concern(b) - concern(a) || Math.abs(timeOf(a) - at) - Math.abs(timeOf(b) - at));
    // One fault makes dozens of like symptoms, which would crowd it out: each sort of trouble takes its turn.
    const trouble = all.filter((item) => concern(item) >= WARNING_TONE);
    const sorts = groupBy(trouble, (item) => `${tone[item]} ${timeline.catalogue.tracks[track[item] as number]?.name}`);
    const inTurns = [...sorts.values()]
      .flatMap((items) => items.map((item, turn) => ({ item, turn })))
      .sort((a, b) => a.turn - b.turn);
    const best = [...inTurns.map(({ item }) => item), ...all.slice(trouble.length)]
      .slice(0, limit)
      .sort((a, b) => timeOf(a) - timeOf(b) || a - b);
    return { total: all.length, items: await describeItems(timeline, best, signal) };
  };
  const [nodeItems, ownerItems, cluster] = await Promise.all([telling(onNode), telling(ofOwner), telling(elsewhere)]);
  return {
    from: formatTime(from),
    to: formatTime(to),
    underWay: await describeItems(timeline, underWay(timeline, place), signal),
    node: place.node === undefined ? null : { name: place.node, ...nodeItems },
    owner: lane ? { object: lane.owner ?? lane.object, ...ownerItems } : null,
    cluster,
  };
}

/** Trouble that reaches everything on a node, and that held at the place's moment: an API outage, then the node's own. */
function underWay(timeline: Timeline, { at, node, except }: Place): number[] {
  const { start, end, tone, track } = timeline.columns;
  const outages: number[] = [];
  const own: number[] = [];
  for (let item = 0; item < timeline.size && (start[item] as number) <= at; item++) {
    if ((end[item] as number) < at - AFTERMATH || end[item] === start[item] || item === except) continue;
    if ((tone[item] as number) < WARNING_TONE || timeline.shapeOf(item) !== "state") continue;
    const { object } = timeline.laneOf(item);
    if (timeline.catalogue.tracks[track[item] as number]?.name === API_SHUTDOWNS_TRACK) outages.unshift(item);
    else if (object.kind === "Node" && object.name === node) own.unshift(item);
  }
  return [...outages, ...own].slice(0, MOST_UNDER_WAY);
}

/** What happened near an item, and its neighbours in its lane among those that pass the filter. */
export async function relatedItems(
  timeline: Timeline,
  subject: number,
  { limit, ...filter }: TimelineFilter & Pick<Place, "limit"> = {},
  signal?: AbortSignal,
): Promise<RelatedItems> {
  const { start, node, lane } = timeline.columns;
  const mask = await maskOf(timeline, filter);
  const neighbour = async (direction: -1 | 1): Promise<DetailedItem | null> => {
    for (let item = subject + direction; item >= 0 && item < timeline.size; item += direction) {
      if (lane[item] !== lane[subject] || !mask[item] || timeline.shapeOf(item) === "density") continue;
      return (await describeItems(timeline, [item], signal))[0] ?? null;
    }
    return null;
  };
  const place = {
    at: start[subject] as number,
    until: timeline.endOf(subject),
    node: timeline.catalogue.nodes[node[subject] as number],
    lane: timeline.laneOf(subject).id,
    except: subject,
    limit,
  };
  const [nearby, previous, next] = await Promise.all([
    nearbyItems(timeline, place, signal),
    neighbour(-1),
    neighbour(1),
  ]);
  return { ...nearby, previous, next };
}

/** An operator's kin is everything in its namespaces; any other object's is its workload and that workload's pods. */
function kinship({ object, owner }: Lane): (other: Lane) => boolean {
  if (object.kind === "ClusterOperator") return (other) => other.operator === object.name;
  const top = owner ?? object;
  const id = laneId(top);
  return (other) => other.id === id || (other.owner?.name === top.name && laneId(other.owner) === id);
}
