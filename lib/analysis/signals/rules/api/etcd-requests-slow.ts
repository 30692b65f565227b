import { SECOND } from "../../../../model/time";
import { etcdStatus } from "../../commands";
import { persistent } from "../../refinements";
import type { SignalRule } from "../../signal";
import { on, tense } from "../../wording";

/** etcd logs anything over 100 or 200 ms, and every cluster has some. */
const OVER_A_SECOND = /(?:"took":"|too long \()(?<took>(?:\d{1,3}m)?[\d.]{1,20}s)/;

export const etcdRequestsSlow: SignalRule = {
  id: "etcd-requests-slow",
  name: "etcd requests are slow",
  layer: "service",
  impact: "notice",
  about: "node",
  describe: (s) => `etcd requests${on(s)} ${tense(s, "take", "took")} over a second`,
  meaning: "A few slow requests are normal. Many mean that etcd lacks disk speed or CPU, or serves very large lists.",
  signatures: [
    { words: "took too long", pattern: OVER_A_SECOND, in: ["log"] },
    { words: "readindex response took too long" },
    { words: "etcdserver: request timed out" },
  ],
  refine: persistent({ count: 5 }),
  effects: [
    {
      effect: ["leader-election-lost"],
      via: "cluster",
      timing: "onset",
      lag: 30 * SECOND,
      confidence: "medium",
      because: "a lease is renewed through etcd",
      when: (cause) => cause.impact !== "none",
    },
    {
      effect: ["probe-failing"],
      via: "same-node",
      timing: "onset",
      confidence: "medium",
      when: (cause, { object }) => cause.impact !== "none" && /apiserver|etcd/.test(object?.name ?? ""),
    },
  ],
  sameCause: () => "",
  evidenceEnds: "nothing shows why etcd was slow. Collect its disk and CPU metrics for that time.",
  advice: ["Check etcd's fsync and commit durations, and the masters' CPU load."],
  commands: () => [etcdStatus()],
};
