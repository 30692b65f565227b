import type { Resource } from "../../../model/resources";
import { MINUTE, type Micros } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { Sighting, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { clusterVersionOf, conditionOf, conditionsOf } from "../../facts";
import { healthOf, isUnwell } from "../../health";
import { REFUSAL } from "../shared-wordings";
import { logsOf, unknown } from "../wanted";

/** Operators and nodes change state every few minutes while an upgrade advances. */
const STANDSTILL = 45 * MINUTE;
/** The installer itself gives up about now. */
const INSTALL_LIMIT = 60 * MINUTE;

/** The cluster-version operator retries a failed pass within minutes. */
const NOTICED_WITHIN = 15 * MINUTE;

const blamesNobody = (_: Signal, { names, message }: Signal, cluster: Cluster): boolean =>
  !names.some((name) => cluster.resource(name)) && !/cluster operators? [a-z]/i.test(message);

export const upgradeBlocked: SignalRule = {
  id: "upgrade-blocked",
  name: "Cluster version blocked",
  label({ details: { change, recovering }, impact }) {
    if (recovering) return "Recovering";
    if (change === "install") return impact === "outage" ? "Install stuck" : "Install under way";
    return change ? "Upgrade stuck" : "ClusterVersion failing";
  },
  layer: "cluster",
  impact: "outage",
  traits: ["awaits-platform", "reports-cause"],
  describe({ details: { change, version, recovering }, impact }) {
    if (recovering)
      return "the cluster is recovering: the operators that ClusterVersion still blames have since become well";
    if (change === "install")
      return `the install of ${version} ${impact === "outage" ? "is stuck" : "is still under way"}`;
    return change ? `the upgrade to ${version} is stuck` : "ClusterVersion is failing";
  },
  meaning: "The cluster-version operator applies a release in order, and waits for as long as one part is not healthy.",
  read,
  causes: [
    {
      cause: ["operator-failure", "workload-failure", "pod-failure"],
      via: "effect-names-cause",
      timing: "while",
      confidence: "high",
      when: ({ ongoing }) => ongoing,
    },
    {
      cause: ["upgrade-waiting"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the cluster-version operator applies nothing further while it waits",
      lateBecause: "the upgrade is dated by its condition, which is older than the wait",
    },
    {
      // An operator whose own pod is down cannot report anything, and one that is rolling out may not yet have.
      cause: ["pod-failure", "workload-failure"],
      via: "named-operator-namespace",
      timing: "while",
      confidence: "medium",
      when: ({ ongoing, impact, lingers, tags }) =>
        ongoing && impact === "fault" && (!lingers || tags.has("installer-failed")),
    },
    {
      cause: ["operator-degraded", "pool-failure", "workload-unavailable", "pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "ClusterVersion names no culprit, but waits for every operator",
      when: (cause, effect, cluster) =>
        cause.ongoing &&
        cause.impact !== "none" &&
        blamesNobody(cause, effect, cluster) &&
        (!cause.object?.namespace ||
          (cause.object.namespace.startsWith("openshift-") && /-operator(?:-|$)/.test(cause.object.name))),
    },
  ],
  evidenceEnds: unknown(
    "no failing operator or workload in the archive accounts for it",
    logsOf("the cluster-version operator's log", /^cluster-version-operator/, "anywhere"),
  ),
  advice: ({ details }) => [
    details.recovering
      ? "Wait a few minutes for ClusterVersion to notice, and collect again if it does not."
      : "Read the cluster-version operator's log for the manifest that it is waiting on.",
  ],
  commands: () => [
    run("See the upgrade's state")`oc adm upgrade`,
    run("Read what it waits for")`oc logs -n openshift-cluster-version deployment/cluster-version-operator --tail=200`,
  ],
};

function read(cluster: Cluster): Sighting[] {
  const resource = clusterVersionOf(cluster.snapshot);
  if (!resource) return [];
  const { change } = cluster;
  const progressing = conditionOf(resource, "Progressing");
  const failing = conditionsOf(resource).find(({ type, status }) => type === "Failing" && status === "True");
  const conditions = [failing, change && progressing]
    .filter((condition) => !!condition)
    .filter(({ message }) => !REFUSAL.test(message));
  const [first, second] = conditions.map((condition) => conditionSighting(resource, condition, cluster));
  if (!first || (failing && REFUSAL.test(failing.message))) return [];
  const sighting: Sighting = {
    ...first,
    message: [first.message, second?.message].filter(Boolean).join("\n"),
    evidence: () => [...first.evidence(), ...(second?.evidence() ?? [])],
    names: [...(first.names ?? []), ...(second?.names ?? [])],
    details: change ? { change: change.kind, version: change.version ?? "a new version" } : {},
  };
  if (hasRecovered(sighting, cluster)) {
    return [{ ...sighting, impact: "notice", details: { ...sighting.details, recovering: "true" } }];
  }
  if (!change) return [{ ...sighting, impact: "fault" }];
  if (change.kind === "install")
    return [{ ...sighting, impact: cluster.age(change.start) > INSTALL_LIMIT ? "outage" : "notice" }];
  const stuck =
    failing || progressing?.message.startsWith("Unable to apply") || cluster.age(lastMovement(cluster)) > STANDSTILL;
  return [stuck ? sighting : { ...sighting, impact: "none", impactIfCaused: "outage" }];
}

/** Whether every operator that it blames has become well since. Its message is then only out of date. */
function hasRecovered({ names = [], start }: Sighting, cluster: Cluster): boolean {
  const blamed = names.flatMap((name) => cluster.resource(name) ?? []);
  const recovered = (operator: Resource): boolean =>
    operator.kind === "ClusterOperator" &&
    !isUnwell(healthOf(operator)) &&
    ["Available", "Degraded"].some((type) => {
      const since = conditionOf(operator, type)?.since ?? 0;
      return since > (start ?? Infinity) && cluster.age(since) < NOTICED_WITHIN;
    });
  return blamed.length > 0 && blamed.every(recovered);
}

function lastMovement({ change, operators, nodes }: Cluster): Micros | null {
  const times = [...operators, ...nodes].flatMap((resource) => conditionsOf(resource).map(({ since }) => since ?? 0));
  return times.reduce((latest, time) => Math.max(latest, time), change?.start ?? 0) || null;
}
