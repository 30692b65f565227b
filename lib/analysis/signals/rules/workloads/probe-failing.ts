import { unlessBrief } from "../../refinements";
import { isGuard } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { tense, who } from "../../wording";

const PROBE = /(?<probe>Readiness|Liveness|Startup)/;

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
    { reason: "Unhealthy", pattern: PROBE },
    { reason: "ProbeError", pattern: PROBE },
    { words: '"probe failed" probetype', pattern: PROBE },
  ],
  distinctBy: ["probe"],
  refine(signal, cluster) {
    unlessBrief({ count: 10 })(signal, cluster);
    // A guard pod's probe fails by design whenever its static pod restarts.
    return !isGuard(signal.object?.name);
  },
  effects: [
    {
      effect: ["pod-unready"],
      via: "same-object",
      timing: "while",
      confidence: "high",
      when: ({ ongoing }) => ongoing,
    },
    {
      effect: ["crash-loop", "static-pod-crashing", "container-failed"],
      via: "same-object",
      timing: "while",
      confidence: "medium",
      because: "the kubelet kills a container that fails this probe",
      when: (cause, { details }) => cause.details.probe !== "Readiness" && /^(?:137|143)$/.test(details.exitCode ?? ""),
    },
  ],
  evidenceEnds: "nothing shows why the probe fails. Collect the container's log for that time.",
  advice: ["Read the probe's output in the event, and the container's log at that time."],
};
