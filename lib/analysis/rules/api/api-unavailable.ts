import { formatDuration } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { type ApiShutdown, apiShutdowns, nodeRef } from "../../facts";
import { throughBalancer } from "./api-refused";

export const apiUnavailable: SignalRule = {
  id: "api-unavailable",
  name: "Only API server restarted",
  layer: "service",
  impact: "notice",
  describe: (s) => `the only kube-apiserver then serving,${on(s)}, was restarting`,
  meaning:
    "A server leaves the API's service address as soon as it begins to shut down. With no other serving, connections to that address are refused until it is ready again.",
  pause: 0,
  read: async ({ snapshot }) => (await apiShutdowns(snapshot)).all.flatMap(outageOf),
  effects: [
    {
      effect: ["api-refused"],
      via: "cluster",
      timing: "run",
      confidence: "high",
      because: "the API refused it while no server was behind the address",
      when: (cause, effect, cluster) =>
        (effect.details.port === "443" || throughBalancer(effect, cluster)) && endedWithIt(cause, effect),
    },
    {
      effect: ["leader-election-lost", "kubelet-lost-api"],
      via: "cluster",
      timing: "run",
      confidence: "medium",
      because: "no API server was serving",
      when: endedWithIt,
    },
  ],
  advice: (_, cluster) => [
    cluster.nodes.filter(({ name }) => cluster.isControlPlane(name)).length === 1
      ? "With one control plane node, every restart of the API server is an outage, and nothing needs mending. Pods that failed then can be deleted."
      : "This happens when a new revision is rolled out before the other masters have their first. If each now runs a ready kube-apiserver, nothing needs mending. Pods that failed then can be deleted.",
  ],
  commands: () => [run("See each master's revision")`oc get kubeapiserver cluster -o jsonpath={.status.nodeStatuses}`],
};

function outageOf({ began, outageEnd }: ApiShutdown): Sighting[] {
  const { object, node, time: start } = began;
  if (!outageEnd || node === null) return [];
  const end = outageEnd.time;
  return [
    {
      object: object?.kind === "Pod" ? object : nodeRef(node),
      node,
      start,
      end,
      ongoing: false,
      gap: { start, end },
      message: `no server was ready for ${formatDuration(end - start)}, from ${began.reason ?? "its shutdown"} to ${outageEnd.reason}`,
      evidence: () => [began.evidence, outageEnd.evidence],
    },
  ];
}
