import { MINUTE } from "../../../../model/time";
import { run } from "../../commands";
import { unlessBrief } from "../../refinements";
import type { SignalRule } from "../../signal";
import { tense } from "../../wording";

export const ingressPathBroken: SignalRule = {
  id: "ingress-path-broken",
  name: "Ingress path broken",
  layer: "workload",
  impact: "fault",
  about: "cluster",
  describe: (s) => `routes under *.apps ${tense(s, "are", "were")} unreachable`,
  meaning:
    "Ingress, authentication and console all check a route, so they fail together when the routers, the wildcard DNS record or the load balancer do.",
  signatures: [
    { words: "canarychecksrepetitivefailures", in: ["status"] },
    { words: "oauthserverrouteendpointaccessiblecontroller", in: ["status"], pattern: /https:\/\/oauth-openshift\./ },
    { words: "routehealth", in: ["status"], pattern: /https:\/\/console-openshift-console\./ },
  ],
  refine: unlessBrief({ lasting: 10 * MINUTE }),
  causes: [
    {
      cause: ["pod-failure", "workload-failure"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "high",
      because: "the routers serve every route",
      when: (cause, effect) => cause.ongoing === effect.ongoing && cause.object?.namespace === "openshift-ingress",
    },
    {
      cause: ["name-lookup-failed"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the route's name does not resolve",
      when: (cause, effect) => cause.ongoing === effect.ongoing && /\.apps\./.test(cause.details.name ?? ""),
    },
  ],
  evidenceEnds:
    "the routers are not seen failing, so the fault probably lies outside the cluster. Collect the load balancer's configuration and the wildcard DNS record.",
  advice: [
    "Check that the wildcard DNS record points at the ingress load balancer, and that the balancer reaches the routers' nodes on ports 80 and 443.",
  ],
  commands: () => [run("List the routers")`oc get pods -n openshift-ingress -o wide`],
};
