import { alerts } from "./alerts";
import { apiShutdowns } from "./api-shutdowns";
import { changes } from "./changes";
import { ciIntervals } from "./ci-intervals";
import { cluster } from "./cluster";
import { connectivity } from "./connectivity";
import { containerRuns } from "./container-runs";
import type { TimelineContext } from "./context";
import type { Builder, Draft } from "./draft";
import { etcdElections } from "./etcd-elections";
import { events } from "./events";
import { kubeletReports } from "./kubelet-reports";
import { logDensity } from "./log-density";
import { logSpans } from "./log-spans";
import { network } from "./network";
import { nodeConditions } from "./node-conditions";
import { nodeUpdates } from "./node-updates";
import { operators } from "./operators";
import { podPhases } from "./pod-phases";
import { pools } from "./pools";
import { reboots } from "./reboots";
import { revisions } from "./revisions";
import { services } from "./services";

/** Their order is the order of a lane's tracks. */
const BUILDERS: readonly Builder[] = [
  cluster,
  changes,
  alerts,
  operators,
  revisions,
  pools,
  nodeConditions,
  nodeUpdates,
  reboots,
  services,
  network,
  apiShutdowns,
  etcdElections,
  connectivity,
  ciIntervals,
  podPhases,
  containerRuns,
  logSpans,
  kubeletReports,
  events,
  logDensity,
];

/** Every item of the timeline, in batches. Those made from objects and events are produced only as they are read. */
export async function* buildTimeline(context: TimelineContext): AsyncGenerator<Iterable<Draft>> {
  for (const part of await Promise.all(BUILDERS.map((builder) => builder.build(context)))) {
    yield* Symbol.asyncIterator in part ? part : [part];
  }
}
