import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import { messageLines, statusOf } from "../../diagnosis/signals/observations";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import type { Impact, Observation, Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { capitalised, who } from "../../diagnosis/signals/wording";
import { readError } from "../../errors";
import { conditionsOf } from "../../facts";
import { WORKLOAD_KINDS } from "../../graph/graph";
import { type Ailment, healthOf } from "../../health";
import { controllerLog, unknown } from "../wanted";

/** Rules of their own read these, and know when they are merely on their way. */
const READ_ELSEWHERE = new Set([
  ...WORKLOAD_KINDS,
  "ReplicaSet",
  "ReplicationController",
  "ClusterVersion",
  "ClusterOperator",
  "APIService",
  "Namespace",
  "CertificateSigningRequest",
]);

export const objectUnwell: SignalRule = {
  id: "object-unwell",
  name: "Object unwell",
  label: ({ details: { state = "" } }) => capitalised(state.replace(/^(?:phase|state) /, "")),
  layer: "workload",
  impact: "fault",
  traits: ["reports-cause"],
  fallback: true,
  describe: (s) => `${who(s)} ${s.details.predicate}`,
  meaning: "That is what its own status says.",
  read: (cluster) => cluster.snapshot.resources.flatMap((resource) => sight(resource, cluster) ?? []),
  refine(signal, cluster) {
    if (signal.details.passing) unlessBrief({ lasting: 10 * MINUTE })(signal, cluster);
  },
  sameCause: ({ object, error, details }) => `${object?.kind}/${object?.namespace}/${error?.key ?? details.state}`,
  evidenceEnds: unknown("the archive does not show what lies behind that message", controllerLog),
  advice: ["Mend what the message names. The log of the controller that manages it has the detail."],
};

function sight(resource: Resource, cluster: Cluster): Sighting | null {
  if (READ_ELSEWHERE.has(resource.kind)) return null;
  // The rules for pods and nodes cover all their states but a few.
  const ailments = healthOf(resource).ailments.filter(
    ({ level, passing, state }) =>
      level !== "info" &&
      !(resource.kind === "Pod" && (passing || state !== "Evicted")) &&
      !(resource.kind === "Node" && /^(?:Ready|\w+Pressure|Machine config)\b/.test(state)),
  );
  // A controller that merely waits says less than the part that has failed, however grave its verdict.
  const [worst] = ailments.sort((a, b) => Number(a.passing) - Number(b.passing));
  if (!worst || echoesOperator(resource, cluster)) return null;
  const telling = ailments.find(({ message }) => message) ?? worst;
  const object = refOf(resource);
  const start = worst.since ?? telling.since ?? (worst.passing || worst.ended ? resource.created : null);
  // A run that failed while the cluster came up is part of the install's noise.
  const isOver = Boolean(worst.ended) && resource.kind !== "Pod" && cluster.duringInstall(start);
  const quotes = ailments.flatMap(({ message, reason, field }) =>
    messageLines(message).map(
      (text): Observation => ({
        ...statusOf(object, resource.node, start, null),
        reason,
        text,
        evidence: (words) => evidenceAt(resource.origin, field, words),
      }),
    ),
  );
  return {
    object,
    node: resource.node,
    start,
    end: isOver ? start : null,
    ongoing: !isOver,
    impact: impactOf(resource, worst, telling, cluster),
    message: [telling.reason, excerpt(telling.message)].filter(Boolean).join(": "),
    details: { state: worst.state, predicate: predicateOf(worst), ...(worst.passing && { passing: "true" }) },
    evidence: () => [evidenceAt(resource.origin, telling.field)],
    quotes,
  };
}

function predicateOf({ state, reason }: Ailment): string {
  const because = reason && !state.includes(reason) ? ` (${reason})` : "";
  const [, type, status] = /^(\w+)=(True|False)$/.exec(state) ?? [];
  if (type && /^(?:Ready|Available|Degraded|Healthy|Admitted)$/i.test(type))
    return `is ${status === "False" ? "not " : ""}${type.toLowerCase()}${because}`;
  if (/^(?:(?:phase|state) )?Failed(?:=True)?$/.test(state)) return `has failed${because}`;
  return /^(?:phase |state |Terminating|Evicted)/.test(state)
    ? `is ${state.replace(/^\w+ /, "")}${because}`
    : `reports ${state}${because}`;
}

function impactOf(resource: Resource, { level, ended }: Ailment, telling: Ailment, cluster: Cluster): Impact {
  // A claim harms nobody until a pod waits for it, and many wait for a pod by design.
  if (resource.kind === "PersistentVolumeClaim" && textAt(resource.body, "status", "phase") === "Pending") {
    return cluster.eventsAbout(resource).at(-1)?.type === "Warning" ? "fault" : "none";
  }
  if (ended) return "notice";
  const excused =
    level === "warning" &&
    cluster.once(tendedNamespaces).has(resource.namespace) &&
    readError(telling.message).kind?.nature !== "answer";
  return excused ? "notice" : "fault";
}

function isWell(operator: Resource): boolean {
  return !conditionsOf(operator).some(
    ({ type, status }) => status === (type === "Available" ? "False" : type === "Degraded" ? "True" : null),
  );
}

/** An operator that sees a blemish on its own object, and still calls itself well, knows best. */
function tendedNamespaces(cluster: Cluster): Set<string | null> {
  return new Set(cluster.operators.filter(isWell).flatMap(({ name }) => cluster.namespacesOf(name)));
}

/** A ClusterOperator sums up the conditions of its operator's configuration object. */
function echoesOperator(resource: Resource, { operators }: Cluster): boolean {
  if (!resource.group.endsWith("operator.openshift.io")) return false;
  const said = operators
    .filter((operator) => !isWell(operator))
    .flatMap((operator) => conditionsOf(operator).map(({ message }) => message));
  return conditionsOf(resource).some(({ type, message }) =>
    said.some((text) => text.includes(`${type}: `) || (message.length > 30 && text.includes(message))),
  );
}
