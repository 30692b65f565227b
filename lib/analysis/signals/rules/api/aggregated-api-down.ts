import { MINUTE } from "../../../../model/time";
import { run } from "../../commands";
import { persistent } from "../../refinements";
import { onControlPlane } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { is } from "../../wording";

export const aggregatedApiDown: SignalRule = {
  id: "aggregated-api-down",
  name: "Aggregated API down",
  layer: "service",
  impact: "notice",
  about: "cluster",
  describe: (s) =>
    `${s.details.api ? `the aggregated API ${s.details.api}` : "an aggregated API"} ${is(s)} unavailable`,
  meaning:
    "kube-apiserver cannot reach an extension server. Discovery then fails, and deleted namespaces stay Terminating.",
  signatures: [
    { words: "apiservices.apiregistration.k8s.io/", pattern: /k8s\.io\/(?<api>[\w.-]{1,253}): not available/ },
    { reason: "OpenShiftAPICheckFailed" },
    { words: "unable to retrieve the complete list of server apis" },
  ],
  refine: persistent({ count: 5, lasting: 5 * MINUTE }),
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "that pod serves an aggregated API",
      when: (cause, effect) =>
        cause.ongoing === effect.ongoing &&
        /^(?:apiserver|packageserver|prometheus-adapter|metrics-server)-/.test(cause.object?.name ?? ""),
    },
    {
      cause: ["ovs-stall"],
      via: "cluster",
      timing: "onset",
      confidence: "low",
      because: "the API reaches it over the pod network",
      when: onControlPlane,
    },
  ],
  evidenceEnds:
    "nothing shows why the extension server does not answer. Collect the logs of the pods behind its service.",
  advice: ["Find the APIService that is not Available, and check its pods and the pod network between masters."],
  commands: () => [run("List the aggregated APIs")`oc get apiservices`],
};
