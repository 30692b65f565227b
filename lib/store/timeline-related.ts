import { formatTime, MINUTE } from "../model/time";
import { type DetailedItem, laneId, type RelatedItems, type TimelineFilter, TONES } from "../model/timeline";
import { NO_NODE } from "./timeline-files";
import { maskOf } from "./timeline-filter";
import type { Lane, Timeline } from "./timeline-index";
import { describeItems } from "./timeline-items";

const REACH = 5 * MINUTE;
const MOST_ITEMS = 12;

/** What began or ended near an item, on its node and among its owner's objects. The filter applies to its neighbours. */
export async function relatedItems(
  timeline: Timeline,
  subject: number,
  filter: TimelineFilter = {},
  signal?: AbortSignal,
): Promise<RelatedItems> {
  const { start, end, node, tone, lane: lanes } = timeline.columns;
  const lane = timeline.laneOf(subject);
  const began = start[subject] as number;
  // For a state that lasted hours, what matters is how it began.
  const [from, to] = [began - REACH, Math.min(timeline.endOf(subject), began + REACH) + REACH];
  const owner = lane.owner ?? lane.object;
  const kin = timeline.lanes.map(kinship(lane));
  const mask = await maskOf(timeline, filter);

  const onNode: number[] = [];
  const ofOwner: number[] = [];
  let previous: number | undefined;
  let next: number | undefined;
  for (let item = 0; item < timeline.size; item++) {
    if (item === subject || timeline.shapeOf(item) === "density") continue;
    if (lanes[item] === lane.position && mask[item]) {
      if (item < subject) previous = item;
      else next ??= item;
    }
    const [first, last] = [start[item] as number, end[item] as number];
    if (first > to || (first < from && (last < from || last > to))) continue;
    if (node[item] !== NO_NODE && node[item] === node[subject]) onNode.push(item);
    if (kin[lanes[item] as number]) ofOwner.push(item);
  }

  const distance = (item: number): number =>
    Math.min(Math.abs((start[item] as number) - began), Math.abs((end[item] as number) - began));
  const concern = (item: number): number => Math.max(tone[item] as number, TONES.indexOf("busy"));
  const telling = (items: number[]): Promise<DetailedItem[]> => {
    const best = items.toSorted((a, b) => concern(b) - concern(a) || distance(a) - distance(b)).slice(0, MOST_ITEMS);
    return describeItems(
      timeline,
      best.sort((a, b) => a - b),
      signal,
    );
  };
  const one = async (item: number | undefined): Promise<DetailedItem | null> =>
    (await describeItems(timeline, item === undefined ? [] : [item], signal))[0] ?? null;
  const [nodeItems, ownerItems, before, after] = await Promise.all([
    telling(onNode),
    telling(ofOwner),
    one(previous),
    one(next),
  ]);
  const name = timeline.catalogue.nodes[node[subject] as number];
  return {
    from: formatTime(from),
    to: formatTime(to),
    node: name === undefined ? null : { name, total: onNode.length, items: nodeItems },
    owner: { object: owner, total: ofOwner.length, items: ownerItems },
    previous: before,
    next: after,
  };
}

/** An operator's kin is everything in its namespaces; any other object's is its workload and that workload's pods. */
function kinship({ object, owner }: Lane): (other: Lane) => boolean {
  if (object.kind === "ClusterOperator") return (other) => other.operator === object.name;
  const top = owner ?? object;
  const id = laneId(top);
  return (other) => other.id === id || (other.owner?.name === top.name && laneId(other.owner) === id);
}
