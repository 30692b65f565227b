import type { ClusterEvent } from "../../model/resources";
import { EVENTS_TRACK } from "../../model/timeline";
import { eventEvidence, placeOf } from "../facts";
import type { TimelineContext } from "./context";
import type { Builder, Draft } from "./draft";

/** Every Kubernetes event that has a time, from its first occurrence to its last. */
export const events: Builder = {
  async *build(context): AsyncGenerator<Iterable<Draft>> {
    for await (const batch of context.snapshot.everyEvent()) yield itemsOf(batch, context);
  },
};

function* itemsOf(batch: readonly ClusterEvent[], context: TimelineContext): Generator<Draft> {
  for (const event of batch) {
    const start = event.first ?? event.last;
    if (start === null) continue;
    const label = event.reason ?? "Event";
    // Spreading it into the item would take longer than all the rest.
    const { object, node } = placeOf(context.snapshot, event);
    yield {
      object,
      node,
      track: EVENTS_TRACK,
      basis: "events",
      label,
      tone: event.type === null || event.type === "Normal" ? "neutral" : "warning",
      start,
      end: Math.max(start, event.last ?? start),
      summary: event.message ? `${label}: ${event.message}` : label,
      evidence: [eventEvidence(event)],
      count: event.count,
      key: event.uid ?? `${event.name ?? ""}/${label}/${event.message}`,
    };
  }
}
