import type { ClusterEvent } from "../../../../model/resources";
import { MINUTE, type Micros } from "../../../../model/time";
import type { Cluster } from "../../cluster";
import { run } from "../../commands";
import { groupBy } from "../../group-by";
import type { SignalRule } from "../../signal";
import { who } from "../../wording";

const ANNOUNCED_WITHIN = 30 * MINUTE;

export const nodeRebooted: SignalRule = {
  id: "node-rebooted",
  name: "Node rebooted",
  layer: "host",
  impact: "notice",
  about: "node",
  context: true,
  describe: (s) =>
    `${who(s)} rebooted${s.details.planned ? " for an update" : ", unannounced by the machine-config daemon"}`,
  meaning: "A reboot that the machine-config daemon did not announce points to a crash, a power cut or a person.",
  signatures: [{ reason: "Rebooted" }],
  pause: MINUTE,
  refine(signal, cluster) {
    const start = signal.start ?? 0;
    const announced = (time: Micros | null): boolean =>
      time !== null && time <= start + MINUTE && time >= start - ANNOUNCED_WITHIN;
    const plans = cluster.once(plansByNode).get(signal.node) ?? [];
    signal.ongoing = false;
    if (!plans.some(({ first, last }) => announced(first) || announced(last))) return;
    signal.details.planned = "true";
    signal.impact = "none";
  },
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      lead: MINUTE,
      confidence: "high",
      when: (_, effect) => !effect.ongoing,
    },
  ],
  evidenceEnds:
    "nothing shows why the node restarted. Collect the end of its previous boot's journal, and its console or hardware log.",
  advice: ["Read the end of the previous boot's journal for a kernel panic or a shutdown request."],
  commands: ({ node }) => [run("Read the end of the previous boot")`oc adm node-logs ${node} --boot=-1 --tail=200`],
};

function plansByNode(cluster: Cluster): Map<string | null, ClusterEvent[]> {
  return groupBy(cluster.events("Reboot", "OSUpdateStarted"), ({ object }) => cluster.nodeName(object?.name));
}
