// Why a workload lacks pods when none of them fails.
import { listAt, textAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { healthOf } from "../../health";
import { listed } from "../signals/wording";
import { controllerSilent, type Flaw, noNodeFits } from "./flaw";
import { type Inquiry, leadsTo, type Tracer } from "./inquiry";

export const traceIdleWorkload: Tracer = (signal, inquiry) => {
  const workload =
    signal.tags.has("workload-failure") && !signal.details.refused ? inquiry.graph.get(signal.object) : null;
  const flaw = workload && flawOf(workload, inquiry);
  return flaw ? leadsTo([inquiry.found({ ...flaw, passing: true })], "high", "it is that workload") : [];
};

function flawOf(workload: Resource, { graph }: Inquiry): Flaw | null {
  const gatesOf = ({ body }: Resource): string[] =>
    listAt(body, "spec", "schedulingGates").flatMap((gate) => textAt(gate, "name") ?? []);
  const gated = graph.owned(workload).find((part) => part.kind === "Pod" && gatesOf(part).length > 0);
  if (gated) {
    return {
      rule: noNodeFits,
      object: workload,
      clause: `the pods of ${workload.name} wait at the scheduling gate ${listed(gatesOf(gated), 3)}`,
      advice: "See why the controller that owns the gate does not lift it, or take the gate out of the template.",
      evidence: [evidenceAt(gated.origin, ["spec", "schedulingGates", 0, "name"])],
    };
  }
  const unseen = healthOf(workload).ailments.find(({ field }) => field.at(-1) === "observedGeneration");
  if (!unseen) return null;
  return {
    rule: controllerSilent,
    object: workload,
    clause: `the controller manager has not acted on the latest change to ${workload.kind} ${workload.name}`,
    advice: "Check that kube-controller-manager runs, and holds its lease.",
    evidence: [evidenceAt(workload.origin, unseen.field)],
    certainty: "medium",
  };
}
