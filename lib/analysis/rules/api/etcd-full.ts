import { MINUTE } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";
import { alarmSightings, etcdStatus, makingRoom, quotaUse } from "./etcd-readings";

export const etcdFull: SignalRule = {
  id: "etcd-full",
  name: "etcd is full",
  layer: "host",
  impact: "outage",
  about: "cluster",
  describe: (s) =>
    `etcd ${tense(s, "is", "ran")} out of space${quotaUse(s)} and ${tense(s, "refuses", "refused")} writes`,
  meaning:
    "etcd refuses every write once its database reaches the quota, until space is freed and the alarm is disarmed.",
  signatures: [
    { words: "database space exceeded" },
    { words: "alarm:nospace" },
    { words: '"alarm":"nospace"', unless: /disarm|deactivate/i },
    { words: "alarm nospace raised" },
    // etcd 3.6 logs only this as it raises the alarm.
    { words: "exceeded backend quota; raising alarm" },
  ],
  read: (cluster) => alarmSightings(cluster, "NOSPACE"),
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
  advice: (s) => [makingRoom(s), "Then disarm the NOSPACE alarm, with `etcdctl alarm disarm` in an etcd pod."],
  commands: () => [
    run("Count the objects of each kind, in apiserver_storage_objects")`oc get --raw /metrics`,
    etcdStatus(),
  ],
};
