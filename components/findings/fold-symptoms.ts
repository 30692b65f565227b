import type { Dependencies } from "@/lib/model/api/findings";
import { groupBy } from "@/lib/model/collections";

export type Part = Dependencies["objects"][number] & { count: number };

export interface FoldedGraph {
  objects: Part[];
  needs: Dependencies["needs"];
}

const FEWEST_FOLDED = 3;

/** Objects that fail alike for want of the same thing become one box, so that a wide outage still fits a screen. */
export function foldSymptoms({ objects, needs }: Dependencies): FoldedGraph {
  const alike = groupBy([...objects.entries()], ([at, { object, state, note }]) =>
    at === 0 || needs.some(({ to }) => to === at)
      ? String(at)
      : JSON.stringify([
          object.kind,
          state,
          note,
          needs.flatMap(({ from, to, role }) => (from === at ? [to, role] : [])),
        ]),
  );
  const kept = [...alike.values()].flatMap((group) =>
    group.length < FEWEST_FOLDED
      ? group.map(([at, part]) => ({ at, part: { ...part, count: 1 } }))
      : group.slice(0, 1).map(([at, part]) => ({ at, part: { ...part, count: group.length } })),
  );
  const places = new Map(kept.map(({ at }, place) => [at, place]));
  return {
    objects: kept.map(({ part }) => part),
    needs: needs.flatMap((need) => {
      const [from, to] = [places.get(need.from), places.get(need.to)];
      return from === undefined || to === undefined ? [] : { ...need, from, to };
    }),
  };
}
