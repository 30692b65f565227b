import type { SourceSummary } from "@/lib/model/api/explore";
import { shortNode } from "@/lib/model/format";

type Named = Pick<SourceSummary, "node" | "pod" | "container" | "unit" | "path" | "excerpt">;

const SERIES = 8;

export function sourceLabel(source: Named): string {
  return source.excerpt ? `excerpt · ${nameOf(source)}` : nameOf(source);
}

/** What tells one user from the next is the end: "system:serviceaccount:openshift-etcd:etcd-operator". */
export function shortUser(user: string): string {
  const account = /^system:serviceaccount:([^:]+):(.+)$/.exec(user);
  return account ? `${account[2]} in ${account[1]?.replace(/^openshift-/, "")}` : user.replace(/^system:/, "");
}

function nameOf({ node, pod, container, unit, path }: Named): string {
  // A static pod ends in its node's name, whose domain would be all that shortening leaves of it.
  const short = pod && node && pod.endsWith(node) ? pod.slice(0, -node.length) + shortNode(node) : pod;
  if (short) return container && !short.startsWith(container) ? `${container} · ${short}` : short;
  const name = unit ?? container ?? path.slice(path.lastIndexOf("/") + 1);
  return node ? `${name} · ${shortNode(node)}` : name;
}

export function seriesColor(position: number): string {
  return `var(--color-series-${(position % SERIES) + 1})`;
}
