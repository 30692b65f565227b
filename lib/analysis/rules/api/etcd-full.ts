import { MINUTE } from "../../../model/time";
import { etcdStatus, run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";

export const etcdFull: SignalRule = {
  id: "etcd-full",
  name: "etcd is full",
  layer: "host",
  impact: "outage",
  about: "cluster",
  describe: (s) => `etcd ${tense(s, "is out of space and refuses", "ran out of space and refused")} writes`,
  meaning:
    "etcd refuses every write once its database reaches the quota, until space is freed and the alarm is disarmed.",
  signatures: [
    { words: "database space exceeded" },
    { words: "alarm:nospace" },
    { words: '"alarm":"nospace"', unless: /disarm|deactivate/i },
    { words: "alarm nospace raised" },
  ],
  effects: [
    {
      effect: ["leader-election-lost", "leases-lost-together", "kubelet-lost-api"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "high",
      because: "renewing a lease is a write",
      when: accountsFor,
    },
  ],
  advice: [
    "Find the kind of object that grew and delete the surplus, defragment each member, then disarm the NOSPACE alarm.",
  ],
  commands: () => [
    run("Count the objects of each kind, in apiserver_storage_objects")`oc get --raw /metrics`,
    etcdStatus(),
  ],
};
