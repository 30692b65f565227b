import { MINUTE } from "../../../../model/time";
import { run } from "../../commands";
import { persistent } from "../../refinements";
import type { SignalRule } from "../../signal";
import { tense } from "../../wording";

export const webhookDown: SignalRule = {
  id: "webhook-down",
  name: "Webhook down",
  layer: "service",
  impact: "notice",
  about: "cluster",
  describe: (s) => `the admission webhook ${s.details.webhook} ${tense(s, "does", "did")} not answer`,
  meaning: "Every write that the webhook matches is refused while its pods are down.",
  signatures: [
    {
      words: "failed calling webhook",
      pattern: /webhook \\{0,3}"(?<webhook>[\w.-]{1,253})(?:.{1,80}https:\/\/[\w-]{1,63}\.(?<space>[\w-]{1,63})\.svc)?/,
      unless: /failing open/i,
    },
  ],
  distinctBy: ["webhook"],
  refine: persistent({ count: 3, lasting: 5 * MINUTE }),
  causes: [
    {
      cause: ["pod-failure", "workload-failure"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "the webhook's service is in that namespace",
      when: (cause, effect) => cause.ongoing === effect.ongoing && cause.object?.namespace === effect.details.space,
    },
  ],
  evidenceEnds: "the webhook's pods are not seen failing in this archive. Collect the namespace of its service.",
  advice: ["Bring the webhook's pods back, or remove its configuration if its operator is gone."],
  commands: ({ details }) => [
    run("List the webhooks")`oc get validatingwebhookconfigurations,mutatingwebhookconfigurations`,
    run("See its pods")`oc get pods,endpoints -n ${details.space}`,
  ],
};
