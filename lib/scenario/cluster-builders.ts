import { type Json, type JsonObject, listAt, textAt } from "../model/json";
import type { At } from "./clock";
import { LogBuilder } from "./log-builder";
import { type Detail, ObjectBuilder, type Stage, uidOf } from "./object-builder";
import type { PodBuilder } from "./pod-builder";

const CONFIG_API = "config.openshift.io/v1";

export class NodeBuilder extends ObjectBuilder {
  readonly journals = new Map<string, LogBuilder>();

  constructor(
    stage: Stage,
    name: string,
    readonly role: "master" | "worker",
    readonly address: string,
  ) {
    super(stage, "v1", { kind: "Node", namespace: null, name });
    this.labels({ [`node-role.kubernetes.io/${role}`]: "", "kubernetes.io/hostname": name });
    const addresses = [
      { type: "InternalIP", address },
      { type: "Hostname", address: name },
    ];
    const nodeInfo = { kubeletVersion: "v1.25.4", osImage: "Red Hat Enterprise Linux CoreOS 412.86" };
    this.set({ spec: {}, status: { addresses, nodeInfo } });
    this.condition("Ready", true, 0, { reason: "KubeletReady", message: "kubelet is posting ready status" });
  }

  /** The journal of a unit such as "kubelet" or "crio". */
  journal(unit: string): LogBuilder {
    const journal = this.journals.get(unit) ?? new LogBuilder(this.stage.clock);
    this.journals.set(unit, journal);
    return journal;
  }

  kubelet(kubeletVersion: string): this {
    return this.set({ status: { nodeInfo: { kubeletVersion } } });
  }

  notReady(since: At, message: string): this {
    return this.condition("Ready", false, since, { reason: "KubeletNotReady", message });
  }

  silent(since: At): this {
    const detail = { reason: "NodeStatusUnknown", message: "Kubelet stopped posting node status." };
    return this.condition("Ready", "Unknown", since, detail);
  }

  cordoned(at: At): this {
    this.event(at, "NodeNotSchedulable", `Node ${this.name} status is now: NodeNotSchedulable`);
    return this.set({ spec: { unschedulable: true } });
  }

  /** With `plannedAt`, the machine-config daemon announced it then. */
  rebooted(at: At, plannedAt?: At): this {
    if (plannedAt !== undefined) {
      const message = `Node will reboot into config rendered-${this.role}-2`;
      this.event(plannedAt, "Reboot", message, { reporter: "machineconfigdaemon" });
    }
    this.event(at, "Starting", "Starting kubelet.");
    return this.warning(at, "Rebooted", `Node ${this.name} has been rebooted, boot id: ${uidOf(`${this.uid}${at}`)}`);
  }
}

export class OperatorBuilder extends ObjectBuilder {
  constructor(stage: Stage, name: string, version: string) {
    super(stage, CONFIG_API, { kind: "ClusterOperator", namespace: null, name });
    const healthy = { reason: "AsExpected" };
    this.condition("Degraded", false, 0, healthy).condition("Progressing", false, 0, healthy);
    this.condition("Available", true, 0, healthy).version(version);
    this.namespaces(`openshift-${name}`, `openshift-${name}-operator`);
  }

  version(version: string): this {
    return this.set({ status: { versions: [{ name: "operator", version }] } });
  }

  /** The namespaces among its `relatedObjects`. */
  namespaces(...names: string[]): this {
    return this.set({ status: { relatedObjects: names.map((name) => ({ group: "", resource: "namespaces", name })) } });
  }

  degraded(since: At, reason: string, message: string): this {
    return this.condition("Degraded", true, since, { reason, message });
  }

  unavailable(since: At, reason: string, message: string): this {
    return this.condition("Available", false, since, { reason, message });
  }

  progressing(since: At, reason: string, message: string): this {
    return this.condition("Progressing", true, since, { reason, message });
  }

  /** Flips a condition and records the OperatorStatusChanged event, which outlives later flips. */
  changed(at: At, type: string, status: boolean, detail: Detail = {}): this {
    const [from, to] = status ? ["False", "True"] : ["True", "False"];
    const name = `${this.name}-operator`;
    const deployment = { kind: "Deployment", namespace: `openshift-${name}`, name };
    const change = `${type} changed from ${from} to ${to} (${JSON.stringify(detail.message ?? "All is well")})`;
    const message = `Status for clusteroperator/${this.name} changed: ${change}`;
    new ObjectBuilder(this.stage, "apps/v1", deployment).event(at, "OperatorStatusChanged", message);
    return this.condition(type, status, at, detail);
  }
}

export class VersionBuilder extends ObjectBuilder {
  constructor(stage: Stage, clusterID: string, version: string) {
    super(stage, CONFIG_API, { kind: "ClusterVersion", namespace: null, name: "version" });
    this.set({ spec: { clusterID, channel: "stable" } });
    this.begin(version, -1800).completed(0);
  }

  /** Starts an upgrade, which stays in progress until `completed`. */
  upgrading(version: string, since: At, message = `Working towards ${version}: 12% complete`): this {
    return this.begin(version, since).condition("Progressing", true, since, { message });
  }

  /** The install itself has not finished. */
  installing(since: At, message: string): this {
    const version = textAt(this.body, "status", "desired", "version") ?? "";
    return this.set({ status: { history: [] } })
      .upgrading(version, since, message)
      .condition("Available", false, since);
  }

  completed(at: At): this {
    const [latest, ...older] = listAt(this.body, "status", "history") as JsonObject[];
    const done = { ...latest, state: "Completed", completionTime: this.stage.clock.field(at) };
    this.set({ status: { history: [done, ...older] } });
    this.condition("Available", true, 0, { message: `Done applying ${latest?.version}` });
    this.condition("Failing", false, 0);
    return this.condition("Progressing", false, at, { message: `Cluster version is ${latest?.version}` });
  }

  failing(since: At, reason: string, message: string): this {
    return this.condition("Failing", true, since, { reason, message });
  }

  private begin(version: string, since: At): this {
    const image = `registry.example.com/release:${version}`;
    const entry = {
      state: "Partial",
      version,
      image,
      startedTime: this.stage.clock.field(since),
      completionTime: null,
    };
    const history = [entry, ...(listAt(this.body, "status", "history") as Json[])];
    return this.set({ status: { desired: { version, image }, history } });
  }
}

export class PoolBuilder extends ObjectBuilder {
  constructor(stage: Stage, name: string, machineCount: number) {
    super(stage, "machineconfiguration.openshift.io/v1", { kind: "MachineConfigPool", namespace: null, name });
    const counts = { readyMachineCount: machineCount, updatedMachineCount: machineCount, degradedMachineCount: 0 };
    this.set({ status: { machineCount, ...counts, configuration: { name: `rendered-${name}-1` } } });
    this.condition("Updated", true, 0).condition("Updating", false, 0).condition("Degraded", false, 0);
  }

  updating(since: At): this {
    return this.condition("Updated", false, since).condition("Updating", true, since);
  }

  degraded(since: At, node: string, error: string): this {
    const message = `Node ${node} is reporting: ${JSON.stringify(error)}`;
    this.updating(since).set({ status: { degradedMachineCount: 1 } });
    this.condition("NodeDegraded", true, since, { reason: "1 nodes are reporting degraded status on sync", message });
    return this.condition("Degraded", true, since);
  }
}

/** A Deployment, DaemonSet or StatefulSet, whose counts follow from its pods. */
export class WorkloadBuilder extends ObjectBuilder {
  readonly pods: PodBuilder[] = [];

  unavailable(since: At): this {
    const detail = { reason: "MinimumReplicasUnavailable", message: "Deployment does not have minimum availability." };
    return this.condition("Available", false, since, detail);
  }

  override toJson(): JsonObject {
    const [wanted, ready] = [this.pods.length, this.pods.filter((pod) => pod.ready).length];
    if (this.ref.kind === "DaemonSet") {
      const scheduled = { desiredNumberScheduled: wanted, currentNumberScheduled: wanted };
      const counts = { numberReady: ready, numberAvailable: ready, numberUnavailable: wanted - ready || undefined };
      return this.set({ status: { ...scheduled, ...counts } }).body;
    }
    const counts = { readyReplicas: ready, availableReplicas: ready, unavailableReplicas: wanted - ready || undefined };
    return this.set({ spec: { replicas: wanted }, status: { replicas: wanted, updatedReplicas: wanted, ...counts } })
      .body;
  }
}
