import type { Fields } from "./draft";
import { ago, integer, stated } from "./values";

export interface EventCells {
  type: string | undefined;
  reason: string | undefined;
  /** "2m", or "2m (x5 over 3h)". */
  age: string | undefined;
  firstSeen?: string | undefined;
  count?: string | undefined;
  /** "kubelet", or "kubelet, worker-0". */
  from: string | undefined;
  message: string | undefined;
}

/** An Event of the core API, from a row under a description or of `oc get events`. */
export function eventOf(cells: EventCells, involved: Fields): Fields {
  const [, last, count, first] = /^(\S*)(?: \(x(\d+) over (\S+)\))?/.exec(cells.age ?? "") ?? [];
  const [component, host] = cells.from?.split(", ") ?? [];
  const [, fieldPath, message] = /^(?:(spec\.\w+\{[^{}]+\}): )?(.*)$/s.exec(cells.message ?? "") ?? [];
  return {
    involvedObject: { ...involved, ...(fieldPath ? { fieldPath } : {}) },
    type: cells.type,
    reason: cells.reason,
    message,
    source: { component: stated(component), host },
    firstTimestamp: ago(first ?? cells.firstSeen ?? last),
    lastTimestamp: ago(last),
    count: integer(count ?? cells.count),
  };
}
