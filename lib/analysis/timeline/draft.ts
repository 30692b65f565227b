import type { ObjectRef } from "../../model/contract";
import type { Draft } from "../../store/timeline/files";
import type { TimelineContext } from "./context";

export { nodeRef } from "../facts";
export type { Draft };

/** The history of one subject. */
export interface Builder {
  build(context: TimelineContext): Iterable<Draft> | Promise<Iterable<Draft>> | AsyncIterable<Iterable<Draft>>;
}

export function operatorRef(name: string): ObjectRef {
  return { kind: "ClusterOperator", namespace: null, name };
}

/** "Subject (Reason): message", less the parts that are absent. */
export function sentence(subject: string, reason: string | null, message: string): string {
  return `${subject}${reason ? ` (${reason})` : ""}${message.trim() ? `: ${message.trim()}` : ""}`;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | null): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === null) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
