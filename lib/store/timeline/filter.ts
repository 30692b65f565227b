import { severityOf, type TimelineFilter, TONES } from "../../model/timeline";
import { TIMELINE } from "./files";
import type { Timeline } from "./timeline-index";

/** One byte for each item: 1 if it passes. */
export type ItemMask = Uint8Array;

const MATCHED = "1".charCodeAt(0);

/** The same for equal filters, and "" for one that lets everything pass. */
export function filterKey({ kind, node, namespace, severity, lane, q }: TimelineFilter = {}): string {
  const parts = [kind, node, namespace, severity, lane, q].map((part) => (part?.length ? part : null));
  return parts.some((part) => part !== null) ? JSON.stringify(parts) : "";
}

export function maskOf(timeline: Timeline, filter: TimelineFilter = {}): Promise<ItemMask> {
  return timeline.cached("mask", filterKey(filter), () => computeMask(timeline, filter));
}

async function computeMask(timeline: Timeline, filter: TimelineFilter): Promise<ItemMask> {
  const { lane, node, tone, label, row } = timeline.columns;
  const [kinds, namespaces, ids] = [allows(filter.kind), allows(filter.namespace), allows(filter.lane)];
  const lanes = timeline.lanes.map(({ id, object }) => kinds(object.kind) && namespaces(object.namespace) && ids(id));
  // Shifted by one, since an item without a node has -1.
  const nodes = [null, ...timeline.catalogue.nodes].map(allows(filter.node));
  const tones = TONES.map(severityOf).map(allows(filter.severity));

  const words = filter.q?.toLowerCase() ?? "";
  const holdsWords = (text: string): boolean => text.toLowerCase().includes(words);
  const inSummary = words ? await timeline.cached("text", words, () => searchSummaries(timeline, words)) : "";
  const inName = words ? timeline.lanes.map(({ object }) => holdsWords(object.name)) : [];
  const inLabel = words ? timeline.catalogue.labels.map(holdsWords) : [];

  const mask = new Uint8Array(timeline.size);
  for (let item = 0; item < mask.length; item++) {
    const own = lane[item] as number;
    if (!lanes[own] || !nodes[(node[item] as number) + 1] || !tones[tone[item] as number]) continue;
    if (
      !words ||
      inName[own] ||
      inLabel[label[item] as number] ||
      inSummary.charCodeAt(row[item] as number) === MATCHED
    ) {
      mask[item] = 1;
    }
  }
  return mask;
}

function allows(values: readonly string[] | undefined): (value: string | null) => boolean {
  const allowed = new Set<string | null>(values);
  return (value) => allowed.size === 0 || allowed.has(value);
}

/** A "0" or "1" for each text row: one value crosses from DuckDB, however many rows match. */
async function searchSummaries({ index, size }: Timeline, words: string): Promise<string> {
  const [result] = await index.database.all<{ bits: string | null }>(
    `SELECT bitstring_agg("row", 0, ${size})::VARCHAR AS bits FROM ${index.table(TIMELINE)}
     WHERE contains(lower(summary), $words)`,
    { words },
  );
  return result?.bits ?? "";
}
