import { listAt, numberAt, textAt, valueAt } from "../../model/json";
import type { AlertStanding, NodeStanding, OperatorStanding, PoolStanding, Standing } from "../../model/overview";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull } from "../../model/time";
import { activeAlerts, type Condition, conditionEvidence, conditionsOf } from "../facts";

const HEALTH_ORDER: readonly Standing["health"][] = ["critical", "warning", "info", "unknown", "ok"];
const LONGEST_MESSAGE = 1000;

export function worstFirst<Row extends Standing>(rows: readonly Row[], isOver = (_row: Row): boolean => false): Row[] {
  return rows.toSorted(
    (a, b) =>
      HEALTH_ORDER.indexOf(a.health) - HEALTH_ORDER.indexOf(b.health) ||
      Number(isOver(a)) - Number(isOver(b)) ||
      a.name.localeCompare(b.name, "en", { numeric: true }),
  );
}

export function clipMessage(message: string): string {
  return message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message;
}

/** A condition's type and status, and what that means for its object. Worst first. */
type Reading = readonly [type: string, status: string, health: Standing["health"], state: string];

function standingOf(resource: Resource, readings: readonly Reading[]): Standing {
  const conditions = conditionsOf(resource);
  const found = readings.flatMap(
    ([type, status, health, state]): { condition: Condition; health: Standing["health"]; state: string }[] => {
      const condition = conditions.find((candidate) => candidate.type === type && candidate.status === status);
      return condition ? [{ condition, health, state }] : [];
    },
  );
  const [worst] = found;
  const { name } = resource;
  if (!worst) return { name, health: "unknown", state: "No status", since: null, message: "", evidence: null };
  const states = worst.health === "ok" ? [worst] : found.filter(({ health }) => health !== "ok");
  return {
    name,
    health: worst.health,
    state: [...new Set(states.map(({ state }) => state))].join(", "),
    since: formatTimeOrNull(worst.condition.since),
    message: clipMessage(worst.condition.message),
    evidence: conditionEvidence(resource, worst.condition),
  };
}

const OPERATOR_READINGS: readonly Reading[] = [
  ["Available", "False", "critical", "Unavailable"],
  ["Degraded", "True", "critical", "Degraded"],
  // The name of Degraded before 4.1.
  ["Failing", "True", "critical", "Degraded"],
  ["Progressing", "True", "info", "Progressing"],
  ["Available", "True", "ok", "Available"],
];

export function operatorStandings(snapshot: Snapshot): OperatorStanding[] {
  return worstFirst(
    snapshot.ofKind("config.openshift.io", "ClusterOperator").map((operator) => {
      const own = listAt(operator.body, "status", "versions").find((entry) => textAt(entry, "name") === "operator");
      return { ...standingOf(operator, OPERATOR_READINGS), version: textAt(own, "version") };
    }),
  );
}

const NODE_READINGS: readonly Reading[] = [
  ["Ready", "False", "critical", "NotReady"],
  ["Ready", "Unknown", "critical", "NotReady"],
  ...["NetworkUnavailable", "MemoryPressure", "DiskPressure", "PIDPressure"].map(
    (type): Reading => [type, "True", "warning", type],
  ),
  ["Ready", "True", "ok", "Ready"],
];
const ROLE_LABEL = "node-role.kubernetes.io/";

export function nodeStandings(snapshot: Snapshot): NodeStanding[] {
  const objects = new Map(snapshot.ofKind("", "Node").map((node) => [node.name, node]));
  const journals = new Set(
    snapshot.sources.filter(({ kind, historic }) => kind === "journal" && !historic).map(({ node }) => node),
  );
  return worstFirst(
    snapshot.nodeNames.map((name): NodeStanding => {
      const node = objects.get(name);
      const standing: Standing = node
        ? standingOf(node, NODE_READINGS)
        : { name, health: "unknown", state: "No Node object", since: null, message: "", evidence: null };
      if (valueAt(node?.body, "spec", "unschedulable") === true) {
        standing.state += ", Cordoned";
        if (standing.health === "ok") standing.health = "info";
      }
      return {
        ...standing,
        roles: Object.keys(node?.labels ?? {})
          .filter((label) => label.startsWith(ROLE_LABEL))
          .map((label) => label.slice(ROLE_LABEL.length))
          .sort(),
        kubeletVersion: textAt(node?.body, "status", "nodeInfo", "kubeletVersion"),
        collected: node !== undefined,
        hasJournal: journals.has(name),
      };
    }),
  );
}

const POOL_READINGS: readonly Reading[] = [
  // These two carry the message that Degraded merely sums up.
  ["NodeDegraded", "True", "critical", "Degraded"],
  ["RenderDegraded", "True", "critical", "Degraded"],
  ["Degraded", "True", "critical", "Degraded"],
  ["Updating", "True", "info", "Updating"],
  ["Updated", "False", "info", "Not updated"],
  ["Updated", "True", "ok", "Updated"],
];

export function poolStandings(snapshot: Snapshot): PoolStanding[] {
  return worstFirst(
    snapshot.ofKind("machineconfiguration.openshift.io", "MachineConfigPool").map((pool) => {
      const standing = standingOf(pool, POOL_READINGS);
      const state = standing.state.replace("Updating, Not updated", "Updating");
      return {
        ...standing,
        state: valueAt(pool.body, "spec", "paused") === true ? `${state}, Paused` : state,
        machines: numberAt(pool.body, "status", "machineCount"),
        updated: numberAt(pool.body, "status", "updatedMachineCount"),
        ready: numberAt(pool.body, "status", "readyMachineCount"),
      };
    }),
  );
}

export function alertStandings(snapshot: Snapshot): AlertStanding[] | null {
  const readable = snapshot.dataFiles.some(
    ({ kind, historic, value }) => kind === "alerts" && !historic && value !== null,
  );
  if (!readable) return null;
  return worstFirst(
    activeAlerts(snapshot).map(({ name, state, severity, activeAt, firingAt, namespace, message, evidence }) => ({
      name,
      health: state === "firing" && (severity === "critical" || severity === "warning") ? severity : "info",
      state: severity && severity !== "none" ? `${state}, ${severity}` : state,
      since: formatTimeOrNull(firingAt ?? activeAt),
      message: clipMessage(message),
      namespace,
      evidence,
    })),
  );
}
