import { compareText } from "../model/ids";
import { listAt, objectAt, textAt, valueAt } from "../model/json";
import type { LogSource, SourceIdentity } from "../model/logs";
import type { DataFile, Resource } from "../model/resources";
import type { RawSource } from "./logs/share";
import type { ParsedFile } from "./parsed";

/** The cluster's nodes, and the other names that they go by. */
export class NodeNames {
  private readonly names = new Set<string>();
  /** Null where two nodes share the alias. */
  private readonly aliases = new Map<string, string | null>();

  constructor(resources: readonly Resource[]) {
    for (const resource of resources) {
      if (resource.kind === "Pod" && resource.node) this.add(resource.node);
      if (resource.kind !== "Node" || resource.group !== "") continue;
      this.add(resource.name);
      for (const address of listAt(resource.body, "status", "addresses"))
        this.alias(textAt(address, "address"), resource.name);
    }
  }

  resolve(host: string): string | null {
    return this.names.has(host) ? host : (this.aliases.get(host) ?? this.aliases.get(shortName(host)) ?? null);
  }

  /** The node that a host is; a host that no object names becomes a node. */
  claim(host: string): string {
    return this.resolve(host) ?? this.add(host);
  }

  all(): string[] {
    return [...this.names].sort();
  }

  alias(alias: string | null, name: string): void {
    if (alias !== null)
      this.aliases.set(alias, this.aliases.has(alias) && this.aliases.get(alias) !== name ? null : name);
  }

  private add(name: string): string {
    if (this.names.has(name)) return name;
    this.names.add(name);
    this.alias(shortName(name), name);
    return name;
  }
}

function shortName(host: string): string {
  return /^[\d.]+$|:/.test(host) ? host : (host.split(".")[0] as string);
}

const UNKNOWN: Omit<SourceIdentity, "kind"> = {
  node: null,
  namespace: null,
  pod: null,
  container: null,
  unit: null,
  run: null,
  excerpt: false,
};

export interface FoundSource {
  source: LogSource;
  raw: RawSource;
  file: ParsedFile;
}

/** Gives each source its node, pod and container, from its path, its lines and the objects that name it. */
export function identifySources(
  files: readonly ParsedFile[],
  resources: readonly Resource[],
  dataFiles: readonly DataFile[],
  nodes: NodeNames,
): FoundSource[] {
  const podNodes = new Map<string, string>();
  for (const pod of resources) {
    const key = `${pod.namespace}/${pod.name}`;
    if (pod.kind === "Pod" && pod.node && !(pod.historic && podNodes.has(key))) podNodes.set(key, pod.node);
  }
  for (const data of dataFiles) {
    const hostname = data.kind === "hostname" ? data.origin.text.trim() : "";
    const node = hostname ? nodes.resolve(hostname) : null;
    if (data.node && node && nodes.resolve(data.node) === null) nodes.alias(data.node, node);
  }
  const inspected = new Map(
    dataFiles.filter((data) => data.kind === "container-inspect").map((data) => [data.origin.path, data]),
  );
  const found = files.flatMap((file) =>
    (file.log?.sources ?? []).map((raw): FoundSource => {
      const { id, first, last, firstLine, lastLine, lines, warnings, errors, parts } = raw;
      const placedKind = file.placement.source?.kind;
      const readKind = file.log?.kind === "text" && file.placement.role === "log" ? "log" : (file.log?.kind ?? "text");
      const source: LogSource = {
        ...UNKNOWN,
        ...file.placement.source,
        kind: placedKind === undefined || (placedKind === "log" && readKind !== "text") ? readKind : placedKind,
        ...podOfContainer(inspected.get(file.path.replace(/\.log$/, ".inspect"))),
        ...raw.identity,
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
      return { source, raw, file };
    }),
  );
  found.sort((a, b) => compareText(a.source.path, b.source.path) || a.source.firstLine - b.source.firstLine);
  // Longest first, so that a short host name finds the full one.
  const hosts = new Set(found.flatMap(({ source }) => source.node ?? []));
  for (const host of [...hosts].sort((a, b) => b.length - a.length || compareText(a, b))) nodes.claim(host);
  for (const { source } of found) {
    source.node = source.node ? nodes.claim(source.node) : (podNodes.get(`${source.namespace}/${source.pod}`) ?? null);
  }
  return found;
}

function podOfContainer(inspect: DataFile | undefined): Partial<SourceIdentity> {
  const labels = objectAt(valueAt(inspect?.value, "status"), "labels");
  const pod = textAt(labels, "io.kubernetes.pod.name");
  if (!pod) return {};
  const container = textAt(labels, "io.kubernetes.container.name");
  return { pod, namespace: textAt(labels, "io.kubernetes.pod.namespace"), ...(container ? { container } : {}) };
}
