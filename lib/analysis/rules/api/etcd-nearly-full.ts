import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { etcdFull } from "./etcd-full";
import { makingRoom, nearlyFull, quotaUse } from "./etcd-readings";

export const etcdNearlyFull: SignalRule = {
  id: "etcd-nearly-full",
  name: "etcd nears its quota",
  layer: "host",
  impact: "fault",
  describe: (s) => `etcd's database has used most of its quota${quotaUse(s)}`,
  meaning: "Alerts fire from 65 % of the quota. At 100 %, etcd refuses every write.",
  read: (cluster) => [
    ...alertSightings(cluster, ["etcdDatabaseQuotaLowSpace", "etcdBackendQuotaLowSpace"], "cluster"),
    ...nearlyFull(cluster),
  ],
  refine(signal, cluster) {
    // The alert has a rule for each level, and the mildest fires first.
    const levels = alertSightings(cluster, [signal.details.alert ?? ""], "cluster");
    if (levels.some(({ impact }) => impact === "fault")) signal.impact = "fault";
  },
  effects: [
    { effect: ["etcd-full"], via: "cluster", timing: "while", confidence: "high", because: "it reached the quota" },
  ],
  advice: (s) => [makingRoom(s), "If the NOSPACE alarm was raised, disarm it."],
  commands: etcdFull.commands,
};
