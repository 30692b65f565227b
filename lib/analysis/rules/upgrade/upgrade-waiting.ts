import { MINUTE } from "../../../model/time";
import { lengthOf } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";

const WORKLOAD =
  /(?:[Dd]eployment|[Dd]aemon[Ss]et) "?(?:[\w-]{1,63}\/)?(?<workload>[\w.-]{1,253})"? (?:is not (?:ready|available)|is Progressing=False|has )/;
/** Current releases no longer say "not ready", and speak only once the workload reports a failure. */
const WORDINGS = [
  "is not ready. status",
  "is not available minimumreplicas",
  "is not available and not progressing",
  "is progressing=false: progressdeadline",
  "has some pods failing",
  "has a replica failure",
];

export const upgradeWaiting: SignalRule = {
  id: "upgrade-waiting",
  name: "Waiting for a workload",
  layer: "operator",
  impact: "fault",
  describe: (s) => `the cluster-version operator waits for ${s.details.workload}`,
  meaning: "It applies nothing further until that workload is ready, and reports no error while it waits.",
  signatures: WORDINGS.map((words) => ({
    words,
    pattern: WORKLOAD,
    // Operators log the same words about their own workloads.
    when: ({ source }) =>
      source !== undefined && (source.pod?.startsWith("cluster-version") ?? /cluster-version|cvo/i.test(source.path)),
  })),
  distinctBy: ["workload"],
  refine(signal, cluster) {
    signal.object = { kind: "ClusterVersion", namespace: null, name: "version" };
    signal.node = null;
    return (
      (cluster.change !== null || cluster.versions.length === 0) &&
      signal.ongoing &&
      lengthOf(signal, cluster) >= 3 * MINUTE
    );
  },
  causes: [
    {
      cause: ["workload-failure", "pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the cluster-version operator's log names this workload",
      when: ({ object, ongoing }, { details }, cluster) =>
        ongoing && object !== null && cluster.workload(object).name === details.workload,
    },
  ],
  evidenceEnds: "that workload's failing pod is not in the archive. Collect its namespace with `oc adm inspect`.",
  advice: ["Find the workload that the log names, and see why its pod is not ready."],
};
