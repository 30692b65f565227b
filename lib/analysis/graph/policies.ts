import { listAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Graph } from "./graph";
import { selects } from "./selectors";

export interface Block {
  policy: Resource;
  direction: "ingress" | "egress";
}

const PEERS = { ingress: "from", egress: "to" } as const;

/**
 * The NetworkPolicy that keeps one pod from another, or from a port anywhere when the server is unknown. What the
 * archive cannot decide, such as an address range or the labels of a namespace that it lacks, counts as allowed.
 */
export function blockBetween(
  client: Resource,
  server: Resource | null,
  port: string | null,
  graph: Graph,
): Block | null {
  return (
    blocking("egress", client, server, port, graph) ?? (server && blocking("ingress", server, client, port, graph))
  );
}

function blocking(
  direction: Block["direction"],
  pod: Resource,
  other: Resource | null,
  port: string | null,
  graph: Graph,
): Block | null {
  const applying = graph.all("NetworkPolicy", pod.namespace).filter(({ body }) => {
    const types = listAt(body, "spec", "policyTypes").map((type) => String(type).toLowerCase());
    const governs =
      types.length > 0
        ? types.includes(direction)
        : direction === "ingress" || listAt(body, "spec", "egress").length > 0;
    return governs && valueAt(body, "spec") !== undefined && selects(valueAt(body, "spec", "podSelector"), pod);
  });
  const admits = (peer: unknown): boolean => {
    const spaces = valueAt(peer, "namespaceSelector");
    if (valueAt(peer, "ipBlock")) return true;
    if (!other) return spaces !== undefined;
    const space = graph.get({ kind: "Namespace", namespace: null, name: other.namespace ?? "" });
    return (
      (spaces ? !space || selects(spaces, space) : other.namespace === pod.namespace) &&
      selects(valueAt(peer, "podSelector"), other)
    );
  };
  const opens = (entry: unknown): boolean => {
    const [first, last] = [
      Number(textAt(entry, "port") ?? Number.NaN),
      Number(textAt(entry, "endPort") ?? textAt(entry, "port")),
    ];
    return port === null || Number.isNaN(first) || (Number(port) >= first && Number(port) <= last);
  };
  const anyOrAll = (list: readonly unknown[], test: (item: unknown) => boolean): boolean =>
    list.length === 0 || list.some(test);
  const allowed = applying
    .flatMap(({ body }) => listAt(body, "spec", direction))
    .some((rule) => anyOrAll(listAt(rule, PEERS[direction]), admits) && anyOrAll(listAt(rule, "ports"), opens));
  const newest = applying.toSorted((a, b) => (b.created ?? 0) - (a.created ?? 0))[0];
  return newest && !allowed ? { policy: newest, direction } : null;
}
