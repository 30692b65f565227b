import type { SeverityHistogram } from "@/lib/model/timeline";
import { fillRect, type Pen } from "./pen";
import type { Colors } from "./scene";
import type { Scale } from "./viewport";

/** The buckets that the view overlaps. */
function bucketsIn(histogram: SeverityHistogram, { range }: Scale): { first: number; last: number; step: number } {
  const step = (histogram.to - histogram.from) / histogram.info.length;
  const first = Math.max(0, Math.floor((range.from - histogram.from) / step));
  return { first, last: Math.min(histogram.info.length, Math.ceil((range.to - histogram.from) / step)), step };
}

/**
 * Stacked from the worst up, over a pale area for log lines. Heights are square roots, so that one critical item
 * still shows beside a thousand ordinary events.
 */
export function paintHistogram(
  pen: Pen,
  histogram: SeverityHistogram,
  scale: Scale,
  colors: Colors,
  [top, bottom]: readonly [number, number],
): void {
  const { first, last, step } = bucketsIn(histogram, scale);
  const { critical, warning, info, logLines } = histogram;
  const at = (series: number[], bucket: number): number => series[bucket] ?? 0;
  let [mostItems, mostLines] = [4, 25];
  for (let bucket = first; bucket < last; bucket++) {
    mostItems = Math.max(mostItems, at(critical, bucket) + at(warning, bucket) + at(info, bucket));
    mostLines = Math.max(mostLines, at(logLines, bucket));
  }
  const bar = (color: string, x: number, width: number, share: number, alpha?: number): void => {
    const height = Math.max(2, Math.sqrt(share) * (bottom - top));
    if (share > 0) fillRect(pen, color, x, bottom - height, width, height, alpha);
  };
  for (let bucket = first; bucket < last; bucket++) {
    const left = Math.round(scale.x(histogram.from + bucket * step));
    const width = Math.round(scale.x(histogram.from + (bucket + 1) * step)) - left;
    const inner = width > 3 ? width - 1 : width;
    const trouble = at(critical, bucket) + at(warning, bucket);
    bar(colors["info-fill"], left, width, at(logLines, bucket) / mostLines, 0.2);
    bar(colors["neutral-fill"], left, inner, (trouble + at(info, bucket)) / mostItems);
    bar(colors["warning-fill"], left, inner, trouble / mostItems);
    bar(colors["critical-fill"], left, inner, at(critical, bucket) / mostItems);
  }
}
