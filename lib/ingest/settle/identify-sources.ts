import { byText } from "../../model/collections";
import { listAt, objectAt, textAt, valueAt } from "../../model/json";
import type { LogSource, SourceIdentity, SourceKind } from "../../model/logs";
import type { DataFile, Resource } from "../../model/resources";
import type { Placement } from "../../model/upload";
import type { RawSource } from "../logs/share";
import { assignLogs } from "../printed/log-owners";
import type { ParsedFile } from "../read/parsed";
import { isLocalhost, type NodeNames } from "./node-names";

const INSTALLER_POD = /^(?:installer|revision-pruner)-\d{1,6}(?:-retry-\d{1,6})?-(?<node>[a-z0-9.-]+)$/;
/** Kubernetes ends a generated name with five characters from an alphabet that has no vowels. */
const GENERATED_NAME = /^[a-z0-9.-]{1,247}-[bcdfghj-np-tv-xz24-9]{5}$/;

export interface FoundSource {
  source: LogSource;
  raw: RawSource;
  file: ParsedFile;
}

/** Gives each source its node, pod and container, from its path, its lines and the objects that name it. */
export function identifySources(
  files: readonly ParsedFile[],
  resources: readonly Resource[],
  /** By pod: one whose object is absent may have left events, which name the kubelet that reported them. */
  reporters: ReadonlyMap<string, string>,
  dataFiles: readonly DataFile[],
  nodes: NodeNames,
): FoundSource[] {
  const pods = new Map<string, Resource>();
  for (const pod of resources) {
    const key = `${pod.namespace}/${pod.name}`;
    if (pod.kind === "Pod" && !(pod.historic && pods.has(key))) pods.set(key, pod);
  }
  const podsByName = new Map<string, Resource[]>();
  for (const pod of pods.values()) if (!podsByName.get(pod.name)?.push(pod)) podsByName.set(pod.name, [pod]);
  nodes.learnHostnames(dataFiles);
  const inspected = new Map(
    dataFiles.filter((data) => data.kind === "container-inspect").map((data) => [data.origin.path, data]),
  );
  const found = files.flatMap((file) =>
    (file.log?.sources ?? []).map((raw): FoundSource => {
      const { id, first, last, firstLine, lastLine, lines, warnings, errors, parts } = raw;
      const placedKind = file.placement.source?.kind;
      const readKind = file.log?.kind === "text" && file.placement.role === "log" ? "log" : (file.log?.kind ?? "text");
      const source: LogSource = {
        node: null,
        namespace: null,
        pod: null,
        container: null,
        unit: null,
        run: null,
        excerpt: false,
        kind: readKind,
        id,
        path: file.path,
        first,
        last,
        firstLine,
        lastLine,
        lines,
        warnings,
        errors,
        parts,
        zone: null,
        historic: false,
      };
      // On Node 20, a literal that begins with a spread and adds fields takes thirty times as long, and more room.
      Object.assign(
        source,
        file.placement.source,
        { kind: placedKind === undefined || (placedKind === "log" && readKind !== "text") ? readKind : placedKind },
        podOfContainer(inspected.get(inspectPathOf(file.path))),
        isNamedAfterPod(file, readKind) && podOfFileName(file.path, podsByName),
        raw.identity.pod && { namespace: onlyOne(podsByName.get(raw.identity.pod))?.namespace ?? null },
        readKind === "console" && file.placement.layout === "loose" && hostOfConsole(file.path),
        partNames(file.placement, pods),
        raw.identity,
      );
      return { source, raw, file };
    }),
  );
  found.sort((a, b) => byText(a.source.path, b.source.path) || a.source.firstLine - b.source.firstLine);
  assignLogs(
    found.filter(isSavedByHand).map(({ source }) => source),
    [...resources].filter(({ historic }) => !historic),
  );
  placeLocalhost(found, nodes);
  // Longest first, so that a short host name finds the full one.
  const hostOf = ({ node, pod, namespace }: LogSource): string | undefined =>
    node ?? (pods.has(`${namespace}/${pod}`) ? undefined : INSTALLER_POD.exec(pod ?? "")?.groups?.node);
  const hosts = new Set(found.flatMap(({ source }) => hostOf(source) ?? []));
  for (const host of [...hosts].sort((a, b) => b.length - a.length || byText(a, b))) nodes.claim(host);
  for (const { source } of found) {
    const key = `${source.namespace}/${source.pod}`;
    const host = hostOf(source);
    if (host) source.node = nodes.claim(host);
    else if (source.pod)
      source.node = pods.get(key)?.node ?? nodes.endingOf(source.pod) ?? nodes.resolve(reporters.get(key) ?? "");
  }
  return found;
}

/** A host calls itself localhost until it has its name. In a journal of several hosts, those lines could be any one's. */
function placeLocalhost(found: readonly FoundSource[], nodes: NodeNames): void {
  for (const { source, raw, file } of found) {
    const host = raw.identity.node;
    if (!host || !isLocalhost(host) || nodes.resolve(host) !== null) continue;
    const named = (file.log?.sources ?? []).flatMap(({ identity: { node } }) =>
      node && !isLocalhost(node) ? node : [],
    );
    if (named.length > 0) source.node = named.length === 1 ? (named[0] ?? null) : null;
  }
}

/** A console names no host, but is saved under one's name: `master-0-console.txt`. */
function hostOfConsole(path: string): Partial<SourceIdentity> {
  const node = /(?:^|\/)(?!serial)([a-z0-9][a-z0-9.-]{0,252}?)[-_.](?:serial|console)[\w.-]{0,30}$/.exec(path)?.[1];
  return node ? { node } : {};
}

function containersOf({ body }: Resource): (string | null)[] {
  return ["containers", "initContainers"].flatMap((field) =>
    listAt(body, "spec", field).map((one) => textAt(one, "name")),
  );
}

/** The pod and container that a path runs together, or the only container of a pod where the path names none. */
function partNames(
  { podAndContainer: both, source }: Placement,
  pods: ReadonlyMap<string, Resource>,
): Partial<SourceIdentity> {
  const podNamed = (name: string | null | undefined): Resource | undefined => pods.get(`${source?.namespace}/${name}`);
  for (const { index } of both?.matchAll(/-/g) ?? []) {
    const [pod, container] = [podNamed(both?.slice(0, index)), both?.slice(index + 1) ?? ""];
    if (pod && containersOf(pod).includes(container)) return { pod: pod.name, container };
  }
  const pod = source?.run && !source.container ? podNamed(source.pod) : undefined;
  return pod ? { container: textAt(onlyOne(listAt(pod.body, "spec", "containers")), "name") } : {};
}

function onlyOne<Item>(items: readonly Item[] | undefined): Item | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

/** Where an installer bundle, or an sosreport, keeps what crictl says of the container whose log this is. */
function inspectPathOf(path: string): string {
  return path.replace(/\.log(?:\.gz)?$/, ".inspect").replace(/\/logs\/crictl_logs_(?:-t_)?/, "/crictl_inspect_");
}

/** Text with no times counts as a log only if its name says so: `oc describe` is saved under the pod's name too. */
function isNamedAfterPod({ path, placement, log }: ParsedFile, kind: SourceKind): boolean {
  const isLog = kind === "log" || (kind === "text" && /\.log(?:\.gz)?$/.test(path));
  return placement.layout === "loose" && isLog && log?.sources.length === 1;
}

function isSavedByHand({ source, raw, file }: FoundSource): boolean {
  if (file.placement.layout !== "loose") return false;
  if (file.content === "document") return Boolean(raw.identity.pod);
  return source.pod === null ? isNamedAfterPod(file, source.kind) : source.namespace === null;
}

/** People save `oc logs` as `<pod>.log`, and collectors as `<pod>/<container>.log`. */
function podOfFileName(path: string, podsByName: ReadonlyMap<string, Resource[]>): Partial<SourceIdentity> {
  const name = path.slice(path.lastIndexOf("/") + 1).replace(/(?:\.(?:logs?|txt|gz)){1,3}$/, "");
  const stem = name.replace(/[-_.]previous$/, "");
  const folders = path.split("/");
  const podName = podsByName.has(stem) ? stem : (folders.at(-2) ?? "");
  const namesakes = podsByName.get(podName) ?? [];
  const pod = onlyOne(namesakes) ?? namesakes.find(({ namespace }) => folders.includes(namespace ?? ""));
  const run = stem === name ? "current" : "previous";
  if (namesakes.length === 0 && (INSTALLER_POD.test(stem) || GENERATED_NAME.test(stem))) {
    return { kind: "container", pod: stem, run };
  }
  if (!pod) return namesakes.length > 0 ? { pod: podName } : {};
  const names = (field: string): (string | null)[] => listAt(pod.body, "spec", field).map((one) => textAt(one, "name"));
  const isContainer = [...names("containers"), ...names("initContainers")].includes(stem);
  const container = isContainer && podName !== stem ? stem : (onlyOne(names("containers")) ?? null);
  return {
    kind: "container",
    namespace: pod.namespace,
    pod: pod.name,
    container,
    run,
  };
}

function podOfContainer(inspect: DataFile | undefined): Partial<SourceIdentity> {
  const labels = objectAt(valueAt(inspect?.value, "status"), "labels");
  const pod = textAt(labels, "io.kubernetes.pod.name");
  if (!pod) return {};
  const container = textAt(labels, "io.kubernetes.container.name");
  return { pod, namespace: textAt(labels, "io.kubernetes.pod.namespace"), ...(container ? { container } : {}) };
}
