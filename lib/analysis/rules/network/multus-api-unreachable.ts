import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { cannot, on } from "../../diagnosis/signals/wording";

export const multusApiUnreachable: SignalRule = {
  id: "multus-api-unreachable",
  name: "Multus cannot reach the API",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `Multus${on(s)} ${cannot(s)} read pods from the API`,
  meaning:
    "Multus reads each pod from the API before it gives it a network, so trouble on the way to the API delays every new pod.",
  // The second wording is that of 4.14 and later.
  signatures: ["error getting pod", "error waiting for pod"].map((words) => ({
    words,
    pattern: /connection refused|i\/o timeout|Unauthorized|for pod: .{0,600}context deadline exceeded/,
    when: ({ text }) => /multus/i.test(text),
  })),
  refine: whileNamedPodsTroubled,
  causes: [
    {
      cause: ["api-shutdown-mishandled", "api-unavailable"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "the API was disrupted",
    },
  ],
  evidenceEnds: "nothing shows why the API did not answer. Collect the internal load balancer's log for that time.",
  advice: ({ message }) => [
    message.includes("Unauthorized")
      ? "The API refuses Multus's credentials: approve the node's pending certificate requests, then restart its multus pod."
      : "Check the internal API load balancer and its /readyz health checks.",
  ],
};
