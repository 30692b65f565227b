import { Scenario } from "../../lib/scenario";

function threeMasters(cluster: Scenario) {
  return [0, 1, 2].map((number) => cluster.node(`master-${number}.example.com`));
}

/** One node cannot resolve the API's name, so its ovnkube-node crashes and an installer pod there gets no network. */
export function failedNameLookup() {
  const cluster = new Scenario({ networkType: "OVNKubernetes" });
  const masters = threeMasters(cluster);
  const broken = masters[2]!;
  const owner = cluster.daemonSet("openshift-ovn-kubernetes", "ovnkube-node");
  for (const [number, node] of masters.entries()) {
    cluster.pod("openshift-dns", `dns-default-${number}`, { node });
    const container = cluster
      .pod("openshift-ovn-kubernetes", `ovnkube-node-${number}`, { node, owner })
      .container("ovnkube-controller");
    container.log.info(10, "Starting ovnkube");
    if (node !== broken) continue;
    const message =
      "Starting ovnkube\nfailed to start: dial tcp: lookup api-int.example.com on 10.0.0.2:53: no such host\n";
    container.crashLooping(3600, { from: 6900, to: 6910, message });
  }
  const installer = cluster.pod("openshift-kube-apiserver", `installer-7-${broken.name}`, {
    node: broken,
    started: 3700,
  });
  const sandbox = "Failed to create pod sandbox: Multus: PollImmediate error waiting for ReadinessIndicatorFile";
  installer.container("installer").waiting("ContainerCreating");
  installer.warning(3760, "FailedCreatePodSandBox", sandbox);
  const message = `InstallerPodNetworkingDegraded: Pod "${installer.name}" on node "${broken.name}" observed degraded networking: ${sandbox}`;
  cluster.operator("kube-apiserver").degraded(4000, "InstallerPodNetworking_FailedCreatePodSandBox", message);
  cluster.operator("etcd");
  return cluster.mustGather();
}

/** A CNI binary cannot load on the one node that has pods, while the bootstrap machine shouts about other things. */
export function missingLibrary() {
  const cluster = new Scenario({ collectedAt: 2400 });
  const masters = threeMasters(cluster);
  const broken = masters[1]!;
  cluster.version().installing(0, "Working towards 4.12.8: 31% complete");
  for (const node of masters) node.journal("kubelet").info(5, "Started kubelet");
  const sandbox = "failed to create pod network sandbox: netplugin failed but error parsing its diagnostic message";
  const library = "error while loading shared libraries: libcrypto.so.10: cannot open shared object file";
  broken.journal("crio").error(48, "failed to remove old pod info socket: device or resource busy");
  broken.journal("crio").repeat(60, 2400, 6, `/var/lib/cni/bin/multus: ${library}`, "raw");
  broken.journal("kubelet").repeat(60.2, 2400, 6, `RunPodSandbox from runtime service failed: ${sandbox}`);
  const operator = cluster.pod("openshift-kube-apiserver-operator", "kube-apiserver-operator-1", {
    node: broken,
    started: 55,
  });
  operator.container("operator").waiting("ContainerCreating");
  operator.warning(60, "FailedCreatePodSandBox", sandbox);
  cluster
    .bootstrapJournal("bootkube")
    .repeat(1, 2400, 2, "Failed to list *v1.OAuthClient: the server could not find the requested resource");
  return cluster.installerBundle();
}
