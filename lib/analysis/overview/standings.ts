import { listAt, numberAt, textAt } from "../../model/json";
import type { AlertStanding, NodeStanding, OperatorStanding, PoolStanding, Standing } from "../../model/overview";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull } from "../../model/time";
import { activeAlerts } from "../facts";
import { clipMessage, standingOf } from "../health";

const HEALTH_ORDER: readonly Standing["health"][] = ["critical", "warning", "info", "unknown", "ok"];

export function worstFirst<Row extends Standing>(rows: readonly Row[], isOver = (_row: Row): boolean => false): Row[] {
  return rows.toSorted(
    (a, b) =>
      HEALTH_ORDER.indexOf(a.health) - HEALTH_ORDER.indexOf(b.health) ||
      Number(isOver(a)) - Number(isOver(b)) ||
      a.name.localeCompare(b.name, "en", { numeric: true }),
  );
}

export function operatorStandings(snapshot: Snapshot): OperatorStanding[] {
  return worstFirst(
    snapshot.ofKind("config.openshift.io", "ClusterOperator").map((operator) => {
      const own = listAt(operator.body, "status", "versions").find((entry) => textAt(entry, "name") === "operator");
      return { ...standingOf(operator, snapshot.collectedAt), version: textAt(own, "version") };
    }),
  );
}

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
        ? standingOf(node, snapshot.collectedAt)
        : { name, health: "unknown", state: "No Node object", since: null, message: "", evidence: null };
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

export function poolStandings(snapshot: Snapshot): PoolStanding[] {
  return worstFirst(
    snapshot.ofKind("machineconfiguration.openshift.io", "MachineConfigPool").map((pool) => {
      return {
        ...standingOf(pool, snapshot.collectedAt),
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
    activeAlerts(snapshot).map(
      ({ name, state, severity, activeAt, firingAt, namespace, labels, runbook, message, evidence }) => ({
        name,
        health: state === "firing" && (severity === "critical" || severity === "warning") ? severity : "info",
        state: severity && severity !== "none" ? `${state}, ${severity}` : state,
        since: formatTimeOrNull(firingAt ?? activeAt),
        message: clipMessage(message),
        namespace,
        labels,
        runbook,
        evidence,
      }),
    ),
  );
}
