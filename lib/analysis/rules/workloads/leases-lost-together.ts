import type { LogRun } from "../../../model/logs";
import { refKey } from "../../../model/resources";
import { MINUTE, SECOND } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromLogLine } from "../../diagnosis/signals/observations";
import type { Observation, Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { apiServerLogs, unknown } from "../wanted";

const LEAST = { workloads: 3, nodes: 2 };
/** OpenShift's controllers try for 107 s before they give up. */
const RENEW_DEADLINE = 107 * SECOND;

export const leasesLostTogether: SignalRule = {
  id: "leases-lost-together",
  name: "Many leases lost at once",
  layer: "service",
  impact: "notice",
  describe: ({ names }) => `the API stopped answering ${names.length} controllers at once`,
  meaning: "Unrelated controllers on different nodes share only the API, its load balancer and etcd.",
  // A controller that is told to stop says that it lost the election too, but not that it failed to renew.
  logFragments: ["failed to renew lease"],
  read,
  pause: 0,
  causes: [
    {
      cause: ["api-unavailable"],
      via: "cluster",
      timing: "run",
      confidence: "high",
      because: "no API server was serving",
    },
  ],
  effects: [{ effect: ["leader-election-lost"], via: "cause-names-effect", timing: "while", confidence: "medium" }],
  evidenceEnds: unknown("nothing shows why the API did not answer", apiServerLogs, "the internal load balancer's log"),
  advice: ["Look at the API servers and etcd, not at the controllers: each exited on purpose."],
  commands: () => [run("List the API servers")`oc get pods -n openshift-kube-apiserver -l apiserver=true -o wide`],
};

function read(cluster: Cluster, lines: readonly LogRun[]): Sighting[] {
  const losses = lines.flatMap(({ first }) => (first.time !== null && first.source.pod ? fromLogLine(first) : []));
  const bursts: Observation[][] = [];
  for (const loss of losses.sort((a, b) => (a.start ?? 0) - (b.start ?? 0))) {
    const open = bursts.at(-1);
    if (open && (loss.start ?? 0) - (open[0]?.start ?? 0) <= 2 * MINUTE) open.push(loss);
    else bursts.push([loss]);
  }
  return bursts.flatMap((burst) => sight(burst, cluster));
}

function sight(burst: readonly Observation[], cluster: Cluster): Sighting[] {
  const names = burst.flatMap(({ speaker }) => speaker ?? []);
  const workloads = new Set(names.map((pod) => refKey(cluster.workload(pod))));
  const nodes = new Set(burst.map(({ node }) => node));
  if (workloads.size < LEAST.workloads || nodes.size < LEAST.nodes) return [];
  const [start, end] = [burst[0]?.start ?? 0, burst.at(-1)?.start ?? 0];
  return [
    {
      object: null,
      node: null,
      start,
      end,
      ongoing: false,
      exposure: { start: start - RENEW_DEADLINE, end },
      names,
      message: excerpt(burst[0]?.text ?? ""),
      evidence: () => burst.slice(0, 5).map((loss) => loss.evidence()),
    },
  ];
}
