import { MINUTE } from "../../../model/time";
import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import { onControlPlane } from "../../diagnosis/signals/rule-parts";
import type { Details, LinkRule, Observation, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { is, tense } from "../../diagnosis/signals/wording";
import { journal, logsOf, unknown } from "../wanted";
import { etcdStatus, silentMembers } from "./etcd-readings";

const COUNTED =
  /(?<up>\d) of (?<all>\d) members are available, (?:NAME-PENDING-)?(?<member>[\w.-]{1,253}) (?:is unhealthy|has not started)/;
const UNHEALTHY = /name:\\{0,3}"(?<member>[\w.-]{1,253})[^{}]{1,400}Healthy:false/;
const LISTED = /found: \[(?:etcd-bootstrap )?(?:NAME-PENDING-)?(?<member>[\w.-]{1,253})/;
const PEER = /https:\/\/\[?(?<member>[\w.:-]{1,253}?)\]?:2380/;
/** The installer's temporary member is meant to go away. */
const BOOTSTRAP_ONLY = /(?:available, etcd-bootstrap is unhealthy|members: etcd-bootstrap)(?!,)|\[etcd-bootstrap\]/;

const ON_ITS_NODE = { via: "cluster", timing: "while", lead: 15 * MINUTE } as const;

export const etcdMemberDown: SignalRule = {
  id: "etcd-member-down",
  name: "etcd member down",
  layer: "service",
  impact: "fault",
  about: "cluster",
  describe(s) {
    if (s.details.quorum) return `etcd ${tense(s, "has", "had")} lost its quorum`;
    return `${s.details.member ? `etcd's member ${s.details.member}` : "an etcd member"} ${is(s)} down`;
  },
  meaning:
    "Quorum is at risk, and operators stop rolling out revisions. One member at a time is expected during an upgrade.",
  signatures: [
    { words: "members are available, ", pattern: COUNTED, unless: BOOTSTRAP_ONLY, derive },
    { reason: "UnhealthyEtcdMember", pattern: /members: (?<member>[\w.-]{1,253})/, unless: BOOTSTRAP_ONLY, derive },
    // The event became a log line in 4.16.
    { words: "unhealthyetcdmember found", pattern: LISTED, unless: BOOTSTRAP_ONLY, derive },
    { words: "which is not fault tolerant", pattern: UNHEALTHY, derive },
    { words: "which is not fault tolerant", pattern: /quorum of/ },
    { words: "failed to reach the peer", pattern: PEER, derive },
    { words: "dropped internal raft message" },
  ],
  read(cluster) {
    const lost = alertSightings(cluster, ["etcdInsufficientMembers"], "cluster");
    if (lost.length > 0) return lost.map((alert) => ({ ...alert, details: { ...alert.details, quorum: "lost" } }));
    return [...alertSightings(cluster, ["etcdMembersDown"], "cluster"), ...silentMembers(cluster)];
  },
  // Peers complain every few seconds, so a short pause keeps an upgrade's restarts apart.
  pause: 2 * MINUTE,
  refine(signal, cluster) {
    signal.node = cluster.snapshot.resolveNode(signal.details.member ?? "");
    const rebooting = cluster.events("Reboot").some(({ object }) => object?.name === signal.node);
    if (signal.details.quorum) signal.impact = "outage";
    const patience = signal.details.quorum ? 1 : rebooting ? 20 : 10;
    // One failed check is enough, except while an install or upgrade restarts the members in turn.
    const measured = signal.details.alert || (signal.details.checked && cluster.change === null);
    if (!measured) unlessBrief({ lasting: patience * MINUTE })(signal, cluster);
  },
  causes: [
    ...byMember(["node-failure", "node-rebooted"], "the member runs on that node", () => true),
    ...byMember(["static-pod-crashing", "static-pod-missing", "pod-unready"], "that pod is the member", ({ object }) =>
      /^etcd(?:$|-(?!guard|quorum))/.test(object?.name ?? ""),
    ),
    {
      cause: ["ovs-stall"],
      via: "same-node",
      timing: "onset",
      confidence: "medium",
      because: "the member was cut off from its peers",
      when: (_, { ongoing }) => !ongoing,
    },
  ],
  effects: [
    {
      effect: ["api-refused"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "no API server can serve without etcd's quorum",
      when: (cause, effect) => cause.details.quorum !== undefined && accountsFor(cause, effect),
    },
  ],
  evidenceEnds: unknown(
    "nothing shows why the member is down",
    logsOf("its etcd container's log", /^etcd(?:$|-(?!guard|quorum|operator))/),
    journal("kubelet"),
  ),
  advice: ({ details }) => [
    details.quorum
      ? "Bring a majority of the masters and their etcd containers back. If they are lost for good, restore etcd from a backup."
      : "Restore the member before anything else restarts a master: losing a second one stops the API.",
  ],
  commands: () => [etcdStatus()],
};

function derive(_: Observation, { member = "", up, all }: Details, cluster: Cluster): Details {
  const lost = 2 * Number(up) <= Number(all) && Number(all) >= 3;
  return { member: cluster.snapshot.resolveNode(member) ?? member, ...(lost ? { quorum: "lost" } : {}) };
}

/** A sure link where the messages say which member it is, and a likely one to any master where they do not. */
function byMember(cause: string[], because: string, fits: (cause: Signal) => boolean): Omit<LinkRule, "effect">[] {
  const holds = (one: Signal, { ongoing }: Signal): boolean => fits(one) && (one.ongoing || !ongoing);
  return [
    { ...ON_ITS_NODE, cause, because, via: "same-node", confidence: "high", when: holds },
    {
      ...ON_ITS_NODE,
      cause,
      because: `${because}, though no message names the member`,
      confidence: "medium",
      when: (one, effect, cluster) =>
        effect.node === null && holds(one, effect) && onControlPlane(one, effect, cluster),
    },
  ];
}
