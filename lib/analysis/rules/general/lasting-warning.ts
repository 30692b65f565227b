import { groupBy } from "../../../model/collections";
import { type ClusterEvent, refKey } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromEvent } from "../../diagnosis/signals/observations";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { readError } from "../../errors";
import { controllerLog, unknown } from "../wanted";

const LEAST = { repeats: 3, lasting: 5 * MINUTE };
/** A controller's retries grow up to about seventeen minutes apart. */
const RETRIES = 20 * MINUTE;

export const lastingWarning: SignalRule = {
  id: "lasting-warning",
  name: "Warning goes on",
  layer: "workload",
  impact: "notice",
  traits: ["object-unwell"],
  fallback: true,
  residual: true,
  quotesError: true,
  describe: (s) => `${who(s)} keeps getting the warning ${s.details.reason}`,
  meaning: "Its controller was still trying, and failing, when the archive was collected.",
  read(cluster) {
    const current = cluster.snapshot.events
      .filter((event) => goesOn(event, cluster))
      .sort((a, b) => (a.last ?? 0) - (b.last ?? 0));
    return [...groupBy(current, ({ object }) => object && refKey(object)).values()].map((events) =>
      sight(events.at(-1) as ClusterEvent, cluster),
    );
  },
  evidenceEnds: unknown("the archive does not show what lies behind the warning", controllerLog),
  advice: ["Mend what the warning names."],
};

function goesOn({ type, object, count, first, last, historic }: ClusterEvent, cluster: Cluster): boolean {
  // A pod's and a node's own state says better whether anything is still wrong.
  if (
    type !== "Warning" ||
    historic ||
    !object ||
    object.kind === "Node" ||
    cluster.isTroubled(object) !== null ||
    count < LEAST.repeats
  )
    return false;
  if (first === null || last === null) return true;
  return last - first >= LEAST.lasting && cluster.age(last) <= Math.min(RETRIES, MINUTE + (3 * (last - first)) / count);
}

function sight(event: ClusterEvent, cluster: Cluster): Sighting {
  return {
    object: event.object?.kind === "ReplicaSet" ? cluster.workload(event.object) : event.object,
    node: null,
    start: event.first,
    end: event.last,
    ongoing: true,
    count: event.count,
    impact: readError(event.message).kind?.nature === "answer" ? "fault" : "notice",
    message: excerpt(event.message),
    details: { reason: event.reason ?? "" },
    evidence: () => [evidenceAt(event.origin, [])],
    quotes: fromEvent(event, cluster).slice(-1),
  };
}
