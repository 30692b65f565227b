import { MINUTE } from "../../../../model/time";
import { unlessBrief } from "../../refinements";
import type { SignalRule } from "../../signal";
import { who } from "../../wording";

export const leaderElectionLost: SignalRule = {
  id: "leader-election-lost",
  name: "Leader election lost",
  layer: "pod",
  impact: "notice",
  symptom: true,
  describe: (s) => `${who(s)} could not renew its leader lease`,
  meaning:
    "A controller that cannot renew its lease exits on purpose. Many doing so together point to the API or etcd.",
  signatures: [
    { words: "error retrieving resource lock", details: { retrying: "true" } },
    { words: "failed to renew lease" },
    { words: "leaderelection lost" },
    { words: "leader election lost" },
  ],
  pause: 2 * MINUTE,
  refine(signal, cluster) {
    if (signal.details.retrying) unlessBrief({ count: 3 })(signal, cluster);
  },
  evidenceEnds: "nothing shows why the API did not answer. Collect the API servers' and etcd's logs for that time.",
  advice: ["Check whether other controllers restarted at the same moment; if so, look at the API servers and etcd."],
};
