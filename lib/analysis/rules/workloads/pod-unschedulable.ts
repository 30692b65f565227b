import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import { unlessBrief, whilePodTroubled } from "../../diagnosis/signals/refinements";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";
import { conditionOf, conditionsOf, containersOf } from "../../facts";
import { UNNAMED_TAINT } from "../shared-wordings";

const CORDONED = /were unschedulable|node\.kubernetes\.io\/unschedulable/;
/** A scheduler answers within a second or two. */
const UNHEARD = MINUTE / 4;

export const podUnschedulable: SignalRule = {
  id: "pod-unschedulable",
  name: "Pod cannot be scheduled",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure"],
  describe: (s) => `${who(s)} ${cannot(s)} be scheduled`,
  meaning: "The scheduler's message counts the nodes by why each was ruled out.",
  signatures: [{ reason: "FailedScheduling" }],
  read: (cluster) => cluster.pods.flatMap((pod) => sight(pod, cluster) ?? []),
  refine(signal, cluster) {
    if (cluster.resource(signal.object)?.node) signal.ongoing = false;
    whilePodTroubled(signal, cluster);
    // A rollout's new pod waits for an old one to go, and an update's for its node to come back.
    unlessBrief({ lasting: (CORDONED.test(signal.message) ? 30 : 5) * MINUTE })(signal, cluster);
  },
  causes: [
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      lead: 10 * MINUTE,
      confidence: "medium",
      because: "the scheduler rules out a node that is down",
      // While both hold, the nodes themselves are checked.
      when: (cause, effect) =>
        !cause.ongoing &&
        !effect.ongoing &&
        (/not-ready|unreachable|were not ready/.test(effect.message) || effect.message.includes(UNNAMED_TAINT)),
    },
  ],
  sameCause: ({ message }) => /available: (.{1,500}?)(?:\. |\.?$)/.exec(message)?.[1] ?? null,
  evidenceEnds: "the archive holds no more than the scheduler's message. Collect the nodes, and the pod's claims.",
  advice: ["Compare the pod's requests, selectors and tolerations with the reasons in the scheduler's message."],
};

function sight(pod: Resource, cluster: Cluster): Sighting | null {
  const scheduled = conditionOf(pod, "PodScheduled");
  if (pod.node !== null || scheduled?.reason === "SchedulingGated" || textAt(pod.body, "status", "phase") !== "Pending")
    return null;
  // Pasted text may lack the node, but only a kubelet reports on a container.
  if (containersOf(pod).some(({ waiting }) => waiting)) return null;
  const event = cluster.eventsAbout(pod).findLast(({ reason }) => reason === "FailedScheduling");
  const stated = scheduled?.status === "False" ? conditionSighting(pod, scheduled) : null;
  const state = {
    object: refOf(pod),
    node: null,
    start: scheduled?.since ?? event?.first ?? pod.created,
    end: null,
    ongoing: true,
  };
  if (stated && (scheduled?.message || !event)) return { ...stated, ...state };
  if (event) return { ...state, message: excerpt(event.message), evidence: () => [evidenceAt(event.origin, [])] };
  if (conditionsOf(pod).length > 0 || (pod.created !== null && cluster.age(pod.created) < UNHEARD)) return null;
  // A row of a table shows neither conditions nor events, so their absence says nothing.
  return {
    ...state,
    message: "",
    details: pod.partial === "listed" ? {} : { unheard: "true" },
    evidence: () => [evidenceAt(pod.origin, ["status", "phase"])],
  };
}
