import type { ObjectRef } from "@/lib/model/contract";
import { formatTime, MINUTE } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import type { Query } from "@/lib/model/view";

interface Subject {
  object: ObjectRef | null;
  node: string | null;
}

/** The logs page's filter for a subject: its pod, else its node, else its namespace. */
export function logsOf({ object, node }: Subject): Query {
  if (object?.kind === "Pod") return { namespace: object.namespace, pod: object.name };
  if (object?.kind === "LogFile") return { path: object.name };
  return node ? { node } : { namespace: object?.namespace };
}

/** Its lines from a little before to a little after, opened at the start. */
export function logsAround(subject: Subject, { from, to }: TimeRange): Query {
  return { ...logsOf(subject), from: from - 5 * MINUTE, to: to + 5 * MINUTE, at: formatTime(from) };
}
