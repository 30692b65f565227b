import { SECOND } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { lengthOf, persistent } from "../../diagnosis/signals/refinements";
import type { LinkRule, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, on } from "../../diagnosis/signals/wording";
import { journal, unknown } from "../wanted";

/** The kubelet retries at least this often, so failures further apart had a renewal between them. */
const RETRY = 33 * SECOND;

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
  pause: RETRY,
  refine(signal, cluster) {
    persistent({ count: 2 })(signal, cluster);
    if (signal.count === 2 && lengthOf(signal, cluster) > RETRY) signal.impact = "none";
  },
  causes: [
    ownError(["name-lookup-failed"], ({ details }, { message }) => message.includes(`lookup ${details.name}`)),
    ownError(["certificate-invalid"], (_, { message }) => message.includes("x509")),
    ownError(["kubelet-certificate-missing"], (_, { message }) => /Unauthorized|anonymous/.test(message)),
    ownError(["api-refused"], ({ details }, { message }) =>
      message.includes(`${details.host}:${details.port}: connect`),
    ),
  ],
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "onset",
      confidence: "high",
      when: (cause, { details }) => cause.impact !== "none" && (details.silent !== undefined || !details.read),
    },
  ],
  evidenceEnds: unknown(
    "nothing shows why the kubelet could not reach the API",
    journal("NetworkManager"),
    "the internal load balancer's log",
  ),
  advice: ["From the node, check the route to the internal API address."],
  commands: (s) => [nodeJournal(s, "kubelet")],
};

function ownError(cause: string[], when: LinkRule["when"]): Omit<LinkRule, "effect"> {
  return {
    cause,
    via: "same-object",
    timing: "while",
    confidence: "high",
    because: "that is the kubelet's error",
    when,
  };
}
