import { MINUTE } from "../../../model/time";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";

export const runtimeRestarted: SignalRule = {
  id: "runtime-restarted",
  name: "Runtime restarted",
  layer: "host",
  impact: "none",
  about: "node",
  context: true,
  describe: (s) => `the container runtime or node service${on(s)} was restarted`,
  meaning: "Every container on the node may have been started afresh, and met a fault that was already there.",
  signatures: [
    "stopping docker application",
    "stopping openshift node",
    "stopping kubernetes kubelet",
    "stopping container runtime interface",
  ].map((words) => ({ words, in: ["log"] })),
  pause: MINUTE,
  advice: [],
};
