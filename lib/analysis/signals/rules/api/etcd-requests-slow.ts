import { MINUTE, SECOND } from "../../../../model/time";
import { etcdStatus } from "../../commands";
import { accountsFor } from "../../link-conditions";
import { persistent } from "../../refinements";
import type { SignalRule } from "../../signal";
import { is } from "../../wording";

/** etcd logs anything over 100 or 200 ms, and every cluster has some. OpenShift's conformance tool draws the line here. */
const HALF_A_SECOND_OR_MORE = /(?:"took":"|too long \()(?:[5-9]\d\d(?:\.\d{1,9})?m|(?:\d{1,3}m)?[\d.]{1,20})s/;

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
    { words: "apply request took too long", pattern: HALF_A_SECOND_OR_MORE },
    { words: "took too long (", pattern: HALF_A_SECOND_OR_MORE, when: ({ text }) => text.includes(") to execute") },
    { words: "readindex response took too long" },
    { words: "timed out waiting for read index response" },
    { words: "etcdserver: request timed out" },
  ],
  pause: 3 * MINUTE,
  refine: persistent({ count: 10 }),
  effects: [
    {
      effect: ["leader-election-lost", "leases-lost-together"],
      via: "cluster",
      timing: "onset",
      lead: 30 * SECOND,
      lag: 30 * SECOND,
      confidence: "medium",
      because: "a lease is renewed through etcd",
      when: accountsFor,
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
        accountsFor(cause, effect) && /^(?:kube-apiserver|apiserver|etcd)-(?!operator)/.test(effect.object?.name ?? ""),
    },
    {
      effect: ["aggregated-api-down"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      because: "that server keeps its objects in etcd",
      when: (cause, effect) => accountsFor(cause, effect) && /apiserver$/.test(effect.details.space ?? ""),
    },
  ],
  evidenceEnds: "nothing shows why etcd was slow. Collect its disk and CPU metrics for that time.",
  advice: ["Check etcd's fsync and commit durations, and the masters' CPU load."],
  commands: () => [etcdStatus()],
};
