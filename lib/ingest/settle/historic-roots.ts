import { HOUR } from "../../model/time";
import type { Root } from "./root";
import { closeness } from "./roots";

/** Two whole snapshots further apart than this are two moments of a cluster, not two parts of one collection. */
const SAME_COLLECTION = HOUR;

/** The roots of one cluster that are older snapshots: they add history, and never final state. */
export function historicRoots(roots: readonly Root[]): Set<Root> {
  const gathers = roots.filter((root) => root.layout !== "loose" && root.layout !== "insights");
  const historic = new Set([...olderInsights(roots, gathers), ...olderGathers(roots, gathers)]);
  if (historic.size === 0) return historic;
  // Stray files, such as a gather's outer timestamp, go with the snapshot that they lie in or around.
  const snapshots = roots.filter((root) => root.layout !== "loose");
  for (const root of roots.filter((candidate) => candidate.layout === "loose" && candidate.objects === 0)) {
    const depths = snapshots.map((snapshot) => Math.floor(closeness(root, snapshot)));
    const deepest = Math.max(...depths);
    if (snapshots.every((snapshot, i) => depths[i] !== deepest || historic.has(snapshot))) historic.add(root);
  }
  return historic;
}

function newestOf(roots: readonly Root[]): Root | undefined {
  return roots.toSorted((a, b) => a.newest - b.newest).at(-1);
}

/** An Insights archive is a sample, so any gather around it or whole gather beside it has the last word. */
function olderInsights(roots: readonly Root[], gathers: readonly Root[]): Root[] {
  const insights = roots.filter(
    (root) =>
      root.layout === "insights" && (root.hasOperators || root.clusterId !== null || root.root.includes("insights-")),
  );
  const isOutranked = (root: Root): boolean =>
    gathers.some(
      (gather) =>
        gather.hasOperators ||
        (gather.objects > 0 && root.root.startsWith(gather.root ? `${gather.root}/insights-data/` : "insights-data/")),
    );
  const latest = newestOf(insights.filter((root) => !isOutranked(root)));
  return insights.filter((root) => root !== latest);
}

function olderGathers(roots: readonly Root[], gathers: readonly Root[]): Root[] {
  const whole = gathers.filter((root) => root.hasOperators && root.nodes.size > 0 && root.newest > 0);
  const latest = newestOf(whole);
  if (!latest) return [];
  // The image folders of one run lie beside its timestamp file, however long it took.
  const stamped = new Set(
    roots.filter((root) => root.hasTimestamp && root.layout === "loose").map((root) => root.root),
  );
  const runOf = ({ root }: Root): string => {
    const parent = root.slice(0, Math.max(0, root.lastIndexOf("/")));
    return stamped.has(parent) ? parent : root;
  };
  const olderRuns = new Set(whole.filter((root) => root.newest < latest.newest - SAME_COLLECTION).map(runOf));
  olderRuns.delete(runOf(latest));
  return gathers.filter((root) => olderRuns.has(runOf(root)));
}
