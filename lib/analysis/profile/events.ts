import type { ClusterEvent } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { HOUR, MINUTE } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { isCollectorNamespace } from "../health";
import type { Collected, EventProfile } from "./profile";
import { brief } from "./wording";

interface EventSummary extends Pick<Collected, "eventNamespaces" | "eventHours" | "eventCounts"> {
  events: EventProfile[];
}

/** Warnings by namespace and reason, and what the events cover. */
export function summariseEvents(snapshot: Snapshot): EventSummary {
  const namespaces = new Map<string, Map<string, { events: number; occurrences: number; latest: ClusterEvent }>>();
  let first = Number.POSITIVE_INFINITY;
  let last = snapshot.collectedAt ?? 0;
  let eventCounts = false;
  for (const event of snapshot.events) {
    if (event.historic) continue;
    const namespace = event.namespace ?? "default";
    let reasons = namespaces.get(namespace);
    if (!reasons) {
      reasons = new Map();
      namespaces.set(namespace, reasons);
    }
    first = Math.min(first, event.first ?? event.last ?? first);
    last = Math.max(last, event.last ?? last);
    eventCounts ||= event.object !== null;
    if (event.type !== "Warning" || event.reason === null) continue;
    const tally = reasons.get(event.reason) ?? { events: 0, occurrences: 0, latest: event };
    reasons.set(event.reason, tally);
    tally.events += event.standsFor?.events ?? 1;
    tally.occurrences += event.standsFor?.occurrences ?? event.count;
    if ((event.last ?? 0) > (tally.latest.last ?? 0)) tally.latest = event;
  }

  const kept = [...namespaces].filter(([namespace]) => !isCollectorNamespace(namespace));
  const events = kept.flatMap(([namespace, reasons]) =>
    [...reasons].map(([reason, { latest, ...counts }]): EventProfile => {
      const { message, object, origin, last: time } = latest;
      return {
        reason,
        namespace,
        ...counts,
        latest: { value: brief(message), object, evidence: [evidenceAt(origin)], time },
      };
    }),
  );
  const eventNamespaces = kept.map(([namespace]) => namespace).sort();
  return { events, eventNamespaces, eventHours: Math.max(last - first, MINUTE) / HOUR, eventCounts };
}
