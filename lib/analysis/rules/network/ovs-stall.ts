import { type Duration, formatDuration, MILLISECOND, MINUTE, SECOND } from "../../../model/time";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import type { Details, SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";

/** Open vSwitch logs any poll over a second, and busy but healthy nodes have a few such. */
const HARMFUL = 5 * SECOND;

export const ovsStall: SignalRule = {
  id: "ovs-stall",
  name: "Open vSwitch stalled",
  layer: "host",
  impact: "notice",
  about: "node",
  describe: (s) => `Open vSwitch${on(s)} stalled for ${formatDuration(stallOf(s.details))}`,
  meaning: "No packets are switched during a stall. It usually means that the node was short of CPU.",
  signatures: [
    {
      words: "unreasonably long",
      pattern: /long (?<ms>\d{1,9})ms poll interval/,
      when: (_, details) => stallOf(details) >= HARMFUL,
    },
  ],
  pause: MINUTE,
  refine(signal) {
    // The line is written when the stall ends.
    if (signal.start !== null) signal.start -= stallOf(signal.details);
  },
  effects: [
    {
      effect: ["kubelet-lost-api", "probe-failing", "api-service-unreachable"],
      via: "same-node",
      timing: "onset",
      lag: 30 * SECOND,
      confidence: "medium",
    },
  ],
  advice: ["Look for what starved the node of CPU at that time, and consider reserving more for the system."],
  commands: (s) => [nodeJournal(s, "ovs-vswitchd"), run("See the node's load")`oc adm top node ${s.node}`],
};

function stallOf(details: Details): Duration {
  return Number(details.ms) * MILLISECOND;
}
