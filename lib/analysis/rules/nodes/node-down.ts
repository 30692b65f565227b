import { groupBy } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import type { Resource } from "../../../model/resources";
import { MINUTE, parseTime } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import { lengthOf, whileNodeNotReady } from "../../diagnosis/signals/refinements";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { is, tense, who } from "../../diagnosis/signals/wording";
import { conditionOf, isNetworkPod } from "../../facts";
import { journal, unknown } from "../wanted";
import { daemonState } from "./machine-config-state";

/** A planned reboot of a bare-metal machine can take this long. */
const REBOOTING = 15 * MINUTE;

export const nodeDown: SignalRule = {
  id: "node-down",
  name: "Node down",
  layer: "node",
  impact: "outage",
  traits: ["node-failure", "reports-cause"],
  about: "node",
  describe: (s) => `${who(s)} ${s.details.silent ? `${tense(s, "has ", "")}stopped reporting` : `${is(s)} not ready`}`,
  meaning: "Its pods count as unavailable, so several operators may complain at once.",
  signatures: [
    {
      words: "not ready since",
      in: ["status"],
      pattern:
        /node "(?<node>[^"]{1,253})" not ready since (?<since>\S{10} \S{8} \S{5})(?<silent> UTC because NodeStatusUnknown)?/,
    },
  ],
  pause: 0,
  read: (cluster) => [...cluster.nodes.flatMap((node) => presentState(node, cluster)), ...pastStates(cluster)],
  refine(signal, cluster) {
    const since = parseTime(signal.details.since);
    if (since !== null && !signal.details.read) signal.start = since;
    if (signal.details.silent) signal.details.consequence = "A silent node stopped 40 to 50 s before the time shown.";
    whileNodeNotReady(signal, cluster);
    if (!signal.ongoing) signal.impact = lengthOf(signal, cluster) < REBOOTING ? "none" : "fault";
  },
  effects: [
    {
      effect: ["pod-unready", "pod-stuck-terminating", "pod-not-starting", "installer-cannot-start"],
      via: "same-node",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "high",
      // A kubelet that still reports is not ready because of its network pod, not the other way round.
      when: (cause, effect) =>
        cause.ongoing === effect.ongoing && (cause.details.silent !== undefined || !isNetworkPod(effect.object)),
    },
    {
      effect: ["operator-stuck"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "a pool cannot finish updating while one of its nodes is down",
      when: (cause, { object }) => cause.ongoing && object?.name === "machine-config",
    },
  ],
  sameCause: ({ ongoing, node }, cluster) => (ongoing && cluster.once(silencedTogether).get(node)) || null,
  evidenceEnds: (signal, cluster) =>
    (signal.details.silent
      ? unknown("nothing shows why the node went silent", "its console output", journal())
      : unknown("nothing shows more than the kubelet's own message", journal("kubelet"), journal("crio")))(
      signal,
      cluster,
    ),
  advice: ({ details, message }) => [
    details.silent || !message.includes("KubeletNotReady")
      ? "Check that the machine is powered on and reachable, then that its kubelet and container runtime run."
      : "The kubelet runs, and says why it is not ready: mend what its message names.",
  ],
  commands: (s) => [
    // A silent kubelet serves no logs.
    s.details.silent && s.ongoing
      ? run("See its machine's state")`oc get machines.machine.openshift.io -n openshift-machine-api -o wide`
      : nodeJournal(s, "kubelet"),
    run("Look for certificate requests that await approval")`oc get csr`,
  ],
};

/** Nodes that fall silent within a minute of one another share a rack, a host or a network. Each gives the first's name. */
function silencedTogether({ nodes }: Cluster): Map<string | null, string> {
  const silent = nodes
    .map((node) => ({ name: node.name, ready: conditionOf(node, "Ready") }))
    .flatMap(({ name, ready }) => (ready?.status === "Unknown" ? { name, since: ready.since ?? 0 } : []))
    .sort((a, b) => a.since - b.since);
  const groups = new Map<string | null, string>();
  for (const [at, { name, since }] of silent.entries()) {
    const before = silent[at - 1];
    groups.set(name, (before && since - before.since <= MINUTE && groups.get(before.name)) || name);
  }
  return groups;
}

function presentState(node: Resource, cluster: Cluster): Sighting[] {
  const ready = conditionOf(node, "Ready");
  if (!ready || ready.status === "True") return [];
  const updating = daemonState(node) === "Working";
  const joining = node.created !== null && cluster.age(node.created) < REBOOTING;
  const expected = joining || (updating && cluster.age(ready.since) < REBOOTING);
  const sighting = conditionSighting(node, ready);
  const details = { read: "true", ...(ready.status === "Unknown" ? { silent: "true" } : {}) };
  return [{ ...sighting, details, impact: expected ? "notice" : "outage" }];
}

function* pastStates(cluster: Cluster): Generator<Sighting> {
  const events = cluster.events("NodeNotReady", "NodeReady").filter(({ object }) => object?.kind === "Node");
  for (const [name, changes] of groupBy(events, ({ object }) => object?.name ?? "")) {
    const moments = changes.flatMap((event) => [event.first, event.last].map((time) => ({ event, time: time ?? 0 })));
    let down: (typeof moments)[number] | null = null;
    for (const moment of moments.sort((a, b) => a.time - b.time)) {
      if (moment.event.reason === "NodeNotReady") down ??= moment;
      else if (down) {
        const pair = [down.event, moment.event];
        const evidence = (): Evidence[] => pair.map(({ origin }) => evidenceAt(origin, []));
        yield {
          object: nodeRef(name),
          node: name,
          start: down.time,
          end: moment.time,
          ongoing: false,
          message: down.event.message,
          evidence,
        };
        down = null;
      }
    }
  }
}
