import { MINUTE } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { throughBalancer } from "./api-refused";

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
  refine(signal) {
    // Each is the report of one shutdown, however recent.
    signal.ongoing = false;
  },
  causes: [
    {
      cause: ["runtime-stuck", "runtime-restarted", "node-rebooted"],
      via: "same-node",
      timing: "onset",
      lead: MINUTE,
      // An unclean stop is found out by the next server to start.
      lag: 5 * MINUTE,
      confidence: "medium",
      because: "the server was stopped from under it",
      when: (_, { details }) => !details.fault,
    },
  ],
  effects: [
    {
      effect: ["api-refused"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "the client came through the balancer",
      when: (cause, effect, cluster) =>
        cause.details.fault !== undefined && throughBalancer(effect, cluster) && endedWithIt(cause, effect),
    },
    {
      effect: ["kubelet-lost-api"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "low",
      because: "kubelets reach the API through the balancer",
      when: endedWithIt,
    },
  ],
  sameCause: ({ details }) => details.fault ?? "",
  advice: [
    "Make the API load balancers check /readyz, and drop a server within 30 s of its failing. For an unclean stop, read the node's kubelet and CRI-O journals.",
  ],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
