import { textAt } from "../../../model/json";
import { refKey, refOf } from "../../../model/resources";
import type { Micros } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { loggedFailures } from "../../diagnosis/signals/logged-failures";
import { type PodFailure, podFailures } from "../../diagnosis/signals/pod-failures";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on, who } from "../../diagnosis/signals/wording";
import { conditionOf, isInstaller } from "../../facts";
import { journal, ownLog, unknown } from "../wanted";

export const containerFailed: SignalRule = {
  id: "container-failed",
  name: "Container failed",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "reports-cause"],
  describe(s) {
    if (s.details.stale) return `${who(s)} shows as failed although its log shows it running`;
    const code = s.details.exitCode ? ` with exit code ${s.details.exitCode}` : "";
    return `${s.object?.kind === "Pod" && s.details.container ? `container ${s.details.container} of ` : ""}${who(s)}${s.object?.kind === "Pod" ? "" : on(s)} failed${code}`;
  },
  meaning: "The pod's status or log records a run that ended in an error.",
  pause: 0,
  async read(cluster) {
    const fromStatus = (await cluster.once(podFailures)).flatMap((failure) => sight(failure, cluster));
    return [...fromStatus, ...(await cluster.once(loggedFailures))].filter(({ object }) => !isInstaller(object?.name));
  },
  replaces: ["pod-unready"],
  evidenceEnds: (signal, cluster) =>
    (signal.details.stale
      ? unknown("nothing shows why the pod's status is out of date", journal("kubelet"))
      : unknown("the archive does not show what made the container fail", ownLog, "whatever its last message names"))(
      signal,
      cluster,
    ),
  advice: ({ details }) => [
    details.stale
      ? "Search the node's kubelet journal for failed updates of this pod's status."
      : "Start from the container's last message, and check what changed on its node just before.",
  ],
};

function sight({ pod, state, sighting }: PodFailure, cluster: Cluster): Sighting[] {
  if (state === "looping") return [];
  if (state === "stale") return [{ ...sighting, details: { ...sighting.details, stale: "true" } }];
  if (state === "restarted") return [{ ...sighting, impact: "notice" }];
  // A pod that is being deleted has its containers killed.
  if (textAt(pod.body, "metadata", "deletionTimestamp")) return [];
  const latestSuccess = cluster.once(latestSuccesses).get(refKey(cluster.workload(refOf(pod)))) ?? 0;
  const replaced = textAt(pod.body, "status", "phase") === "Failed" && latestSuccess > (pod.created ?? 0);
  return [{ ...sighting, ongoing: !replaced, lingers: true }];
}

/** When each workload last made a pod that works. */
function latestSuccesses(cluster: Cluster): Map<string, Micros> {
  const latest = new Map<string, Micros>();
  for (const pod of cluster.pods) {
    if (textAt(pod.body, "status", "phase") !== "Succeeded" && conditionOf(pod, "Ready")?.status !== "True") continue;
    const key = refKey(cluster.workload(refOf(pod)));
    latest.set(key, Math.max(latest.get(key) ?? 0, pod.created ?? 0));
  }
  return latest;
}
