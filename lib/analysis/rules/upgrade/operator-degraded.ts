import { groupBy } from "../../../model/collections";
import type { Resource } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { type Cluster, operatorRef } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { excerpt } from "../../diagnosis/signals/matcher";
import { objectsIn } from "../../diagnosis/signals/names";
import { messageLines, statusOf } from "../../diagnosis/signals/observations";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { is, who } from "../../diagnosis/signals/wording";
import { readError } from "../../errors";
import { conditionsOf, operatorTransitions } from "../../facts";

const BLIP = 5 * MINUTE;

const isBad = ({ type, status }: { type: string; status: string }): boolean =>
  type === "Available" ? status === "False" : (type === "Degraded" || type === "Failing") && status === "True";

export const operatorDegraded: SignalRule = {
  id: "operator-degraded",
  name: "Operator unhealthy",
  label: ({ details }) => `Operator ${details.state}`,
  layer: "operator",
  impact: "fault",
  traits: ["operator-failure", "reports-cause"],
  describe: (s) => `${who(s)} ${is(s)} ${s.details.state}`,
  meaning:
    "An operator's condition is a symptom: it reports on the pods and nodes that it manages, some minutes after they fail.",
  pause: 0,
  read: (cluster) => [
    ...cluster.operators.flatMap((operator) => presentState(operator, cluster)),
    ...pastStates(cluster),
  ],
  replaces: ["operator-stuck"],
  sameCause: (s, cluster) => (s.ongoing && cluster.change?.kind === "install" ? "install" : null),
  evidenceEnds:
    "no failing pod, workload or node in the archive accounts for the operator's message. Collect its namespaces with `oc adm inspect`, and read its own log from just before the transition.",
  advice: ["Start from the operator's message, then read its own log from just before the transition."],
  commands: ({ object }) => [run("Collect everything that it manages")`oc adm inspect clusteroperator/${object?.name}`],
};

function presentState(operator: Resource, cluster: Cluster): Sighting[] {
  const conditions = conditionsOf(operator)
    .filter(isBad)
    .sort((a, b) => (a.since ?? 0) - (b.since ?? 0));
  const parts = conditions.map((condition) => conditionSighting(operator, condition, cluster));
  if (!parts[0]) return [];
  const down = conditions.some(({ type }) => type === "Available");
  // Operators go down for a moment as an upgrade replaces their pods, or those that they call.
  const blip =
    cluster.change?.kind === "upgrade" &&
    conditions.every(
      ({ type, since, message }) =>
        (type === "Available" || readError(message).kind?.nature === "passing") &&
        since !== null &&
        cluster.age(since) < BLIP,
    );
  const state = conditions.map(({ type }) => (type === "Available" ? "unavailable" : "degraded"));
  return [
    {
      ...parts[0],
      // Operators come up one by one during an install: ClusterVersion says when that has taken too long.
      impact: blip ? "notice" : down && cluster.change?.kind !== "install" ? "outage" : "fault",
      message: [...new Set(parts.map(({ message }) => message))].join("\n"),
      details: { state: [...new Set(state)].join(" and "), reason: conditions.map(({ reason }) => reason).join(" ") },
      evidence: () => parts.flatMap((part) => part.evidence()),
      quotes: parts.flatMap(({ quotes }) => quotes ?? []),
      names: parts.flatMap(({ names }) => names ?? []),
    },
  ];
}

function* pastStates(cluster: Cluster): Generator<Sighting> {
  const series = groupBy(operatorTransitions(cluster.snapshot), ({ operator, type }) => `${operator}/${type}`);
  for (const transitions of series.values()) {
    for (const [position, transition] of transitions.entries()) {
      const recovery = transitions[position + 1];
      if (!recovery || !isBad(transition) || isBad(recovery)) continue;
      const { operator, type, time: start, message, evidence } = transition;
      const object = operatorRef(operator);
      const status = statusOf(object, null, start, recovery.time);
      yield {
        object,
        node: null,
        start,
        end: recovery.time,
        ongoing: false,
        impact: recovery.time - start >= 10 * MINUTE ? "fault" : "notice",
        message: excerpt(message),
        details: { state: type === "Available" ? "unavailable" : "degraded" },
        evidence: () => [evidence, recovery.evidence],
        quotes: messageLines(message).map((text) => ({ ...status, text, evidence: () => evidence })),
        names: objectsIn(excerpt(message), object, cluster),
      };
    }
  }
}
