import { type Both, type DetailedDifference, type LanePair, mapBoth, SIDES, type Side } from "../../lib/model/compare";
import type { ObjectRef } from "../../lib/model/contract";
import { type Micros, parseTime } from "../../lib/model/time";
import { laneId } from "../../lib/model/timeline";

/** The objects of the difference whose moments these are. */
export function objectsAt(rows: readonly DetailedDifference[], moments: Both<Micros | null>): Both<ObjectRef>[] {
  return rows.flatMap(({ sources, members }) => {
    const { a, b } = mapBoth(sources, ({ time, object }, side) =>
      time !== null && parseTime(time) === moments[side] ? object : null,
    );
    return a && b ? { a, b } : objectsAt(members, moments);
  });
}

/** Puts the lanes of two objects first and face to face, then those of their nodes. Their former partners pair up. */
export function withFacing(pairs: readonly LanePair[], objects: Both<ObjectRef>): readonly LanePair[] {
  const { a, b } = mapBoth(objects, (object, side) => pairOf(pairs, side, object)?.nodes[side]);
  const nodes = a && b ? mapBoth({ a, b }, (name) => ({ kind: "Node", namespace: null, name })) : null;
  return faced(nodes ? faced(pairs, nodes) : pairs, objects);
}

function pairOf(pairs: readonly LanePair[], side: Side, object: ObjectRef): LanePair | undefined {
  const wanted = laneId(object);
  return pairs.find(({ objects: { [side]: own } }) => own !== null && laneId(own) === wanted);
}

function faced(pairs: readonly LanePair[], objects: Both<ObjectRef>): readonly LanePair[] {
  const [first, second] = SIDES.map((side) => pairOf(pairs, side, objects[side]));
  if (!first || !second) return pairs;
  const rest = pairs.flatMap((pair) => (pair === first ? [] : pair === second ? crossed(second, first) : pair));
  return [crossed(first, second), ...rest.filter(({ objects: { a, b } }) => a || b)];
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
