import { textAt } from "../../../model/json";
import { MINUTE } from "../../../model/time";
import { lengthOf } from "../../diagnosis/signals/refinements";
import { isGuard } from "../../diagnosis/signals/rule-parts";
import type { Signal, SignalRule, Signature } from "../../diagnosis/signals/signal";
import { tense, who } from "../../diagnosis/signals/wording";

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
      effect: ["pod-unready"],
      via: "same-object",
      timing: "while",
      confidence: "high",
      when: ({ ongoing, details }) => ongoing && details.probe !== "Liveness",
    },
    {
      effect: KILLED,
      via: "same-object",
      timing: "while",
      confidence: "medium",
      because: "the kubelet kills a container that fails this probe",
      when: ({ details, ongoing }, effect) =>
        details.probe !== "Readiness" && (ongoing || !effect.ongoing) && (Boolean(details.killed) || wasKilled(effect)),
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
  evidenceEnds: "nothing shows why the probe fails. Collect the container's log for that time.",
  advice: ["Read the probe's output in the event, and the container's log at that time."],
};

/** Ended by SIGKILL or SIGTERM. */
function wasKilled({ details }: Signal): boolean {
  return details.exitCode === "137" || details.exitCode === "143";
}
