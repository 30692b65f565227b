import { parseTime } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, who } from "../../diagnosis/signals/wording";

export const networkRolloutHung: SignalRule = {
  id: "network-rollout-hung",
  name: "Rollout hung",
  layer: "workload",
  impact: "fault",
  traits: ["workload-failure"],
  describe: (s) => `the rollout of ${who(s)} ${is(s)} hung`,
  meaning: "The network operator says so after ten minutes without progress, so the fault is older than the condition.",
  signatures: [
    {
      words: "rollout is not making progress",
      in: ["status"],
      pattern:
        /(?<kind>DaemonSet|Deployment|StatefulSet) "\/?(?<space>[^"/]{1,63})\/(?<name>[^"]{1,253})" rollout(?:.{1,40}last change (?<since>\S{20,35}))?/,
    },
  ],
  distinctBy: ["name"],
  refine(signal) {
    const { kind = "DaemonSet", space = null, name = "", since } = signal.details;
    signal.object = { kind, namespace: space, name };
    signal.start = parseTime(since) ?? signal.start;
  },
  replaces: ["workload-unavailable"],
  evidenceEnds: "no failing pod of this workload is in the archive. Collect its pods and their logs.",
  advice: ["Find the workload's pod that is not ready, and read its state and log."],
  commands: ({ object }) => [run("List the namespace's pods")`oc get pods -n ${object?.namespace} -o wide`],
};
