import { isControlPlanePod, podFailures } from "../../pod-failures";
import { whileLooping } from "../../refinements";
import { CRASH_LOOP_SIGNATURES } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { is, who } from "../../wording";

export const staticPodCrashing: SignalRule = {
  id: "static-pod-crashing",
  name: "Control plane pod crash-loops",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "reports-cause"],
  about: "pod",
  describe: (s) => `${who(s)} ${is(s)} crash-looping`,
  meaning: "A control plane process on this node keeps exiting, so whatever it serves there is down.",
  signatures: [
    ...CRASH_LOOP_SIGNATURES,
    {
      words: "is terminated: ",
      in: ["status"],
      pattern: /pod\/(?<pod>\S{1,253}) container "(?<container>[^"]{1,63})" is terminated: (?!Completed)/,
    },
  ],
  read: async (cluster) =>
    (await cluster.once(podFailures)).filter(({ state }) => state === "looping").map(({ sighting }) => sighting),
  refine(signal, cluster) {
    whileLooping(signal, cluster);
    return isControlPlanePod(signal.object?.name);
  },
  replaces: ["container-failed", "pod-unready", "pod-not-starting"],
  causes: [
    {
      cause: ["etcd-member-down", "etcd-full"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "its last message is about etcd",
      when: (_, { details, object }) => /etcd|:2379/.test(details.lastWords ?? "") && !/etcd/.test(object?.name ?? ""),
    },
  ],
  evidenceEnds:
    "nothing in the archive shows what makes the container fail. Collect the container's own log from the host, and the journals of the host's resolver and of etcd.",
  advice: [
    "Read the container's own log on the host: `crictl logs`, or `master-logs api api` on version 3.11.",
    "Check name resolution on the host (dnsmasq on version 3.11), and that etcd is reachable from it.",
  ],
};
