import { podFailures } from "../../diagnosis/signals/pod-failures";
import { whileLooping } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, who } from "../../diagnosis/signals/wording";
import { isControlPlanePod } from "../../facts";
import { CRASH_LOOP_SIGNATURES } from "../shared-wordings";
import { journal, ownLog, unknown } from "../wanted";

export const crashLoop: SignalRule = {
  id: "crash-loop",
  name: "Crash loop",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "reports-cause"],
  about: "pod",
  describe: (s) => `${who(s)} ${is(s)} crash-looping`,
  meaning: "The container exits soon after every start, and the kubelet waits up to five minutes between tries.",
  signatures: CRASH_LOOP_SIGNATURES,
  read: async (cluster) =>
    (await cluster.once(podFailures)).filter(({ state }) => state === "looping").map(({ sighting }) => sighting),
  refine(signal, cluster) {
    whileLooping(signal, cluster);
    return !isControlPlanePod(signal.object?.name);
  },
  replaces: ["container-failed", "pod-unready", "pod-not-starting"],
  evidenceEnds: (signal, cluster) =>
    (signal.details.lastWords
      ? unknown(
          "the archive does not show what lies behind the container's last message",
          "whatever that message names",
        )
      : unknown("the archive holds no error from the container", ownLog, journal()))(signal, cluster),
  advice: ({ details }) => [
    `Start from the container's ${details.lastWords ? "last message" : "previous log"}, and check what changed in its configuration or on its node just before the first crash.`,
  ],
};
