import { numberAt, valueAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { tense, who } from "../../diagnosis/signals/wording";
import { selects } from "../../graph/selectors";

export const evictionRefused: SignalRule = {
  id: "eviction-refused",
  name: "Budget forbids eviction",
  layer: "service",
  impact: "fault",
  about: "pod",
  describe: (s) =>
    `${s.details.budget ? `the disruption budget ${s.details.budget}` : "a disruption budget"} ${tense(s, "forbids", "forbade")} evicting ${who(s)} in ${s.object?.namespace}`,
  meaning:
    "A budget allows no eviction while another replica is down, or if it leaves no room at all. A few minutes of this are part of every drain.",
  signatures: [{ words: "error when evicting pod", pattern: /disruption budget/ }],
  refine(signal, cluster) {
    unlessBrief({ lasting: 10 * MINUTE })(signal, cluster);
    const budget = budgetOf(signal, cluster);
    if (!budget) return;
    const { evidence } = signal;
    signal.details.budget = budget.name;
    signal.evidence = () => [...evidence(), evidenceAt(budget.origin, ["status", "disruptionsAllowed"])];
  },
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the budget counts that replica as already disrupted",
      when: (cause, effect, cluster) => cause.ongoing === effect.ongoing && areReplicas(cause, effect, cluster),
    },
  ],
  effects: [
    { effect: ["drain-blocked"], via: "effect-names-cause", timing: "while", confidence: "high", when: bothOrNeither },
    { effect: ["drain-blocked"], via: "same-node", timing: "while", confidence: "high", when: bothOrNeither },
    {
      effect: ["drain-blocked"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "no other eviction is known to fail, though the archive does not say where this pod runs",
      when: (cause, effect) => cause.node === null && effect.names.length === 0 && bothOrNeither(cause, effect),
    },
  ],
  advice: ["Bring the workload's other replicas back or add one, or relax its budget until the node is drained."],
  commands: ({ object }) => [
    run("See the budgets and their pods")`oc get poddisruptionbudgets,pods -n ${object?.namespace} -o wide`,
  ],
};

function bothOrNeither(cause: Signal, effect: Signal): boolean {
  return cause.ongoing === effect.ongoing;
}

function areReplicas(a: Signal, b: Signal, cluster: Cluster): boolean {
  const [one, other] = [a, b].map(({ object, node }) => object && cluster.workload(object, node));
  return one?.name === other?.name && one?.namespace === other?.namespace;
}

/** A customer's pod is rarely collected, but its budget is; so without the pod, the only exhausted one is taken. */
function budgetOf({ object, ongoing }: Signal, cluster: Cluster): Resource | null {
  const pod = cluster.resource(object);
  const [budget, another] = cluster.snapshot
    .ofKind("policy", "PodDisruptionBudget")
    .filter(
      ({ namespace, body }) => namespace === object?.namespace && numberAt(body, "status", "disruptionsAllowed") === 0,
    )
    .filter(({ body }) => !pod || selects(valueAt(body, "spec", "selector"), pod));
  return ongoing && budget && !another ? budget : null;
}
