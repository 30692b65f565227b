import type { Caller } from "../../model/api/checks";
import { distinct, groupBy, sumOf } from "../../model/collections";
import { listAt, numberAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";

export const REQUEST_COUNTS = { group: "apiserver.openshift.io", kind: "APIRequestCount" };

export interface CountedCalls {
  /** Of the day, in UTC. */
  hour: number;
  node: string;
  user: string;
  userAgent: string;
  verb: string;
  requests: number;
}

/** The last 24 hours of a whole APIRequestCount. It names only the busiest users of each hour and node. */
export function callsIn({ body }: Resource): CountedCalls[] {
  return listAt(body, "status", "last24h").flatMap((counts, hour) =>
    listAt(counts, "byNode").flatMap((node) =>
      listAt(node, "byUser").flatMap((user) =>
        listAt(user, "byVerb").map((verb) => ({
          hour,
          node: textAt(node, "nodeName") ?? "",
          user: textAt(user, "username") ?? "",
          userAgent: textAt(user, "userAgent") ?? "",
          verb: textAt(verb, "verb") ?? "",
          requests: numberAt(verb, "requestCount") ?? 0,
        })),
      ),
    ),
  );
}

/** The busiest first. */
export function callersOf(counts: Resource): Caller[] {
  return [...groupBy(callsIn(counts), ({ user, userAgent }) => `${user}\n${userAgent}`).values()]
    .map((calls) => ({
      user: calls[0]?.user ?? "",
      userAgent: calls[0]?.userAgent ?? "",
      verbs: distinct(calls.map(({ verb }) => verb)),
      requests: sumOf(calls, ({ requests }) => requests),
    }))
    .sort((a, b) => b.requests - a.requests);
}
