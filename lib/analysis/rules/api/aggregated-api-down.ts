import { objectAt, textAt } from "../../../model/json";
import { MINUTE } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { persistent } from "../../diagnosis/signals/refinements";
import { conditionSighting, onControlPlane } from "../../diagnosis/signals/rule-parts";
import type { Details, Observation, Sighting, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { is } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";
import { hasLabels } from "../../graph/selectors";
import { logs, unknown } from "../wanted";

/** OpenShift's own extension servers, for archives that hold no APIService. */
const SERVERS = [
  { groups: /^(?:oauth|user)\.openshift\.io$/, space: "openshift-oauth-apiserver", pods: /^apiserver-/ },
  {
    groups: /^(?:apps|authorization|build|image|project|quota|route|security|template)\.openshift\.io$/,
    space: "openshift-apiserver",
    pods: /^apiserver-/,
  },
  { groups: /^metrics\.k8s\.io$/, space: "openshift-monitoring", pods: /^(?:prometheus-adapter|metrics-server)-/ },
  {
    groups: /^packages\.operators\.coreos\.com$/,
    space: "openshift-operator-lifecycle-manager",
    pods: /^packageserver-/,
  },
];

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
    { words: "apiservices.apiregistration.k8s.io/", pattern: /io\/v\w{1,12}\.(?<api>[\w.-]{1,253}): not available/ },
    { reason: "OpenShiftAPICheckFailed", pattern: /^"(?<api>[\w.-]{1,253})\.v\d\w{0,12}"|$/ },
    {
      words: "unable to retrieve the complete list of server apis",
      pattern: /server APIs(?:: (?<api>[\w.-]{1,253})\/)?/,
    },
  ].map((signature) => ({ ...signature, derive: (_: Observation, { api }: Details, c: Cluster) => serverOf(api, c) })),
  read: unavailableServices,
  distinctBy: ["server"],
  refine: persistent({ count: 5, lasting: 5 * MINUTE }),
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "while",
      lead: 2 * MINUTE,
      confidence: "high",
      because: "that pod serves this API, and no other that does is ready",
      when: (cause, effect, cluster) =>
        cause.ongoing && effect.ongoing && serves(cause, effect, cluster) && !anotherServes(effect, cluster),
    },
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "that pod serves this API",
      when: (cause, effect, cluster) => accountsFor(cause, effect) && serves(cause, effect, cluster),
    },
    {
      cause: ["ovs-stall", "ovn-pod-not-wired"],
      via: "cluster",
      timing: "onset",
      lead: MINUTE,
      confidence: "low",
      because: "the API reaches it over that master's pod network",
      when: (cause, effect, cluster) => accountsFor(cause, effect) && onControlPlane(cause, effect, cluster),
    },
  ],
  sameCause: ({ details }) => details.server ?? "",
  evidenceEnds: unknown(
    "nothing shows why the extension server does not answer",
    logs("the logs of the pods behind its service", ({ namespace }, { details }) => namespace === details.space),
  ),
  advice: [
    "Check the pods behind the APIService that is not Available, and the pod network between masters. Delete the APIService if its operator is gone.",
  ],
  commands: ({ details }) => [
    run("List the aggregated APIs")`oc get apiservices`,
    run("See its server's pods")`oc get pods,endpoints -n ${details.space} -o wide`,
  ],
};

function unavailableServices(cluster: Cluster): Sighting[] {
  return cluster.snapshot.ofKind("apiregistration.k8s.io", "APIService").flatMap((service) => {
    const available = conditionOf(service, "Available");
    if (available?.status !== "False") return [];
    const api = service.name.slice(service.name.indexOf(".") + 1);
    const details = { api, ...serverOf(api, cluster) };
    return [{ ...conditionSighting(service, available), object: null, quotes: [], details }];
  });
}

/** One server answers for many groups, and its outage is one signal. */
function serverOf(api: string | undefined, cluster: Cluster): Details {
  const stated = cluster.once(servicesByGroup).get(api);
  const space = stated?.space ?? SERVERS.find(({ groups }) => groups.test(api ?? ""))?.space;
  return { ...stated, ...(space ? { space } : {}), server: space ?? api ?? "" };
}

function servicesByGroup({ snapshot }: Cluster): Map<string | null | undefined, Details> {
  const services = snapshot.ofKind("apiregistration.k8s.io", "APIService").flatMap(({ body }) => {
    const [space, service] = ["namespace", "name"].map((field) => textAt(body, "spec", "service", field));
    return space && service ? [[textAt(body, "spec", "group"), { space, service }] as const] : [];
  });
  return new Map(services);
}

function serves({ object }: Pick<Signal, "object">, { details }: Signal, cluster: Cluster): boolean {
  if (!object || object.namespace !== details.space) return false;
  const known = SERVERS.find(({ groups }) => groups.test(details.api ?? ""));
  const [pod, service] = [object, { ...object, kind: "Service", name: details.service ?? "" }].map((ref) =>
    cluster.resource(ref),
  );
  return pod && service
    ? hasLabels(pod, objectAt(service.body, "spec", "selector"))
    : (known?.pods.test(object.name) ?? false);
}

function anotherServes(api: Signal, cluster: Cluster): boolean {
  return cluster.pods.some(
    (pod) => serves({ object: pod }, api, cluster) && conditionOf(pod, "Ready")?.status === "True",
  );
}
