import { logEvidence } from "../../../../model/evidence";
import type { LogRun } from "../../../../model/logs";
import { MINUTE } from "../../../../model/time";
import type { Cluster } from "../../cluster";
import { run } from "../../commands";
import type { Sighting, SignalRule } from "../../signal";

const CONTROL_PLANE =
  /^(?:(?:openshift-)?kube-(?:apiserver|controller-manager|scheduler)|(?:cluster-)?etcd|cluster-version-operator)/;
const POD_STATUS = /Pod Status:\s*(?:\S{1,63}\/)?(?<waitsFor>\S{1,63})\s+(?:DoesNotExist|Pending|RunningNotReady)/;
const FINISHED = "bootkube.service complete";
/** bootkube gives each attempt twenty minutes. */
const ATTEMPT = 20 * MINUTE;

export const bootstrapTimedOut: SignalRule = {
  id: "bootstrap-timed-out",
  name: "Bootstrap timed out",
  layer: "cluster",
  impact: "outage",
  describe: () => "the bootstrap timed out waiting for the control plane (bootkube)",
  meaning:
    "The bootstrap machine waits for operators on the masters to start the real control plane, and gives up after twenty minutes.",
  logFragments: ["pod status:", FINISHED],
  read,
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "bootkube waits for the pods that this one creates or is",
      when: ({ object, ongoing }) => ongoing && CONTROL_PLANE.test(object?.name ?? ""),
    },
    {
      cause: ["node-failure", "sandbox-failure", "certificate-invalid", "bootstrap-service-failed"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the control plane's operators run on the masters",
      when: ({ ongoing, impact, node }, _, cluster) =>
        ongoing && impact !== "none" && (node === null || cluster.isControlPlane(node)),
    },
  ],
  evidenceEnds:
    "nothing shows why the control plane's pods did not start. Collect the masters' kubelet and CRI-O journals and container logs; if the bundle has none, their console output, since they may never have booted.",
  advice: [
    "Check that the masters booted and joined, then find the control plane's operator pods and see why they do not run.",
  ],
  commands: () => [run("List the nodes")`oc get nodes`, run("List the pods")`oc get pods -A -o wide`],
};

async function read(cluster: Cluster): Promise<Sighting[]> {
  const waits: LogRun[] = [];
  const timeouts: LogRun[] = [];
  for await (const run of cluster.snapshot.logs.matches(["pod status:", FINISHED])) {
    const { message, source } = run.first;
    if (source.historic) continue;
    if (message.includes(FINISHED)) return [];
    if (/error while checking pod status/i.test(message)) timeouts.push(run);
    else if (POD_STATUS.test(message)) waits.push(run);
  }
  const [firstWait, lastWait] = [waits[0]?.first, waits.at(-1)?.first];
  const waitedOut = (lastWait?.time ?? 0) - (firstWait?.time ?? 0) >= ATTEMPT;
  const line = timeouts[0]?.first ?? (waitedOut ? lastWait : undefined);
  if (!line || cluster.versions[0]?.state === "completed") return [];
  const missing = new Set(waits.slice(-4).map(({ first }) => POD_STATUS.exec(first.message)?.groups?.waitsFor));
  return [
    {
      object: { kind: "SystemdUnit", namespace: null, name: "bootkube" },
      node: line.source.node,
      start: line.time,
      end: null,
      ongoing: true,
      failedAt: line.time,
      message: `${line.message.trim()}${missing.size > 0 ? ` (still waiting for ${[...missing].join(", ")})` : ""}`,
      evidence: () => [line, ...waits.slice(-3).map(({ first }) => first)].map((record) => logEvidence(record)),
    },
  ];
}
