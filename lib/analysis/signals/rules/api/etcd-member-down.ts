import { MINUTE } from "../../../../model/time";
import type { Cluster } from "../../cluster";
import { etcdStatus } from "../../commands";
import { unlessBrief } from "../../refinements";
import type { Signal, SignalRule } from "../../signal";
import { is } from "../../wording";

export const etcdMemberDown: SignalRule = {
  id: "etcd-member-down",
  name: "etcd member down",
  layer: "service",
  impact: "fault",
  about: "cluster",
  describe: (s) => `${s.details.member ? `etcd's member ${s.details.member}` : "an etcd member"} ${is(s)} down`,
  meaning:
    "Quorum is at risk, and operators stop rolling out revisions. One member at a time is expected during an upgrade.",
  signatures: [
    {
      words: "members are available, ",
      pattern: /available, (?<member>[\w.-]{1,253}) (?:is unhealthy|has not started)/,
    },
    { words: "which is not fault tolerant" },
    { words: "failed to reach the peer url" },
    { words: "dropped internal raft message" },
  ],
  refine: unlessBrief({ lasting: 10 * MINUTE }),
  causes: [
    {
      cause: ["node-failure", "node-rebooted"],
      via: "cluster",
      timing: "onset",
      lead: 10 * MINUTE,
      confidence: "high",
      because: "the member runs on that node",
      when: hostsMember,
    },
    {
      cause: ["static-pod-crashing", "static-pod-missing"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "high",
      because: "that pod is the member",
      when: (cause, effect, cluster) => /etcd/.test(cause.object?.name ?? "") && hostsMember(cause, effect, cluster),
    },
  ],
  evidenceEnds: "nothing shows why the member is down. Collect its etcd container's log and its node's journal.",
  advice: ["Restore the member before anything else restarts a master: losing a second one stops the API."],
  commands: () => [etcdStatus()],
};

function hostsMember(cause: Signal, { details, ongoing }: Signal, cluster: Cluster): boolean {
  if (ongoing && !cause.ongoing) return false;
  return details.member ? cluster.nodeName(details.member) === cause.node : cluster.isControlPlane(cause.node);
}
