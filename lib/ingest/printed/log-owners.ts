import { groupBy } from "../../model/collections";
import { listAt, numberAt, textAt, valueAt } from "../../model/json";
import type { LogSource } from "../../model/logs";
import type { Resource } from "../../model/resources";

// People save `oc logs` under a pod's name or its workload's: `web.log`, `web.previous.log`, `web.sidecar.log`.

const WORKLOADS = ["Pod", "Deployment", "StatefulSet", "DaemonSet", "DeploymentConfig", "Job", "CronJob", "ReplicaSet"];

/** Gives loose logs, and those that a pasted command asked a workload for, their pod and container where only one fits. */
export function assignLogs(sources: readonly LogSource[], resources: readonly Resource[]): void {
  if (sources.length === 0) return;
  const workloads = resources.filter(({ kind }) => WORKLOADS.includes(kind));
  const byName = groupBy(workloads, ({ name }) => name);
  const owned = groupBy(workloads, ({ namespace, owners }) => `${namespace}/${owners[0]?.kind}/${owners[0]?.name}`);
  const podsOf = (one: Resource, depth = 0): Resource[] =>
    one.kind === "Pod"
      ? [one]
      : depth > 2
        ? []
        : (owned.get(`${one.namespace}/${one.kind}/${one.name}`) ?? []).flatMap((child) => podsOf(child, depth + 1));
  for (const source of sources) {
    const file = source.path.slice(source.path.lastIndexOf("/") + 1).replace(/(?:[-_.]logs?|\.txt|\.gz){1,3}$/, "");
    const stem = file.replace(/[-_.](?:previous|prev)$/, "");
    const run = source.run ?? (stem === file ? "current" : "previous");
    for (const [name, named] of source.pod ? [[source.pod, source.container] as const] : readingsOf(stem)) {
      const owner = oneOf(byName.get(name) ?? [], source);
      if (!owner) continue;
      const pods = podsOf(owner);
      const containers = containersOf(pods[0] ?? owner, "containers");
      const known = [...containers, ...containersOf(pods[0] ?? owner, "initContainers")];
      if (named !== null && !source.pod && !known.includes(named)) continue;
      const container = named ?? (containers.length === 1 ? (containers[0] ?? null) : null);
      const pod = pods.length === 1 ? pods[0] : onlyPodWith(run, pods);
      Object.assign(source, { kind: "container", namespace: owner.namespace, pod: pod?.name ?? null, container, run });
      if (owner.kind !== "Pod") source.workload = { kind: owner.kind, name: owner.name };
      break;
    }
  }
}

/** As a name alone, and then as a name and a container. */
function readingsOf(stem: string): (readonly [name: string, container: string | null])[] {
  const cuts = [...stem.matchAll(/[-_.]/g)].map(({ index }) => index).reverse();
  return [[stem, null], ...cuts.map((at) => [stem.slice(0, at), stem.slice(at + 1)] as const)];
}

function oneOf(namesakes: readonly Resource[], { namespace, path }: LogSource): Resource | undefined {
  const placed = namesakes.filter((one) =>
    namespace ? one.namespace === namespace : path.split("/").includes(one.namespace ?? ""),
  );
  const fitting = namespace || placed.length > 0 ? placed : namesakes;
  if (new Set(fitting.map((one) => one.namespace)).size > 1) return undefined;
  return fitting.toSorted((a, b) => WORKLOADS.indexOf(a.kind) - WORKLOADS.indexOf(b.kind))[0];
}

function containersOf({ kind, body }: Resource, list: string): string[] {
  const spec = kind === "Pod" ? body.spec : valueAt(body, "spec", "template", "spec");
  return listAt(spec, list).flatMap((container) => textAt(container, "name") ?? []);
}

/** The only one that has had such a run. The logs of several pods may have been saved one after another. */
function onlyPodWith(run: string, pods: readonly Resource[]): Resource | undefined {
  const hasRun = (status: unknown): boolean =>
    (numberAt(status, "restartCount") ?? 0) > 0 || (run === "current" && !valueAt(status, "state", "waiting"));
  const ran = pods.filter(({ body }) => listAt(body, "status", "containerStatuses").some(hasRun));
  return ran.length === 1 ? ran[0] : undefined;
}
