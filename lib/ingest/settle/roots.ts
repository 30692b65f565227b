import { byText } from "../../model/collections";
import { textAt } from "../../model/json";
import type { Manifest } from "../../model/manifest";
import type { Resource } from "../../model/resources";
import type { LayoutKind } from "../../model/upload";
import type { ParsedFile, ParsedUpload } from "../read/parsed";
import { newestTimeOf } from "./collection-time";
import { hostedClusterOf } from "./hosted-clusters";
import type { Root } from "./root";

export interface Roots {
  roots: Root[];
  rootOf(path: string): Root;
}

const FIXTURE_KINDS = new Set(["ClusterVersion", "ClusterOperator", "Infrastructure"]);
const FIXTURE_NAMESPACE = /^(?:default|kube-system|kube-public|openshift|openshift-(?:config|etcd|kube-apiserver))$/;

export function describeRoots(parsed: ParsedUpload): Roots {
  const mixed = mixedFolders(parsed);
  const filesByRoot = new Map<string, ParsedFile[]>();
  for (const file of parsed.files) {
    const root = mixed.has(file.placement.root) ? file.path : file.placement.root;
    if (!filesByRoot.get(root)?.push(file)) filesByRoot.set(root, [file]);
  }
  const byPath = new Map<string, Root>();
  const roots = [...filesByRoot].map(([name, files]) => {
    const root = rootOfFiles(name, files);
    for (const { path } of files) byPath.set(path, root);
    return root;
  });
  const rootOf = (path: string): Root => byPath.get(path) as Root;
  for (const resource of parsed.resources) noteResource(rootOf(resource.origin.path), resource);
  for (const [path, { newest }] of parsed.events.files) {
    const root = rootOf(path);
    root.newest = Math.max(root.newest, newest ?? 0);
  }
  for (const { kind, origin } of parsed.dataFiles) {
    const id = kind === "cluster-id" ? origin.text.trim() : "";
    if (/^[\w-]{1,64}$/.test(id)) rootOf(origin.path).clusterId ??= id;
  }
  return { roots: roots.sort((a, b) => byText(a.root, b.root)), rootOf };
}

/** How near two roots lie: by the folders that they share, then by how their names begin. */
export function closeness(a: Root, b: Root): number {
  const [first, second] = [`${a.root}/`, `${b.root}/`];
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  return first.slice(0, shared).split("/").length + shared / (first.length + 1);
}

function rootOfFiles(root: string, files: readonly ParsedFile[]): Root {
  const hostFiles = files.filter(
    ({ placement }) => placement.layout === "installer-bundle" && placement.source?.kind === "journal",
  );
  return {
    root,
    layout: commonestLayout(files),
    files: files.length,
    bytes: files.reduce((sum, file) => sum + file.bytes, 0),
    objects: files.reduce((sum, file) => sum + file.objects, 0),
    clusterId: null,
    fixtures: new Map(),
    marks: new Set(),
    nodes: new Set(),
    hosts: new Set(
      hostFiles.flatMap(({ placement }) => placement.source?.node ?? []).filter((host) => host !== "bootstrap"),
    ),
    hosted: [],
    hasOperators: false,
    hasTimestamp: files.some((file) => file.placement.data === "timestamp"),
    newest: 0,
  };
}

/** A stray file may fit another layout's rule, and must not rename the whole folder. */
function commonestLayout(files: readonly ParsedFile[]): LayoutKind {
  if (files.some((file) => file.placement.data === "cluster-id")) return "insights";
  const counts = new Map<LayoutKind, number>();
  for (const { placement } of files) counts.set(placement.layout, (counts.get(placement.layout) ?? 0) + 1);
  counts.delete("loose");
  return [...counts].sort((a, b) => b[1] - a[1] || byText(a[0], b[0]))[0]?.[0] ?? "loose";
}

function fixtureName({ kind, name, group }: Resource): string | null {
  const isFixture =
    kind === "Namespace" ? FIXTURE_NAMESPACE.test(name) : FIXTURE_KINDS.has(kind) && group === "config.openshift.io";
  return isFixture ? `${kind}/${name}` : null;
}

function noteResource(root: Root, resource: Resource): void {
  const { kind, uid } = resource;
  const fixture = fixtureName(resource);
  const isNode = kind === "Node" && resource.group === "";
  root.newest = Math.max(root.newest, newestTimeOf(resource) ?? 0);
  if (isNode) root.nodes.add(resource.name);
  if (kind === "Pod" && resource.node) root.nodes.add(resource.node);
  if (uid && (fixture || isNode || kind === "Namespace")) root.marks.add(uid);
  if (uid && fixture) root.fixtures.set(fixture, uid);
  if (kind === "ClusterVersion") root.clusterId ??= textAt(resource.body, "spec", "clusterID");
  const hosted = hostedClusterOf(resource);
  if (hosted) root.hosted.push(hosted);
  if (kind !== "ClusterOperator") return;
  root.hasOperators = true;
  for (const owner of resource.owners) if (owner.uid) root.marks.add(owner.uid);
}

/** Folders of loose files in which two files disagree on a fixture's UID or on the cluster's id. */
function mixedFolders({ files, resources }: ParsedUpload): Set<string> {
  const laidOut = new Set(
    files.filter(({ placement }) => placement.layout !== "loose").map(({ placement }) => placement.root),
  );
  const folderOf = new Map(
    files.filter(({ placement }) => !laidOut.has(placement.root)).map(({ path, placement }) => [path, placement.root]),
  );
  const seen = new Map<string, string>();
  const mixed = new Set<string>();
  for (const resource of resources) {
    const folder = folderOf.get(resource.origin.path);
    const fixture = folder === undefined ? null : fixtureName(resource);
    const identity = fixture && (textAt(resource.body, "spec", "clusterID") ?? resource.uid);
    if (folder === undefined || !identity) continue;
    const key = `${folder}\n${fixture}`;
    if ((seen.get(key) ?? identity) !== identity) mixed.add(folder);
    seen.set(key, identity);
  }
  return mixed;
}

/** For the manifest. Loose files count towards the layout around them, else towards their outermost folder. */
export function listLayouts(roots: readonly Root[], historic: ReadonlySet<Root>): Manifest["layouts"] {
  const byFolder = new Map(roots.map((root) => [root.root, root]));
  const files = new Map<Root, number>();
  for (const root of roots) {
    const folders = root.layout === "loose" ? root.root.split("/") : [];
    const around = folders.flatMap((_, depth) => byFolder.get(folders.slice(0, depth).join("/")) ?? []);
    const home = around.findLast((outer) => outer.layout !== "loose") ?? around[0] ?? root;
    files.set(home, (files.get(home) ?? 0) + root.files);
  }
  return [...files].map(([root, count]) => ({
    kind: root.layout,
    root: root.root,
    files: count,
    historic: historic.has(root),
  }));
}
