import { MINUTE } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { lengthOf, unlessBrief } from "../../diagnosis/signals/refinements";
import type { Details, Observation, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";

const CALLED = /calling (?:admission )?webhook \\{0,7}"(?<webhook>[\w.-]{1,253})/;
const SERVICE = /(?:https:\/\/|lookup |find service )(?<service>[\w-]{1,63})\.(?<space>[\w-]{1,63})(?:\.svc|: service)/;

export const webhookDown: SignalRule = {
  id: "webhook-down",
  name: "Webhook down",
  layer: "service",
  impact: "notice",
  about: "cluster",
  pivotal: true,
  describe: (s) => `calls to the admission webhook ${s.details.webhook} ${tense(s, "fail", "failed")}`,
  meaning: "Every write that the webhook matches is refused until it answers again.",
  signatures: [
    { words: "failed calling webhook", pattern: CALLED, derive, when: refusesWrites },
    { words: "failed calling admission webhook", pattern: CALLED, derive, when: refusesWrites },
    {
      words: "admissionwebhookconfiguration",
      in: ["status"],
      pattern: /Configuration(?:Degraded|Error): (?<webhook>[\w.-]{1,253}): /,
      derive,
    },
    // The conditions of the KubeAPIServer object, which its ClusterOperator does not repeat.
    ...["WebhookServiceNotFound", "WebhookServiceNotReady", "WebhookServiceConnectionError"].map((reason) => ({
      reason,
      pattern: /^(?<webhook>[\w.-]{1,253}): /,
      derive,
    })),
  ],
  distinctBy: ["webhook"],
  refine(signal, cluster) {
    if (signal.ongoing && (signal.start === null || lengthOf(signal, cluster) >= 5 * MINUTE)) signal.impact = "fault";
    else unlessBrief({ count: 3 })(signal, cluster);
  },
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "the webhook's service is in that namespace",
      when: (cause, effect, cluster) => accountsFor(cause, effect) && mayServe(cause, effect, cluster),
    },
  ],
  // One service often answers for several webhooks.
  sameCause: ({ details: { space, service, webhook = "" } }) => (service ? `${space}/${service}` : webhook),
  evidenceEnds: "the webhook's pods are not seen failing in this archive. Collect the namespace of its service.",
  advice: ["Bring the webhook's pods back, or remove its configuration if its operator is gone."],
  commands: ({ details }) => [
    run("List the webhooks")`oc get validatingwebhookconfigurations,mutatingwebhookconfigurations`,
    run("See its pods")`oc get pods,endpoints -n ${details.space}`,
  ],
};

function derive({ text }: Observation): Details {
  return { ...SERVICE.exec(text.slice(Math.max(0, text.search(/webhook/i))))?.groups };
}

/** The API server also logs the failures that it ignores, once with "failing open" and once bare. */
function refusesWrites({ text, speaker, channel }: Observation): boolean {
  const fromServer = channel === "log" && /^(?:kube-)?apiserver-(?!operator)/.test(speaker?.name ?? "");
  return fromServer ? text.includes("failing closed") : !text.includes("failing open");
}

/** Where the Service was collected, the graph tells which pods are behind it. */
function mayServe({ object }: Signal, { details }: Signal, cluster: Cluster): boolean {
  const service = { kind: "Service", namespace: details.space ?? null, name: details.service ?? "" };
  return object?.namespace === details.space && cluster.resource(service) === null;
}
