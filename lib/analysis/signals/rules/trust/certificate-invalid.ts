import { MINUTE } from "../../../../model/time";
import { run } from "../../commands";
import { persistent } from "../../refinements";
import type { Observation, SignalRule } from "../../signal";
import { on, tense, who } from "../../wording";

const fromKubelet = ({ speaker }: Observation): boolean => speaker?.kind === "Node";

export const certificateInvalid: SignalRule = {
  id: "certificate-invalid",
  name: "Certificate invalid",
  layer: "host",
  impact: "notice",
  describe: (s) =>
    s.details.kubelet
      ? `the kubelet${on(s)} ${tense(s, "has", "had")} no valid certificate`
      : `${who(s)} ${tense(s, "meets", "met")} a certificate that has expired or is not yet valid`,
  meaning:
    "A kubelet without valid certificates cannot report, and its pods' logs cannot be collected. Certificates lapse when a cluster is off during their rotation, or when a clock is wrong.",
  signatures: [
    { words: "certificate has expired or is not yet valid" },
    { words: '"system:anonymous', when: fromKubelet, details: { kubelet: "true" } },
    { words: "*v1.pod: unauthorized", when: fromKubelet, details: { kubelet: "true" } },
    { words: "remote error: tls: internal error", pattern: /:10250/ },
  ],
  refine: persistent({ count: 5, lasting: 5 * MINUTE }),
  causes: [
    {
      cause: ["clock-drift"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "a certificate's validity is judged by the local clock",
      when: (_, { message }) => message.includes("is before"),
    },
  ],
  effects: [
    {
      effect: ["node-down"],
      via: "same-object",
      timing: "onset",
      lead: 10 * MINUTE,
      confidence: "high",
      when: (cause, effect) => cause.ongoing === effect.ongoing && cause.impact !== "none",
    },
  ],
  sameCause: () => "",
  advice: [
    "Approve the nodes' pending certificate requests, and check the clocks. For another certificate, renew the one that the message names.",
  ],
  commands: () => [run("List certificate requests")`oc get csr`],
};
