import { alertSightings } from "../../diagnosis/signals/alert-sightings";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { etcdFull } from "./etcd-full";

export const etcdNearlyFull: SignalRule = {
  id: "etcd-nearly-full",
  name: "etcd nears its quota",
  layer: "host",
  impact: "fault",
  describe: () => "etcd's database has used most of its quota",
  meaning: "Alerts fire from 65 % of the quota. At 100 %, etcd refuses every write.",
  read: (cluster) => alertSightings(cluster, ["etcdDatabaseQuotaLowSpace", "etcdBackendQuotaLowSpace"], "cluster"),
  refine(signal, cluster) {
    // The alert has a rule for each level, and the mildest fires first.
    const levels = alertSightings(cluster, [signal.details.alert ?? ""], "cluster");
    if (levels.some(({ impact }) => impact === "fault")) signal.impact = "fault";
  },
  effects: [
    { effect: ["etcd-full"], via: "cluster", timing: "while", confidence: "high", because: "it reached the quota" },
  ],
  advice: [
    "Find the kind of object that grew and delete the surplus, then defragment each member. If the NOSPACE alarm was raised, disarm it.",
  ],
  commands: etcdFull.commands,
};
