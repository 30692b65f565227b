import { countOf } from "../../../model/format";
import { type Duration, formatDuration, MILLISECOND, MINUTE, SECOND } from "../../../model/time";
import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { persistent } from "../../diagnosis/signals/refinements";
import type { Details, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { is } from "../../diagnosis/signals/wording";
import { etcdStatus } from "./etcd-readings";

/** etcd logs anything over 100 or 200 ms, and every cluster has some. OpenShift's conformance tool fails at these. */
const LIMIT = { mean: 500 * MILLISECOND, longest: SECOND };
/** Fewer slow requests than this make no mean, and cost nobody a lease. */
const MANY = 10;
const TOOK = /(?:"took":"|too long \()(?:(?<minutes>\d{1,3})m(?!s))?(?<amount>\d{1,9}(?:\.\d{1,9})?)(?<unit>m?s)/;
const TIMED_OUT = { details: { timedOut: "true" } };

const sustained = (cause: Signal, effect: Signal): boolean => cause.count >= MANY && accountsFor(cause, effect);

export const etcdRequestsSlow: SignalRule = {
  id: "etcd-requests-slow",
  name: "etcd requests are slow",
  layer: "service",
  impact: "notice",
  // Members wait for one another, and a client's node says nothing about which is slow.
  about: "cluster",
  describe: (s) => `etcd ${is(s)} slow to answer`,
  meaning: "A few slow requests are normal. Many mean that etcd lacks disk speed or CPU, or serves very large lists.",
  signatures: [
    { words: "apply request took too long", pattern: TOOK },
    { words: "took too long (", pattern: TOOK, when: ({ text }) => text.includes(") to execute") },
    { words: "readindex response took too long", ...TIMED_OUT },
    { words: "timed out waiting for read index response", ...TIMED_OUT },
    { words: "etcdserver: request timed out", ...TIMED_OUT },
  ],
  read: (cluster) => alertSightings(cluster, ["etcdGRPCRequestsSlow"], "cluster"),
  pause: 3 * MINUTE,
  timed: { took, least: LIMIT.mean },
  refine: judge,
  effects: [
    {
      effect: ["leader-election-lost", "leases-lost-together"],
      via: "cluster",
      timing: "onset",
      lead: 30 * SECOND,
      lag: 30 * SECOND,
      confidence: "medium",
      because: "a lease is renewed through etcd",
      when: sustained,
    },
    {
      effect: ["kubelet-lost-api"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the kubelet's error is etcd's time-out",
      when: (_, { message }) => message.includes("etcdserver: request timed out"),
    },
    {
      effect: ["probe-failing"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      because: "that pod's health check reads from etcd",
      when: (cause, effect) =>
        sustained(cause, effect) && /^(?:kube-apiserver|apiserver|etcd)-(?!operator)/.test(effect.object?.name ?? ""),
    },
    {
      effect: ["aggregated-api-down"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      because: "that server keeps its objects in etcd",
      when: (cause, effect) => sustained(cause, effect) && /apiserver$/.test(effect.details.space ?? ""),
    },
  ],
  evidenceEnds: "nothing shows why etcd was slow. Collect its disk and CPU metrics for that time.",
  advice: ["Check etcd's fsync and commit durations, and the masters' CPU load."],
  commands: () => [etcdStatus()],
};

function took({ minutes = "0", amount, unit }: Details): Duration | null {
  return amount ? Number(minutes) * MINUTE + Number(amount) * (unit === "ms" ? MILLISECOND : SECOND) : null;
}

function judge(signal: Signal, cluster: Cluster): undefined {
  const { count = 0, total = 0, longest = 0 } = signal.durations ?? {};
  const overMean = count >= MANY && total / count >= LIMIT.mean;
  if (signal.details.alert) signal.impact = "fault";
  else if (overMean || longest >= LIMIT.longest) persistent({ count: 1 })(signal, cluster);
  else if (signal.details.timedOut) persistent({ count: MANY })(signal, cluster);
  else signal.impact = "none";
  if (count < 2) return;
  const figures = `${countOf(count, "slow request")} took ${formatDuration(total / count)} on average and ${formatDuration(longest)} at most`;
  signal.message = `${figures}: ${signal.message}`;
}
