import { formatDuration, type Micros } from "../../model/time";
import type { Draft } from "../../store/timeline/files";
import type { TimelineContext } from "./context";

export { nodeRef } from "../facts";
export type { Draft };

/** The history of one subject. */
export interface Builder {
  build(context: TimelineContext): Iterable<Draft> | Promise<Iterable<Draft>> | AsyncIterable<Iterable<Draft>>;
}

/** "Subject (Reason): message", less the parts that are absent. */
export function sentence(subject: string, reason: string | null, message: string): string {
  return `${subject}${reason ? ` (${reason})` : ""}${message.trim() ? `: ${message.trim()}` : ""}`;
}

/** A run that ends in a failure is two things: the stretch that it ran, and the moment at which it failed. */
export function runAndFailure<Item extends Pick<Draft, "label" | "tone" | "summary" | "key">>(
  failure: Item,
  subject: string,
  start: Micros,
  end: Micros,
): (Item & Pick<Draft, "start" | "end">)[] {
  if (end <= start) return [{ ...failure, start, end: start }];
  const summary = `${subject} ran for ${formatDuration(end - start)}, and then failed`.trim();
  return [
    { ...failure, label: "Ran", tone: "neutral", summary, start, end },
    // The next run may start in the same second.
    { ...failure, key: "failure", start: end, end },
  ];
}
