import type { NodeBuilder } from "./cluster-builders";
import type { Files } from "./layouts";
import type { LogBuilder } from "./log-builder";
import type { ContainerBuilder } from "./pod-builder";
import { Scenario } from "./scenario";

export type ExampleKind = "broken" | "healthy";

const [OLD_VERSION, NEW_VERSION] = ["4.12.8", "4.12.15"];
/** Seconds after the install. */
const [UPGRADE, COLLECTED] = [3600, 7800];
const STATIC_POD_OPERATORS = ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler"];
const OTHER_OPERATORS = ["authentication", "console", "dns", "ingress", "machine-config", "monitoring", "network"];
const CART_CRASH = "open /etc/cart/prices.json: no such file or directory";

const TWINS = {
  broken: { name: "harbor", start: "2025-03-04T08:00:00Z", subnet: "10.0.12", letters: "bcdfghjklm" },
  healthy: { name: "meadow", start: "2025-02-18T13:30:00Z", subnet: "10.4.70", letters: "npqrstvwxz" },
};

/**
 * Two synthetic must-gathers of the same upgrade. In the broken one the SDN stalls for 15 s on a rebooted master,
 * two installer pods fail in that gap, their operators degrade and the upgrade stops. An application there also
 * crash-loops for a reason of its own.
 */
export function exampleFiles(kind: ExampleKind): Files {
  return new Example(kind).build().mustGather(`must-gather-example-${kind}/registry-example-com-must-gather`);
}

class Example {
  private readonly cluster: Scenario;
  private readonly masters: NodeBuilder[];
  private readonly workers: NodeBuilder[];
  private podCount = 0;

  constructor(private readonly kind: ExampleKind) {
    const { name, start, subnet } = TWINS[kind];
    this.cluster = new Scenario({ name, start, version: OLD_VERSION, collectedAt: COLLECTED });
    const nodes = (role: string, firstAddress: number): NodeBuilder[] =>
      [0, 1, 2].map((n) => this.cluster.node(`${name}-${role}-${n}`, { address: `${subnet}.${firstAddress + n}` }));
    this.masters = nodes("master", 10);
    this.workers = nodes("worker", 20);
  }

  build(): Scenario {
    const { cluster, masters, workers } = this;
    cluster.version().upgrading(NEW_VERSION, UPGRADE);
    cluster.alert("Watchdog", 300, { severity: "none" }, "This alert always fires, to show that alerting works.");
    cluster.pool("master");
    cluster.pool("worker");
    for (const name of [...STATIC_POD_OPERATORS, ...OTHER_OPERATORS]) this.addOperator(name);
    for (const node of [...masters, ...workers]) this.addNodeServices(node);
    for (const name of STATIC_POD_OPERATORS) for (const master of masters) this.addStaticPod(name, master);
    const carts = workers.slice(0, 2).map((node) => this.deploy("shop", "cart", node));
    for (const cart of this.kind === "broken" ? carts.slice(0, 1) : carts) {
      cart.log.repeat(900, COLLECTED, 240, "Served 120 requests in the last interval", "info");
    }

    if (this.kind === "broken") this.breakUpgrade().breakApplication(carts[1] as ContainerBuilder);
    else this.finishUpgrade();
    return cluster;
  }

  private addOperator(name: string): void {
    const operator = this.cluster.operator(name);
    if (name === "network") operator.namespaces("openshift-sdn", "openshift-network-operator");
    const master = this.masters[name.length % 3] as NodeBuilder;
    const { log } = this.deploy(`openshift-${name}-operator`, `${name}-operator`, master);
    log.info(5, `successfully acquired lease openshift-${name}-operator/lock`);
    log.repeat(60, COLLECTED, 180, `Finished syncing operator "${name}"`, "info");
    log.repeat(400, COLLECTED, 1700, "watch of *v1.ConfigMap ended with: too old resource version", "warning");
  }

  private addNodeServices(node: NodeBuilder): void {
    const position = [...this.masters, ...this.workers].indexOf(node);
    // Masters reboot one after another; in the broken cluster the upgrade gets no further than the second.
    const updated = this.kind === "healthy" || position < 2;
    const boot = updated ? UPGRADE + 600 + position * 420 : 20 + position * 9;
    if (updated) {
      node.event(boot - 200, "Cordon", "Cordoned node to apply update").event(boot - 198, "Drain", "Draining node");
      node
        .event(boot - 110, "OSUpdateStarted", "Upgrading OS")
        .rebooted(boot, boot - 70)
        .kubelet("v1.25.8");
      node.event(boot + 50, "Uncordon", "Update completed, node has been uncordoned");
      node.event(boot + 50, "NodeDone", `Setting node ${node.name} to Done`);
    }
    node
      .journal("kubelet")
      .info(boot, "Started kubelet")
      .repeat(boot + 30, COLLECTED, 150, '"SyncLoop (housekeeping)"', "info");
    node
      .journal("crio")
      .repeat(boot + 5, COLLECTED, 300, 'level=info msg="Checking image status: registry.example.com/pod"', "raw");

    const daemon = (namespace: string, name: string, container: string): ContainerBuilder => {
      const owner = this.cluster.daemonSet(namespace, name);
      const pod = this.cluster.pod(namespace, `${name}-${this.suffix()}`, { node, owner });
      return pod.container(container).running(boot + 9);
    };
    daemon("openshift-dns", "dns-default", "dns").log.raw(boot + 40, "[INFO] plugin/reload: Running configuration");
    const stalls = this.kind === "broken" && node === this.masters[1];
    this.startSdn(daemon("openshift-sdn", "sdn", "sdn").log, node, boot + 9, stalls ? 15 : 0.3 + position / 10);
  }

  private startSdn(log: LogBuilder, node: NodeBuilder, start: number, pause: number): void {
    log.info(
      start,
      `Initializing SDN node "${node.name}" (${node.address}) of type "redhat/openshift-ovs-networkpolicy"`,
    );
    log.info(start + 0.01, "Starting openshift-sdn network plugin");
    log.warning(start + 1.2, "Could not reattach pod 'openshift-dns/dns-default' to SDN: no such device");
    log.info(start + 1.2 + pause, "openshift-sdn network plugin registering startup");
    log.info(start + 1.6 + pause, 'Adding new service port "default/kubernetes:https" at 172.30.0.1:443/TCP');
    log.repeat(start + 60, COLLECTED, 200, "SyncProxyRules complete", "info");
  }

  private addStaticPod(name: string, node: NodeBuilder): void {
    const pod = this.cluster.pod(`openshift-${name}`, `${name}-${node.name}`, { node }).ownedBy(node);
    pod.container(name).log.info(2, `Starting ${name}`).repeat(30, COLLECTED, 210, "Health check passed", "info");
  }

  private install(operator: string, node: NodeBuilder, at: number, failure?: string): void {
    const pod = this.cluster.pod(`openshift-${operator}`, `installer-7-${node.name}`, { node, started: at });
    const installer = pod.labels({ app: "installer" }).container("installer");
    pod.event(at, "Started", "Started container installer", { container: "installer" });
    installer.log.info(at + 0.4, `Getting controller reference for node ${node.name}`);
    if (failure) installer.log.fatal(at + 10.1, failure);
    else installer.log.info(at + 10.1, "Writing static pod manifest");
    installer.exited({ from: at, to: at + 10.2, exitCode: failure ? 255 : 0 });
  }

  private breakUpgrade(): this {
    const { cluster } = this;
    const [first, second] = this.masters as [NodeBuilder, NodeBuilder];
    const gap = UPGRADE + 1030;
    const url = "https://172.30.0.1:443/api/v1/namespaces";
    const failure = `failed to get self-reference: Get "${url}": dial tcp 172.30.0.1:443: connect: no route to host`;
    for (const [position, name] of ["kube-apiserver", "kube-scheduler"].entries()) {
      this.install(name, first, UPGRADE + 700 + position * 20);
      this.install(name, second, gap + 5 + position * 3, failure);
      const message = "NodeInstallerDegraded: 1 nodes are failing on revision 7:";
      const progress = "NodeInstallerProgressing: 2 nodes are at revision 6; 1 nodes are at revision 7";
      const operator = cluster.operator(name).changed(UPGRADE + 690, "Progressing", true, { message: progress });
      operator.changed(gap + 140 + position * 4, "Degraded", true, {
        reason: "NodeInstaller_InstallerPodFailed",
        message,
      });
      const labels = { name, namespace: "openshift-cluster-version" };
      cluster.alert("ClusterOperatorDegraded", gap + 170, labels, `The ${name} operator is degraded.`);
    }
    const reason = "ClusterOperatorsDegraded";
    const version = cluster
      .version()
      .failing(gap + 420, reason, "Cluster operators kube-apiserver, kube-scheduler are degraded");
    const message = `Unable to apply ${NEW_VERSION}: some cluster operators are degraded`;
    version.condition("Progressing", true, UPGRADE, { reason, message });
    cluster
      .pool("master")
      .updating(UPGRADE + 400)
      .set({ status: { updatedMachineCount: 2, readyMachineCount: 2 } });
    return this;
  }

  private breakApplication(cart: ContainerBuilder): void {
    const [since, lastRun] = [COLLECTED - 1500, COLLECTED - 130];
    cart.crashLooping(since, { from: lastRun, to: lastRun + 2 });
    cart.previousLog.info(lastRun, "Loading the price list").fatal(lastRun + 1.5, CART_CRASH);
    const repeats = { last: COLLECTED - 20, count: 96, container: "cart" };
    cart.pod.warning(since + 10, "BackOff", "Back-off restarting failed container", repeats);
  }

  private finishUpgrade(): void {
    for (const [position, name] of STATIC_POD_OPERATORS.entries()) {
      for (const [n, master] of this.masters.entries())
        this.install(name, master, UPGRADE + 700 + n * 420 + position * 20);
      const operator = this.cluster.operator(name);
      operator.changed(UPGRADE + 690, "Progressing", true, {
        message: "NodeInstallerProgressing: rolling out revision 7",
      });
      operator.changed(UPGRADE + 1700, "Progressing", false);
    }
    for (const name of [...STATIC_POD_OPERATORS, ...OTHER_OPERATORS]) this.cluster.operator(name).version(NEW_VERSION);
    this.cluster.version().completed(UPGRADE + 3000);
  }

  private deploy(namespace: string, name: string, node: NodeBuilder): ContainerBuilder {
    const owner = this.cluster.deployment(namespace, name).condition("Available", true, 0);
    return this.cluster.pod(namespace, `${name}-6c9d7b5f4-${this.suffix()}`, { node, owner }).container(name);
  }

  /** Five letters, like those that Kubernetes generates; the twins share none. */
  private suffix(): string {
    const digits = String(10_000 + ((++this.podCount * 7919) % 90_000));
    return [...digits].map((digit) => TWINS[this.kind].letters[Number(digit)]).join("");
  }
}
