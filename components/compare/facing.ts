import { type Both, type LanePair, mapBoth, SIDES, type Side } from "../../lib/model/compare";
import { laneId } from "../../lib/model/timeline";

/** Puts two lanes first, then those of their nodes, so that the moments aligned on are both in sight. */
export function withFacing(pairs: readonly LanePair[], lanes: Both<string>): readonly LanePair[] {
  const { a, b } = mapBoth(lanes, (lane, side) => pairOf(pairs, side, lane)?.nodes[side]);
  const nodes = a && b ? mapBoth({ a, b }, (name) => laneId({ kind: "Node", namespace: null, name })) : null;
  return faced(nodes ? faced(pairs, nodes) : pairs, lanes);
}

function pairOf(pairs: readonly LanePair[], side: Side, lane: string): LanePair | undefined {
  return pairs.find(({ objects: { [side]: object } }) => object !== null && laneId(object) === lane);
}

/** Two of one workload or role face each other, and their former partners pair up. Any others keep their partners. */
function faced(pairs: readonly LanePair[], lanes: Both<string>): readonly LanePair[] {
  const [first, second] = SIDES.map((side) => pairOf(pairs, side, lanes[side]));
  if (!first || !second) return pairs;
  if (partOf(first) !== partOf(second)) return [...new Set([first, second, ...pairs])];
  const rest = pairs.flatMap((pair) => (pair === first ? [] : pair === second ? crossed(second, first) : pair));
  return [crossed(first, second), ...rest.filter(({ objects: { a, b } }) => a || b)];
}

function partOf({ id }: LanePair): string {
  return id.slice(0, id.lastIndexOf("/"));
}

/** Side A of one pair with side B of another. */
function crossed(left: LanePair, right: LanePair): LanePair {
  return {
    ...left,
    objects: { a: left.objects.a, b: right.objects.b },
    nodes: { a: left.nodes.a, b: right.nodes.b },
    failing: { a: left.failing.a, b: right.failing.b },
    collected: { a: left.collected.a, b: right.collected.b },
  };
}
