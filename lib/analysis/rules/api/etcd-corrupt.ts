import type { SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";
import { alarmSightings, etcdStatus } from "./etcd-readings";

export const etcdCorrupt: SignalRule = {
  id: "etcd-corrupt",
  name: "etcd is corrupt",
  layer: "host",
  impact: "outage",
  about: "cluster",
  describe: (s) =>
    `etcd ${tense(s, "has found", "found")} its data corrupt${s.details.member ? ` on member ${s.details.member}` : ""}`,
  meaning: "A member's data differs from the others', and etcd refuses requests until the CORRUPT alarm is disarmed.",
  signatures: [
    { words: "etcdserver: corrupt cluster" },
    { words: "alarm:corrupt" },
    { words: '"alarm":"corrupt"', unless: /disarm|deactivate/i },
    { words: "alarm activated: corrupt" },
  ],
  read: (cluster) => alarmSightings(cluster, "CORRUPT"),
  advice: ["Take a backup from a sound member, replace the corrupt one, and then disarm the alarm."],
  commands: () => [etcdStatus()],
};
