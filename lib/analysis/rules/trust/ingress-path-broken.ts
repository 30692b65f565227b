import { refKey, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { type Cluster, operatorRef } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";

const ROUTE =
  /https:\/\/(?:(?:oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)\.[\w.-]{1,253})/;
/** The router itself answers so for a route without a ready pod. */
const ROUTER_ANSWERED = /503 Service Unavailable/;
/** The canary fails then as a matter of course. */
const SAYS_WHY = /(?:LoadBalancerReady|DNSReady)=False/;
/** The ingress operator's own limit. */
const CANARY_FAILURES = 5;

export const ingressPathBroken: SignalRule = {
  id: "ingress-path-broken",
  name: "Ingress path broken",
  layer: "workload",
  impact: "fault",
  about: "cluster",
  traits: ["route-failure"],
  describe: (s) => `routes under *.apps ${tense(s, "are", "were")} unreachable`,
  meaning:
    "Ingress, authentication and console all check a route, so they fail together when the routers, the wildcard DNS record or the load balancer do.",
  signatures: [
    { words: "canarychecksrepetitivefailures", in: ["status", "log"], unless: SAYS_WHY, details: { canary: "true" } },
    { words: "error performing canary route check", in: ["log"], details: { canary: "true" } },
    ...["oauthserverrouteendpointaccessible", "oauthroutecheckendpointaccessible", "routehealth"].map((words) => ({
      words,
      in: ["status"] as const,
      pattern: ROUTE,
      unless: ROUTER_ANSWERED,
    })),
    { words: "routehealthdegraded: failed to get route: ", in: ["status"] },
  ],
  pause: 3 * MINUTE,
  refine(signal, cluster) {
    unlessBrief({ lasting: 10 * MINUTE })(signal, cluster);
    const { quotedBy, details, count } = signal;
    if (quotedBy.size === 0) return count >= CANARY_FAILURES;
    if (details.canary || quotedBy.size > 1) return true;
    // One route alone fails just as well when nothing is behind it.
    const own = quotedBy.has(refKey(operatorRef("console"))) ? "console" : "authentication";
    return !allDown(cluster, `openshift-${own}`, /^(?:console|oauth-openshift)-/);
  },
  causes: [
    {
      cause: ["pod-failure", "workload-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the routers serve every route, and none is ready",
      when: (cause, effect, cluster) =>
        cause.ongoing && effect.ongoing && isRouter(cause) && allDown(cluster, "openshift-ingress", /^router-default-/),
    },
    {
      cause: ["pod-failure", "workload-failure"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      lag: 3 * MINUTE,
      confidence: "medium",
      because: "the routers serve every route",
      when: (cause, effect) => accountsFor(cause, effect) && isRouter(cause),
    },
    {
      cause: ["name-lookup-failed"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the route's name does not resolve",
      when: (cause, effect) => cause.ongoing === effect.ongoing && isPlatformRoute(cause),
    },
    {
      cause: ["certificate-invalid"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the routers present that certificate",
      when: (cause, effect) => cause.ongoing === effect.ongoing && isPlatformRoute(cause),
    },
  ],
  effects: [
    {
      effect: ["pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "its last message is about such a route",
      when: (cause, effect) => cause.ongoing === effect.ongoing && isPlatformRoute(effect),
    },
    {
      effect: ["pod-unready", "probe-failing"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the console does not start until it reaches the OAuth route",
      when: (cause, { ongoing, object }) =>
        cause.ongoing === ongoing && object?.namespace === "openshift-console" && object.name.startsWith("console-"),
    },
  ],
  evidenceEnds:
    "the routers are not seen failing, so the fault probably lies outside the cluster. Collect the load balancer's configuration and the wildcard DNS record.",
  advice: [
    "Check that the wildcard DNS record points at the ingress load balancer, and that the balancer reaches the routers' nodes on ports 80 and 443.",
  ],
  commands: () => [
    run("List the routers")`oc get pods,services -n openshift-ingress -o wide`,
    run("See the canary's verdict")`oc describe ingresscontroller default -n openshift-ingress-operator`,
  ],
};

function isRouter({ object }: Signal): boolean {
  return object?.namespace === "openshift-ingress" && object.name.startsWith("router-default");
}

function isPlatformRoute({ message }: Signal): boolean {
  return ROUTE.test(message);
}

function allDown(cluster: Cluster, namespace: string, names: RegExp): boolean {
  const pods = cluster.pods.filter((pod) => pod.namespace === namespace && names.test(pod.name));
  return pods.length > 0 && pods.every((pod) => cluster.isTroubled(refOf(pod)));
}
