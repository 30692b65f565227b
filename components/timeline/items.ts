import type { Note } from "@/lib/model/api";
import { formatDuration, formatTime, type Micros, parseTime } from "@/lib/model/time";
import type { DetailedItem, TimeRange } from "@/lib/model/timeline";
import type { NoteMark } from "./canvas/scene";

export function itemRange({ start, end }: DetailedItem, collectedAt: Micros | null): TimeRange {
  const from = parseTime(start) ?? 0;
  return { from, to: Math.max(from, parseTime(end) ?? collectedAt ?? from) };
}

/** "" for a moment; "≥ 5 min" for what had not ended at collection. */
export function lengthText(item: DetailedItem, collectedAt: Micros | null): string {
  const { from, to } = itemRange(item, collectedAt);
  if (to === from) return item.ongoing ? "ongoing" : "";
  return `${item.ongoing ? "≥ " : ""}${formatDuration(to - from)}`;
}

export function anchorOf({ from, to }: TimeRange): Note["anchor"] {
  return from === to
    ? { type: "moment", time: formatTime(from) }
    : { type: "range", from: formatTime(from), to: formatTime(to) };
}

/** The notes that have a time. */
export function noteMarks(notes: readonly Note[]): NoteMark[] {
  return notes.flatMap(({ id, text, anchor }) => {
    const [from, to] = (anchor.type === "range" ? [anchor.from, anchor.to] : [anchor.time, anchor.time]).map(parseTime);
    return from && to ? { id, text, from, to } : [];
  });
}
