import { MINUTE } from "../../../../model/time";
import { nodeJournal } from "../../commands";
import { persistent } from "../../refinements";
import type { SignalRule } from "../../signal";
import { cannot, on } from "../../wording";

export const kubeletLostApi: SignalRule = {
  id: "kubelet-lost-api",
  name: "Kubelet loses the API",
  layer: "service",
  impact: "notice",
  about: "node",
  describe: (s) => `the kubelet${on(s)} ${cannot(s)} renew its lease`,
  meaning: "A node whose lease goes unrenewed for about 40 s is marked as not reporting.",
  signatures: [
    "failed to update lease",
    "fallback to ensure lease",
    "failed to ensure lease exists",
    "http2: client connection lost",
  ].map((words) => ({
    words,
    when: ({ speaker }) => speaker?.kind === "Node",
  })),
  pause: 2 * MINUTE,
  refine: persistent({ count: 3 }),
  causes: [
    {
      cause: ["name-lookup-failed", "certificate-invalid"],
      via: "same-object",
      timing: "onset",
      lead: MINUTE,
      confidence: "high",
      when: ({ details }, { message }) =>
        /x509|Unauthorized|anonymous/.test(message) || message.includes(`lookup ${details.name}`),
    },
  ],
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "onset",
      lag: 2 * MINUTE,
      confidence: "high",
      when: (_, { details }) => details.silent !== undefined || !details.read,
    },
  ],
  evidenceEnds:
    "nothing shows why the kubelet could not reach the API. Collect the node's NetworkManager journal, and the internal load balancer's log.",
  advice: ["From the node, check the route to the internal API address."],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
