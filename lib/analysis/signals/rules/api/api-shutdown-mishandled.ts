import { MINUTE } from "../../../../model/time";
import { nodeJournal } from "../../commands";
import type { SignalRule } from "../../signal";
import { on } from "../../wording";

const BALANCER = { fault: "balancer" };

export const apiShutdownMishandled: SignalRule = {
  id: "api-shutdown-mishandled",
  name: "API shutdown mishandled",
  layer: "service",
  impact: "notice",
  about: "node",
  describe: (s) =>
    s.details.fault
      ? `a load balancer sent requests to the API server${on(s)} while it was not ready`
      : `the API server${on(s)} did not stop gracefully`,
  meaning:
    "Clients see refusals, time-outs or stray 403s when a balancer ignores /readyz, or when a server is killed before it has drained.",
  signatures: [
    { reason: "LateConnections", details: BALANCER },
    { reason: "NonReadyRequests", details: BALANCER },
    { reason: "NonGracefulTermination" },
    { reason: "GracefulTerminationTimeout" },
    { words: "did not terminate gracefully", pattern: /Previous pod/ },
  ],
  distinctBy: ["fault"],
  effects: [
    {
      effect: ["kubelet-lost-api"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "low",
      because: "kubelets reach the API through the balancer",
    },
  ],
  sameCause: ({ details }) => details.fault ?? "",
  advice: [
    "Make the API load balancers check /readyz, and drop a server within 30 s of its failing. For an unclean stop, read the node's kubelet and CRI-O journals.",
  ],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
