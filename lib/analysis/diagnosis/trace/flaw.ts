import type { Confidence, Evidence, ObjectRef } from "../../../model/contract";
import type { Micros } from "../../../model/time";
import type { Command, Rival, SignalRule } from "../signals/signal";

/** A broken edge of the graph: something that no program reports, and that is seen by comparing objects. */
export interface Flaw {
  rule: SignalRule;
  object: ObjectRef;
  /** What is wrong, with the name, port, key or limit. It can follow "because". */
  clause: string;
  advice: string;
  evidence: Evidence[];
  /** Equal for flaws that are one though they are worded differently. By default the object and the clause. */
  key?: string;
  /** High unless given. */
  certainty?: Confidence;
  node?: string | null;
  since?: Micros | null;
  /** Other objects whose change may have broken it. */
  concerns?: ObjectRef[];
  /** It may pass by itself, so a symptom that is young stays so. */
  passing?: boolean;
  rival?: Rival;
  command?: Command | null;
}

function flawRule(id: string, name: string, meaning: string): SignalRule {
  return {
    id,
    name,
    layer: "service",
    impact: "none",
    traits: ["flaw"],
    describe: ({ details }) => details.clause ?? "",
    meaning,
    sameCause: ({ details }) => details.clause ?? "",
    advice: ({ details }) => [details.advice ?? ""],
  };
}

export const missingObject = flawRule(
  "missing-object",
  "Missing object",
  "Whatever refers to it waits until it exists.",
);
export const serviceBroken = flawRule(
  "service-broken",
  "Service leads nowhere",
  "A Service passes traffic only to ready pods that its selector picks, on its target port.",
);
export const addressWrong = flawRule(
  "address-wrong",
  "Wrong address",
  "Nothing in the cluster answers at that address.",
);
export const scaledToZero = flawRule(
  "scaled-to-zero",
  "Scaled to zero",
  "It has no pod, so calls to its Service fail.",
);
export const trafficBlocked = flawRule(
  "traffic-blocked",
  "Traffic blocked",
  "Once a NetworkPolicy selects a pod, all traffic that no policy allows is dropped.",
);
export const probeWrong = flawRule(
  "probe-wrong",
  "Probe set wrongly",
  "The kubelet restarts a container that fails its liveness or startup probe, and sends no traffic to one that fails its readiness probe.",
);
export const noNodeFits = flawRule(
  "no-node-fits",
  "No node fits",
  "The pod waits until a node meets all that it asks for.",
);
export const noVolumeFits = flawRule(
  "no-volume-fits",
  "No volume fits",
  "A pod is not scheduled until its claims are bound.",
);
export const controllerSilent = flawRule(
  "controller-silent",
  "Controller silent",
  "A working controller records within seconds what it did, or why it could not.",
);
export const nodeAtFault = flawRule(
  "node-at-fault",
  "Failures share a node",
  "Unrelated programs that fail alike on one node, and nowhere else, point to that node.",
);

export const FLAW_RULES: readonly SignalRule[] = [
  missingObject,
  serviceBroken,
  addressWrong,
  scaledToZero,
  trafficBlocked,
  probeWrong,
  noNodeFits,
  noVolumeFits,
  controllerSilent,
  nodeAtFault,
];
