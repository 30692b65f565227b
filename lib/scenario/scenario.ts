import type { JsonObject } from "../model/json";
import { type At, Clock } from "./clock";
import { NodeBuilder, OperatorBuilder, PoolBuilder, VersionBuilder, WorkloadBuilder } from "./cluster-builders";
import { describeObject } from "./describe";
import { type Files, type ScenarioContent, writeInstallerBundle, writeLooseFiles, writeMustGather } from "./layouts";
import { LogBuilder } from "./log-builder";
import { ObjectBuilder, type Stage, uidOf } from "./object-builder";
import { PodBuilder } from "./pod-builder";

export interface ScenarioOptions {
  /** When the install completed. Numeric times count seconds from here. */
  start?: string;
  /** Two hours after the start unless given. */
  collectedAt?: At;
  /** Seeds the cluster id and every UID. */
  name?: string;
  version?: string;
  platform?: string;
  networkType?: string;
}

export interface PodOptions {
  /** Leave it out for a pod that is not scheduled. */
  node?: string | NodeBuilder;
  started?: At;
  owner?: WorkloadBuilder;
}

/**
 * Describes a cluster, and writes the files that a collector would. Everything is healthy until a call says
 * otherwise, and asking twice for the same name gives the same builder.
 *
 *     const cluster = new Scenario();
 *     cluster.pod("shop", "cart-1", { node: "worker-0" }).container("cart").exited({ from: 60, to: 90 });
 *     const files = cluster.mustGather();
 */
export class Scenario {
  readonly clock: Clock;
  readonly collectedAt: At;
  private readonly stage: Stage;
  private readonly release: string;
  private readonly objects = new Map<string, ObjectBuilder>();
  private readonly bootstrapJournals = new Map<string, LogBuilder>();
  private readonly alerts: JsonObject[] = [];
  private readonly extraFiles: Files = {};
  private nodeCount = 0;

  constructor(options: ScenarioOptions = {}) {
    const { name = "scenario", platform = "AWS", networkType = "OpenShiftSDN" } = options;
    this.clock = new Clock(options.start ?? "2025-03-04T10:00:00Z");
    this.collectedAt = options.collectedAt ?? 7200;
    this.release = options.version ?? "4.12.8";
    this.stage = { clock: this.clock, seed: name, events: [] };
    this.version();
    this.object("config.openshift.io/v1", "Infrastructure", null, "cluster").set({
      status: {
        infrastructureName: name,
        platform,
        platformStatus: { type: platform },
        apiServerInternalURI: `https://api-int.${name}.example.com:6443`,
      },
    });
    const network = { networkType, serviceNetwork: ["172.30.0.0/16"] };
    this.object("config.openshift.io/v1", "Network", null, "cluster").set({ spec: network, status: network });
  }

  version(): VersionBuilder {
    return this.once("ClusterVersion", () => new VersionBuilder(this.stage, uidOf(this.stage.seed), this.release));
  }

  /** A node is a master if its name says so, unless `role` is given. */
  node(name: string, options: { role?: "master" | "worker"; address?: string } = {}): NodeBuilder {
    return this.once(`Node/${name}`, () => {
      const number = this.nodeCount++;
      const address = options.address ?? `10.0.${Math.floor(number / 200)}.${10 + (number % 200)}`;
      return new NodeBuilder(
        this.stage,
        name,
        options.role ?? (name.includes("master") ? "master" : "worker"),
        address,
      );
    });
  }

  operator(name: string): OperatorBuilder {
    return this.once(`ClusterOperator/${name}`, () => new OperatorBuilder(this.stage, name, this.release));
  }

  /** It counts the nodes of its role that exist when it is first asked for. */
  pool(name: string): PoolBuilder {
    const nodes = [...this.objects.values()].filter((node) => node instanceof NodeBuilder && node.role === name);
    return this.once(`MachineConfigPool/${name}`, () => new PoolBuilder(this.stage, name, nodes.length));
  }

  deployment(namespace: string, name: string): WorkloadBuilder {
    return this.workload("Deployment", namespace, name);
  }

  daemonSet(namespace: string, name: string): WorkloadBuilder {
    return this.workload("DaemonSet", namespace, name);
  }

  pod(namespace: string, name: string, { node, started = 0, owner }: PodOptions = {}): PodBuilder {
    return this.once(`Pod/${namespace}/${name}`, () => {
      const host = typeof node === "string" ? this.node(node) : node;
      const pod = new PodBuilder(this.stage, namespace, name, host?.name ?? null, started);
      if (host) pod.set({ status: { hostIP: host.address } });
      if (!owner) return pod;
      owner.pods.push(pod);
      if (owner.ref.kind !== "Deployment") return pod.ownedBy(owner);
      const replicaSet = this.workload("ReplicaSet", namespace, `${owner.name}-6c9d7b5f4`).ownedBy(owner);
      replicaSet.pods.push(pod);
      return pod.ownedBy(replicaSet);
    });
  }

  /** An object of any other kind; give it content with `set`. */
  object(apiVersion: string, kind: string, namespace: string | null, name: string): ObjectBuilder {
    const make = (): ObjectBuilder => new ObjectBuilder(this.stage, apiVersion, { kind, namespace, name });
    return this.once(`${apiVersion}/${kind}/${namespace}/${name}`, make);
  }

  alert(alertname: string, since: At, labels: Record<string, string> = {}, description = ""): this {
    const alert = { state: "firing", activeAt: this.clock.field(since), annotations: { description } };
    const alerts = [{ ...alert, labels: { alertname, severity: "warning", ...labels } }];
    this.alerts.push({ name: alertname, type: "alerting", state: "firing", duration: 0, alerts });
    return this;
  }

  /** A journal of the bootstrap machine, such as "bootkube". Only an installer bundle holds it. */
  bootstrapJournal(unit: string): LogBuilder {
    const journal = this.bootstrapJournals.get(unit) ?? new LogBuilder(this.clock);
    this.bootstrapJournals.set(unit, journal);
    return journal;
  }

  /** Any other file, by its path below the layout's root. */
  file(path: string, text: string): this {
    this.extraFiles[path] = text;
    return this;
  }

  mustGather(root = "must-gather.local.1/registry-example-com-must-gather"): Files {
    return this.under(root, writeMustGather(this.content()));
  }

  installerBundle(root = "log-bundle-20250304120000"): Files {
    return this.under(root, writeInstallerBundle(this.content()));
  }

  /** Journals, and `oc get -o yaml` output for the kinds asked for. */
  looseFiles(kinds: readonly string[] = []): Files {
    return this.under("", writeLooseFiles(this.content(), kinds));
  }

  /** What `oc describe` prints at the time of collection, for the kinds asked for. */
  described(kinds: readonly string[]): string {
    const objects = [...this.objects.values()].filter(({ ref }) => kinds.includes(ref.kind));
    const now = this.clock.micros(this.collectedAt);
    return objects.map((object) => describeObject(object.toJson(), this.stage.events, now)).join("\n\n");
  }

  private workload(kind: string, namespace: string, name: string): WorkloadBuilder {
    const make = (): WorkloadBuilder => new WorkloadBuilder(this.stage, "apps/v1", { kind, namespace, name });
    return this.once(`${kind}/${namespace}/${name}`, make);
  }

  private once<Builder extends ObjectBuilder>(key: string, make: () => Builder): Builder {
    if (!this.objects.has(key)) this.objects.set(key, make());
    return this.objects.get(key) as Builder;
  }

  private content(): ScenarioContent {
    const { clock, collectedAt, alerts, bootstrapJournals } = this;
    const objects = [...this.objects.values()];
    return { clock, collectedAt, alerts, bootstrapJournals, objects, events: this.stage.events };
  }

  private under(root: string, files: Files): Files {
    const entries = Object.entries({ ...files, ...this.extraFiles });
    return Object.fromEntries(entries.map(([path, text]) => [root ? `${root}/${path}` : path, text]));
  }
}
