import { textAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { lengthOf } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule, Signature } from "../../diagnosis/signals/signal";
import { tense, who } from "../../diagnosis/signals/wording";
import { containersOf, isGuard } from "../../facts";
import { ownLog, unknown } from "../wanted";

const PROBE = /(?<probe>Readiness|Liveness|Startup)/;
/** An API server fails its readiness check on purpose while it drains. */
const DRAINING = /\[-\]shutdown failed/;
const KILLED = ["crash-loop", "static-pod-crashing", "container-failed"];

export const PROBE_SIGNATURES: readonly Signature[] = [
  { reason: "Unhealthy" },
  { reason: "ProbeError" },
  { words: '"probe failed" probetype' },
  // The kubelet's wording up to Kubernetes 1.20.
  { words: 'ness probe for "' },
].map((signature) => ({ ...signature, pattern: PROBE, unless: DRAINING }));

export const probeFailing: SignalRule = {
  id: "probe-failing",
  name: "Probes failing",
  layer: "service",
  impact: "notice",
  about: "pod",
  traits: ["witness"],
  describe: (s) => `the ${s.details.probe?.toLowerCase()} probe of ${who(s)} ${tense(s, "fails", "failed")}`,
  meaning:
    "A pod that fails its readiness probe leaves its service; one that fails its liveness probe is killed. Many pods on one node point to the node.",
  signatures: [
    ...PROBE_SIGNATURES,
    { reason: "Killing", words: "failed liveness probe", details: { probe: "Liveness", killed: "true" } },
    { reason: "Killing", words: "failed startup probe", details: { probe: "Startup", killed: "true" } },
  ],
  distinctBy: ["probe"],
  refine(signal, cluster) {
    const pod = cluster.resource(signal.object);
    // Every pod fails some probes as it starts and as it stops.
    const leaving = pod
      ? textAt(pod.body, "metadata", "deletionTimestamp")
      : cluster.isTroubled(signal.object) === false;
    if (leaving || signal.count < 10 || lengthOf(signal, cluster) < 2 * MINUTE) signal.impact = "none";
    if (pod) settle(signal, pod, cluster);
    // A guard pod's probe fails by design whenever its static pod restarts.
    return signal.object?.kind === "Pod" && !isGuard(signal.object.name);
  },
  causes: [
    {
      cause: KILLED,
      via: "same-object",
      timing: "while",
      confidence: "high",
      because: "a container that is down answers no probe",
      when: (cause, probe) => (cause.ongoing || !probe.ongoing) && !wasKilled(cause) && !probe.details.killed,
    },
  ],
  effects: [
    {
      effect: KILLED,
      via: "same-object",
      timing: "while",
      confidence: "medium",
      because: "the kubelet kills a container that fails this probe",
      when: ({ details, ongoing }, effect) =>
        details.probe !== "Readiness" && (ongoing || !effect.ongoing) && wasKilled(effect),
    },
    {
      effect: KILLED,
      via: "same-object",
      timing: "while",
      confidence: "high",
      because: "the kubelet says that it killed the container for this",
      when: ({ details, ongoing }, effect) =>
        Boolean(details.killed) &&
        (ongoing || !effect.ongoing) &&
        (effect.error?.kind?.nature ?? "passing") === "passing",
    },
    {
      effect: ["probe-failing"],
      via: "same-object",
      timing: "while",
      confidence: "medium",
      because: "a container that hangs fails both probes",
      when: (cause, effect) => cause.details.probe === "Liveness" && cause.ongoing === effect.ongoing,
    },
  ],
  evidenceEnds: unknown("nothing shows why the probe fails", ownLog),
  advice: ["Read the probe's output in the event, and the container's log at that time."],
};

/** The pod's state says better than an event's age whether its probe still fails. */
function settle(signal: Signal, pod: Resource, cluster: Cluster): void {
  const containers = containersOf(pod);
  const killing = `failed ${signal.details.probe?.toLowerCase()} probe`;
  if (cluster.eventsAbout(pod).some(({ message }) => message.includes(killing))) signal.details.killed = "true";
  const unready = containers.some(({ ready, init }) => !ready && !init);
  const latestStart = Math.max(...containers.map(({ current }) => current?.start ?? 0));
  const restarts = Math.max(0, ...containers.map((container) => container.restarts));
  // A container that is killed again and again is ready in between.
  const failsAgain =
    restarts > 0 && ((signal.end ?? 0) > latestStart || (restarts > 1 && cluster.age(latestStart) < MINUTE));
  const kills = signal.details.probe !== "Readiness" && restarts > 0 && (unready || failsAgain);
  const flaps = signal.count >= 10 && lengthOf(signal, cluster) >= 5 * MINUTE;
  // Between its runs a container is not probed, and the events about its probe are among the first to be dropped.
  const looping =
    kills &&
    signal.details.killed !== undefined &&
    containers.some(({ waiting, previous }) => waiting && [0, 137, 143].includes(previous?.exitCode ?? 1));
  signal.ongoing =
    (signal.ongoing || signal.start === null || looping) &&
    (signal.details.probe === "Liveness" ? kills : unready || flaps);
  if (signal.ongoing && kills && signal.details.killed && textAt(pod.body, "metadata", "deletionTimestamp") === null) {
    signal.impact = "fault";
    signal.tags.add("pod-failure");
  }
}

/** Ended by SIGKILL or SIGTERM. */
function wasKilled({ details }: Signal): boolean {
  return details.exitCode === "137" || details.exitCode === "143";
}
