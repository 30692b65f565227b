import { etcdStatus } from "../../commands";
import type { SignalRule } from "../../signal";
import { is } from "../../wording";

export const etcdFull: SignalRule = {
  id: "etcd-full",
  name: "etcd is full",
  layer: "host",
  impact: "outage",
  about: "cluster",
  describe: (s) => `etcd's database ${is(s)} full`,
  meaning:
    "etcd refuses every write once its database reaches the quota, until space is freed and the alarm is disarmed.",
  signatures: [{ words: "database space exceeded" }, { words: "alarm:nospace" }],
  effects: [
    {
      effect: ["leader-election-lost", "kubelet-lost-api"],
      via: "cluster",
      timing: "onset",
      confidence: "high",
      because: "renewing a lease is a write",
    },
  ],
  advice: [
    "Find the kind of object that grew and delete the surplus, defragment each member, then disarm the NOSPACE alarm.",
  ],
  commands: () => [etcdStatus()],
};
