import { MINUTE } from "../../../../model/time";
import { nodeJournal, run } from "../../commands";
import { accountsFor } from "../../link-conditions";
import { persistent, whileNodeNotReady } from "../../refinements";
import type { Observation, SignalRule } from "../../signal";
import { on, tense } from "../../wording";

const fromKubelet = ({ speaker }: Observation): boolean => speaker?.kind === "Node";
const CLIENT = { when: fromKubelet, details: { purpose: "client" } };
const SERVING = { details: { purpose: "serving" } };

export const kubeletCertificateMissing: SignalRule = {
  id: "kubelet-certificate-missing",
  name: "Kubelet has no certificate",
  layer: "host",
  impact: "notice",
  about: "node",
  describe: (s) => `the kubelet${on(s)} ${tense(s, "has", "had")} no valid ${s.details.purpose} certificate`,
  meaning:
    "Without a client certificate a kubelet cannot report. Without a serving one its pods' logs cannot be read, so they may be missing from this archive. A few minutes of either are normal as a node joins.",
  signatures: [
    { words: '"system:anonymous', pattern: /User \\{0,3}"system:anonymous/, ...CLIENT },
    { words: "*v1.pod: unauthorized", ...CLIENT },
    { words: "*v1.node: unauthorized", ...CLIENT },
    { words: "existing bootstrap client certificate", pattern: /is expired/, ...CLIENT },
    { words: "no serving certificate available for the kubelet", ...SERVING },
    {
      words: "remote error: tls: internal error",
      pattern: /https:\/\/\[?(?<node>[\w.:-]{1,253}?)\]?:10250/,
      ...SERVING,
    },
  ],
  distinctBy: ["purpose"],
  refine(signal, cluster) {
    if (signal.details.purpose === "client") whileNodeNotReady(signal, cluster);
    persistent({ lasting: 5 * MINUTE })(signal, cluster);
  },
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "the API refuses its reports",
      when: (cause, effect) => cause.details.purpose === "client" && accountsFor(cause, effect),
    },
  ],
  sameCause: ({ details }) => details.purpose ?? "",
  advice: [
    "Approve the node's pending certificate requests: first the client one, then the serving one that follows it.",
  ],
  commands: (s) => [run("List certificate requests")`oc get csr`, nodeJournal(s, "kubelet")],
};
