import type { Finding, ObjectRef } from "../../model/contract";
import type { LogSource } from "../../model/logs";
import type { Micros } from "../../model/time";

export interface ExtractChoice {
  namespaces: readonly string[];
  finding?: Finding;
  from?: Micros;
  to?: Micros;
}

/** What an extract takes. Namespaces and a finding add up; a range then narrows events and log lines. */
export class Scope {
  /** Nothing but the range narrows it. */
  readonly everywhere: boolean;
  readonly timed: boolean;
  readonly from: Micros;
  readonly to: Micros;
  readonly namespaces: ReadonlySet<string>;
  /** Cluster-scoped objects, as "Kind/name". */
  readonly named: ReadonlySet<string>;
  /** The files that the finding cites. */
  readonly cited: ReadonlySet<string>;
  private readonly nodes: ReadonlySet<string>;

  constructor({ namespaces, finding, from, to }: ExtractChoice) {
    const chain = finding?.chain ?? [];
    const objects: ObjectRef[] = chain.flatMap(({ object }) => object ?? []);
    this.everywhere = namespaces.length === 0 && !finding;
    this.timed = from !== undefined || to !== undefined;
    this.from = from ?? 0;
    this.to = to ?? Number.MAX_SAFE_INTEGER - 1;
    this.namespaces = new Set([...namespaces, ...objects.flatMap(({ namespace }) => namespace ?? [])]);
    this.nodes = new Set(chain.flatMap(({ node }) => node ?? []));
    this.named = new Set([
      ...objects.filter(({ namespace }) => namespace === null).map(({ kind, name }) => `${kind}/${name}`),
      ...[...this.namespaces].map((name) => `Namespace/${name}`),
      ...[...this.nodes].map((name) => `Node/${name}`),
      // It tells which cluster the extract is of.
      "ClusterVersion/version",
    ]);
    const evidence = [...chain.flatMap((link) => link.evidence), ...(finding?.context ?? [])];
    this.cited = new Set(evidence.map(({ path }) => path));
  }

  /** Whether all objects of a kind in this namespace (null: the cluster) are taken. */
  covers(namespace: string | null): boolean {
    return this.everywhere || (namespace !== null && this.namespaces.has(namespace));
  }

  takesLog({ namespace, node, kind, path, first, last }: LogSource): boolean {
    if (this.timed && (first === null || last === null || first > this.to || last < this.from)) return false;
    return this.covers(namespace) || this.cited.has(path) || (kind === "journal" && this.nodes.has(node ?? ""));
  }
}
