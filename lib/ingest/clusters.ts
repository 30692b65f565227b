import { compareText } from "../model/ids";
import { textAt } from "../model/json";
import type { ClusterChoice } from "../model/manifest";
import type { LayoutKind } from "../model/upload";
import type { Parsed } from "./parsed";

/** One layout's folder in the upload. */
export interface Root {
  root: string;
  layout: LayoutKind;
  files: number;
  bytes: number;
  clusterId: string | null;
  /** UIDs of objects that last as long as their cluster. */
  marks: Set<string>;
  /** The newest time that its objects were created or its events seen. */
  newest: number;
  objects: number;
}

const LASTING_KINDS = new Set(["Node", "Namespace", "ClusterVersion", "ClusterOperator", "Infrastructure"]);

export function describeRoots(parsed: Parsed): { roots: Root[]; rootOf(path: string): Root } {
  const byFolder = new Map<string, Root>();
  const byPath = new Map<string, Root>();
  for (const { path, placement, bytes, objects } of parsed.files) {
    const root = byFolder.get(placement.root) ?? {
      root: placement.root,
      layout: placement.layout,
      files: 0,
      bytes: 0,
      clusterId: null,
      marks: new Set<string>(),
      newest: 0,
      objects: 0,
    };
    if (root.layout === "loose" || (placement.layout !== "loose" && placement.layout < root.layout))
      root.layout = placement.layout;
    root.files++;
    root.bytes += bytes;
    root.objects += objects;
    byFolder.set(root.root, root);
    byPath.set(path, root);
  }
  const rootOf = (path: string): Root => byPath.get(path) as Root;
  for (const resource of parsed.resources) {
    const root = rootOf(resource.origin.path);
    root.newest = Math.max(root.newest, resource.created ?? 0);
    if (resource.uid && LASTING_KINDS.has(resource.kind)) root.marks.add(resource.uid);
    if (resource.kind === "ClusterVersion") root.clusterId ??= textAt(resource.body, "spec", "clusterID");
  }
  for (const event of parsed.events) {
    const root = rootOf(event.origin.path);
    root.newest = Math.max(root.newest, event.last ?? 0);
  }
  for (const data of parsed.dataFiles) {
    if (data.kind === "cluster-id") rootOf(data.origin.path).clusterId ??= data.origin.text.trim() || null;
  }
  return { roots: [...byFolder.values()].sort((a, b) => compareText(a.root, b.root)), rootOf };
}

/** Groups roots by cluster, largest first. Only evidence separates two: a root that has none joins its nearest neighbour. */
export function groupClusters(roots: readonly Root[]): ClusterChoice[] {
  const groups: Root[][] = [];
  const identified = roots.filter((root) => root.clusterId !== null);
  const marked = roots.filter((root) => root.clusterId === null && root.marks.size > 0);
  const unplaced = roots.filter((root) => root.clusterId === null && root.marks.size === 0);
  for (const root of [...identified, ...marked]) {
    const group = groups.find((members) => members.some((member) => isSameCluster(member, root)));
    if (group) group.push(root);
    else if (root.clusterId !== null || (root.layout !== "loose" && root.marks.size > 2)) groups.push([root]);
    else unplaced.push(root);
  }
  if (groups.length === 0) groups.push([]);
  const anchors = groups.map((members) => ({
    members,
    folders: members.map((member) => member.root),
    bytes: bytesOf(members),
  }));
  anchors.sort((a, b) => b.bytes - a.bytes);
  for (const root of unplaced) {
    const closeness = (folders: string[]): number =>
      Math.max(0, ...folders.map((folder) => sharedDepth(folder, root.root)));
    anchors
      .reduce((best, anchor) => (closeness(anchor.folders) > closeness(best.folders) ? anchor : best))
      .members.push(root);
  }
  return groups
    .map((members) => {
      const id = members.find((member) => member.clusterId !== null)?.clusterId ?? null;
      return {
        key: id ?? (members[0]?.root || "."),
        id,
        roots: members.map((member) => member.root).sort(),
        bytes: bytesOf(members),
      };
    })
    .sort((a, b) => b.bytes - a.bytes || compareText(a.key, b.key));
}

/** Insights archives are older snapshots when a fuller gather, or a later one of them, lies in the same upload. */
export function historicRoots(roots: readonly Root[]): Set<Root> {
  const insights = roots.filter((root) => root.layout === "insights");
  const hasFullGather = roots.some((root) => root.layout !== "insights" && root.layout !== "loose" && root.objects > 0);
  const latest = hasFullGather
    ? null
    : insights.reduce<Root | null>((best, root) => (best && best.newest > root.newest ? best : root), null);
  return new Set(insights.filter((root) => root !== latest));
}

function isSameCluster(a: Root, b: Root): boolean {
  if (a.clusterId !== null && b.clusterId !== null) return a.clusterId === b.clusterId;
  return [...b.marks].some((mark) => a.marks.has(mark));
}

function bytesOf(roots: readonly Root[]): number {
  return roots.reduce((sum, root) => sum + root.bytes, 0);
}

function sharedDepth(a: string, b: string): number {
  const others = b.split("/");
  const folders = a.split("/");
  const differing = folders.findIndex((folder, depth) => folder !== others[depth]);
  return differing < 0 ? folders.length : differing;
}
