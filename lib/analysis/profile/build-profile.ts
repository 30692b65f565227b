import { distinct } from "../../model/collections";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull } from "../../model/time";
import type { LayoutKind } from "../../model/upload";
import { versionHistory } from "../facts";
import { isCollectorNamespace } from "../health";
import { alertsOf, clusterVersionHealth, nodesOf, operatorsOf, poolsOf } from "./cluster";
import { summariseEvents } from "./events";
import type { ClusterNames } from "./names";
import type { Collected, Profile } from "./profile";
import { settingsOf } from "./settings";
import { timingsOf } from "./timings";
import { type Workloads, workloadProfiles } from "./workloads";

/** Collectors that take every object of the lists that they take. Insights, and people, choose. */
const WHOLE_LIST_LAYOUTS: ReadonlySet<LayoutKind> = new Set([
  "must-gather",
  "installer-bundle",
  "ci-gather",
  "cluster-info-dump",
  "troubleshoot",
]);

export async function buildProfile(snapshot: Snapshot, names: ClusterNames, workloads: Workloads): Promise<Profile> {
  const { cluster, collectedAt } = snapshot.manifest;
  const history = versionHistory(snapshot);
  const install = history.find(({ kind }) => kind === "install");
  const { events, ...eventsCollected } = summariseEvents(snapshot);
  return {
    archive: {
      cluster,
      collectedAt,
      installStartedAt: formatTimeOrNull(install?.start),
      upgradeStartedAt: formatTimeOrNull(history.findLast(({ kind }) => kind === "upgrade")?.start),
    },
    installedAt: install?.state === "completed" ? install.end : null,
    names,
    collected: { ...objectsCollected(snapshot), ...logsCollected(snapshot), ...eventsCollected },
    settings: settingsOf(snapshot),
    clusterVersion: clusterVersionHealth(snapshot),
    operators: operatorsOf(snapshot),
    nodes: nodesOf(snapshot),
    pools: poolsOf(snapshot),
    workloads: workloadProfiles(snapshot, workloads),
    events,
    alerts: alertsOf(snapshot),
    timings: await timingsOf(snapshot),
  };
}

function objectsCollected(snapshot: Snapshot): Pick<Collected, "wholeLists" | "allNodes" | "podNamespaces" | "alerts"> {
  const { layouts, incomplete } = snapshot.manifest;
  const kinds = layouts.filter(({ historic }) => !historic).map(({ kind }) => kind);
  const wholeLists = !incomplete && kinds.some((kind) => WHOLE_LIST_LAYOUTS.has(kind));
  const pods = snapshot.ofKind("", "Pod");
  const nodes = new Set(snapshot.ofKind("", "Node").map(({ name }) => name));
  const listsNodes = wholeLists || (!incomplete && kinds.includes("insights"));
  const namespaces = wholeLists ? wholeNamespaces(snapshot) : [];
  return {
    wholeLists,
    allNodes: listsNodes && nodes.size > 0 && pods.every(({ node }) => node === null || nodes.has(node)),
    podNamespaces: namespaces.filter((namespace) => !isCollectorNamespace(namespace)),
    alerts: snapshot.dataFiles.some(({ kind, historic, value }) => kind === "alerts" && !historic && value !== null),
  };
}

/**
 * `oc adm inspect` writes a Namespace into its own folder only when it takes all that is in it, so such a namespace
 * truly has no other pods. Other collectors show what they took by the pods alone.
 */
function wholeNamespaces(snapshot: Snapshot): string[] {
  const inspected = snapshot
    .ofKind("", "Namespace")
    .filter(({ name, origin }) => origin.path.includes(`namespaces/${name}/`));
  const names = inspected.length
    ? inspected.map(({ name }) => name)
    : snapshot.ofKind("", "Pod").flatMap(({ namespace }) => namespace ?? []);
  const damaged = snapshot.manifest.problems
    .map(({ path }) => path)
    .filter((path) => /\bpods\b.{0,300}\.(?:yaml|json)$/.test(path));
  return distinct(names).filter(
    (name) =>
      !damaged.some(
        (path) => path.includes(`/${name}/`) || path.endsWith(`/${name}.json`) || path.endsWith("resources/pods.json"),
      ),
  );
}

function logsCollected(snapshot: Snapshot): Pick<Collected, "logNamespaces" | "containerLogs" | "journals"> {
  const whole = snapshot.sources.filter(({ excerpt, historic }) => !excerpt && !historic);
  const containers = whole.filter(({ kind }) => kind === "container" || kind === "static-pod");
  return {
    logNamespaces: distinct(containers.flatMap(({ namespace }) => namespace ?? [])),
    containerLogs: containers.length,
    journals: distinct(whole.filter(({ kind }) => kind === "journal").map(({ path }) => path)),
  };
}
