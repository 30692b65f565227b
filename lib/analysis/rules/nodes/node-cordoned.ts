import { groupBy } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import { valueAt } from "../../../model/json";
import { refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { run } from "../../diagnosis/signals/commands";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";

export const nodeCordoned: SignalRule = {
  id: "node-cordoned",
  name: "Node cordoned",
  layer: "host",
  impact: "none",
  traits: ["cordon"],
  describe: (s) => `${who(s)} is cordoned`,
  meaning: "No new pod is scheduled there, so a workload that needs one replica on each master stays one short.",
  *read(cluster) {
    const cordons = groupBy(cluster.events("NodeNotSchedulable", "Cordon"), ({ object }) => object?.name);
    for (const node of cluster.nodes) {
      if (valueAt(node.body, "spec", "unschedulable") !== true) continue;
      const start = cordons.get(node.name)?.at(-1)?.last ?? node.created;
      const evidence = (): Evidence[] => [evidenceAt(node.origin, ["spec", "unschedulable"])];
      yield { object: refOf(node), node: node.name, start, end: null, ongoing: true, message: "", evidence };
    }
  },
  causes: [
    {
      cause: ["pool-blocker"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "a node stays cordoned until its update is done",
      when: ({ ongoing }) => ongoing,
    },
  ],
  advice: ["Find out whether an update or a person cordoned the node, and uncordon it once that work is done."],
  commands: ({ node }) => [run("Once that is so, uncordon it")`oc adm uncordon ${node}`],
};
