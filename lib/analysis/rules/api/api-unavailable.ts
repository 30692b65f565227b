import { groupBy } from "../../../model/collections";
import type { ClusterEvent } from "../../../model/resources";
import { formatDuration, type Micros } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { throughBalancer } from "./api-refused";

const SHUTDOWN_REASONS = ["ShutdownInitiated", "TerminationStart"];

interface Change {
  host: string;
  time: Micros;
  serving: boolean;
  event: ClusterEvent;
}

export const apiUnavailable: SignalRule = {
  id: "api-unavailable",
  name: "Only API server restarted",
  layer: "service",
  impact: "notice",
  describe: (s) => `the only kube-apiserver then serving,${on(s)}, was restarting`,
  meaning:
    "A server leaves the API's service address as soon as it begins to shut down. With no other serving, connections to that address are refused until it is ready again. This happens when a new revision is rolled out before the other masters have their first.",
  pause: 0,
  read: outages,
  effects: [
    {
      effect: ["api-refused"],
      via: "cluster",
      timing: "run",
      confidence: "high",
      because: "the API refused it while no server was behind the address",
      when: (cause, effect, cluster) =>
        (effect.details.port === "443" || throughBalancer(effect, cluster)) && endedWithIt(cause, effect),
    },
    {
      effect: ["leader-election-lost", "kubelet-lost-api"],
      via: "cluster",
      timing: "run",
      confidence: "medium",
      because: "no API server was serving",
      when: endedWithIt,
    },
  ],
  advice: [
    "If every master now runs a ready kube-apiserver, nothing needs mending: later restarts leave the others serving. Pods that failed then can be deleted.",
  ],
  commands: () => [run("See each master's revision")`oc get kubeapiserver cluster -o jsonpath={.status.nodeStatuses}`],
};

/** Stretches from the shutdown of the last serving server to the next readiness of any. */
function* outages(cluster: Cluster): Generator<Sighting> {
  const changes = changesOf(cluster);
  const byHost = groupBy(changes, ({ host }) => host);
  // A master whose events have expired was serving all along, as was one whose first event is a shutdown.
  const masters = cluster.nodes.map(({ name }) => name).filter((name) => cluster.isControlPlane(name));
  const serving = new Set([...masters, ...byHost.keys()].filter((host) => byHost.get(host)?.[0]?.serving !== true));
  let down: Change | null = null;
  for (const change of changes) {
    if (!change.serving) {
      if (serving.delete(change.host) && serving.size === 0) down = change;
      continue;
    }
    serving.add(change.host);
    if (down) yield sight(down, change);
    down = null;
  }
}

function changesOf(cluster: Cluster): Change[] {
  return cluster
    .events("KubeAPIReadyz", ...SHUTDOWN_REASONS)
    .flatMap((event) => {
      // The bootstrap machine's server has no pod, and reports on the namespace.
      const ours = event.namespace === "openshift-kube-apiserver" || event.object?.name === "openshift-kube-apiserver";
      const host = ours ? cluster.nodeName(event.node ?? cluster.resource(event.object)?.node) : null;
      const times = [...new Set([event.first, event.last])].filter((time) => time !== null);
      return host ? times.map((time) => ({ host, time, serving: event.reason === "KubeAPIReadyz", event })) : [];
    })
    .sort((a, b) => a.time - b.time);
}

function sight(down: Change, up: Change): Sighting {
  const { object } = down.event;
  return {
    object: object?.kind === "Pod" ? object : nodeRef(down.host),
    node: down.host,
    start: down.time,
    end: up.time,
    ongoing: false,
    gap: { start: down.time, end: up.time },
    message: `no server was ready for ${formatDuration(up.time - down.time)}, from ${down.event.reason} to ${up.event.reason}`,
    evidence: () => [down, up].map(({ event }) => evidenceAt(event.origin, [])),
  };
}
