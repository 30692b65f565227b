import { MINUTE } from "../../../model/time";
import { persistent } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";
import { apiServerLogs, unknown } from "../wanted";

const LOST = { lost: "true" };

export const leaderElectionLost: SignalRule = {
  id: "leader-election-lost",
  name: "Leader election lost",
  layer: "pod",
  impact: "notice",
  symptom: true,
  describe: (s) => `${who(s)} ${s.details.lost ? "lost" : `${cannot(s)} read`} its leader lease`,
  meaning:
    "A controller that cannot renew its lease exits on purpose. Many doing so together point to the API or etcd.",
  signatures: [
    { words: "failed to renew lease", details: LOST },
    { words: "leaderelection lost", details: LOST },
    { words: "leader election lost", details: LOST },
    { words: "error retrieving resource lock" },
    { words: "error retrieving lease lock" },
  ],
  pause: 2 * MINUTE,
  refine(signal, cluster) {
    // Candidates that do not lead fail to read the lease whenever their own API server restarts.
    if (!signal.details.lost) persistent({})(signal, cluster);
    // library-go says just this, with no failure before it, whenever an operator is told to stop.
    return signal.count > 1 || signal.message !== "leader election lost";
  },
  causes: [
    {
      cause: ["api-refused", "api-service-unreachable"],
      via: "same-object",
      timing: "onset",
      lead: MINUTE,
      confidence: "high",
      because: "the lease is renewed through the API",
      when: (cause, effect) => cause.ongoing || !effect.ongoing,
    },
  ],
  evidenceEnds: unknown("nothing shows why the API did not answer", apiServerLogs),
  advice: ["Check whether other controllers restarted at the same moment; if so, look at the API servers and etcd."],
};
