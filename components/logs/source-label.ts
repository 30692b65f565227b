import type { SourceSummary } from "@/lib/model/api/explore";

type Named = Pick<SourceSummary, "node" | "pod" | "container" | "unit" | "path">;

const SERIES = 8;

export function shortNode(node: string): string {
  return /^[\d.]+$/.test(node) ? node : (node.split(".")[0] ?? node);
}

export function sourceLabel({ node, pod, container, unit, path }: Named): string {
  // A static pod ends in its node's name, whose domain would be all that shortening leaves of it.
  const short = pod && node && pod.endsWith(node) ? pod.slice(0, -node.length) + shortNode(node) : pod;
  if (short) return container && !short.startsWith(container) ? `${container} · ${short}` : short;
  const name = unit ?? container ?? path.slice(path.lastIndexOf("/") + 1);
  return node ? `${name} · ${shortNode(node)}` : name;
}

export function seriesColor(position: number): string {
  return `var(--color-series-${(position % SERIES) + 1})`;
}
