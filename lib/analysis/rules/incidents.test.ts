import { describe, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { analyse } from "../diagnosis/testing";
import * as incidents from "../diagnosis/testing/incidents";
import { linksOf, verdictsOf } from "../diagnosis/testing/links";

const HOSTS: incidents.Hosts = {
  masters: ["master-0", "master-1", "master-2"],
  workers: ["worker-0", "worker-1", "worker-2"],
};

const CASES: Record<keyof typeof incidents, { verdict: RegExp; links: string[]; command?: string }> = {
  masterGoesSilent: {
    verdict: /^critical active medium: .*[Nn]ode master-1 has stopped reporting/,
    links: ["node-down > operator-degraded", "node-down > pod-stuck-terminating", "pod-unready > etcd-member-down"],
    command: "oc get machines.machine.openshift.io -n openshift-machine-api -o wide",
  },
  budgetStallsUpgrade: {
    verdict:
      /^critical active high: The upgrade to 4.13.1 is stuck because the disruption budget db forbids evicting pod db-0/,
    links: ["eviction-refused > drain-blocked", "drain-blocked > pool-degraded", "node-cordoned > pod-unschedulable"],
    command: "oc get poddisruptionbudgets,pods -n ledger -o wide",
  },
  slowDiskCostsLeases: {
    verdict: /^warning active \w+: etcd .* because etcd's disk on master-0 is slow$/,
    links: [
      "etcd-disk-slow > etcd-leader-churn",
      "etcd-leader-churn > leases-lost-together",
      "etcd-requests-slow > kubelet-lost-api",
    ],
    command: "oc debug node/master-0 -- chroot /host findmnt -T /var/lib/etcd",
  },
  certificatesLapse: {
    verdict:
      /^critical active high: Node worker-0 has stopped reporting .* because 5 certificate requests await approval/,
    links: [
      "certificate-requests-pending > node-down",
      "kubelet-certificate-missing > node-down",
      "certificate-requests-pending > certificate-invalid",
    ],
    command: "oc adm certificate approve csr-worker-0-6400",
  },
  mirrorLacksImages: {
    verdict:
      /^critical active high: The upgrade .* because .* the mirror mirror.example.com:5000 does not have the image/,
    links: ["image-pull-failing > network-rollout-hung"],
    command: "oc debug node/worker-0 -- chroot /host cat /etc/containers/registries.conf",
  },
  operandRunsOutOfMemory: {
    verdict:
      /^warning active high: Operator monitoring is degraded because pod kube-state-metrics\S+ runs out of memory$/,
    links: ["out-of-memory > crash-loop", "workload-unavailable > operator-degraded"],
    command: "oc adm top pod kube-state-metrics-6c9d7b5f4-x2k4q -n openshift-monitoring --containers",
  },
  webhookBlocksPods: {
    verdict: /^warning active medium: cart and till are down because .* webhook .* as pod policy\S+ is crash-looping/,
    links: ["crash-loop > webhook-down", "webhook-down > workload-unavailable", "webhook-down > event-storm"],
  },
  wildcardRecordGone: {
    verdict:
      /^critical active high: Operator authentication is unavailable .* because .*apps.prod.example.com does not resolve/,
    links: ["name-lookup-failed > ingress-path-broken", "ingress-path-broken > crash-loop"],
  },
  etcdFillsUp: {
    verdict: /^critical active high: etcd is out of space and refuses writes/,
    links: ["etcd-nearly-full > etcd-full", "etcd-full > kubelet-lost-api", "etcd-full > container-failed"],
    command: "oc get --raw /metrics",
  },
  fileEditedByHand: {
    verdict:
      /^warning active high: Operator machine-config is degraded because \/etc\/chrony.conf on worker-\d differs/,
    links: ["machine-config-failed > pool-degraded", "pool-degraded > operator-degraded"],
    command: expect.stringMatching(/^oc debug node.* stat \/etc\/chrony.conf$/),
  },
};

describe("one cause with many symptoms is one finding", () => {
  it.each(Object.entries(incidents))("%s", async (name, stage) => {
    const { verdict, links, command } = CASES[name as keyof typeof CASES];
    const cluster = new Scenario();
    for (const host of [...HOSTS.masters, ...HOSTS.workers]) cluster.node(host);
    stage(cluster, HOSTS);
    const analysis = await analyse(cluster);
    expect(verdictsOf(analysis)).toEqual([expect.stringMatching(verdict)]);
    expect(linksOf(analysis)).toEqual(expect.arrayContaining(links));
    const commands = analysis.findings[0]?.commands.map((one) => one.command);
    if (command) expect(commands).toContainEqual(command);
    // Of all that these chains name, the archive lacks only the pod that cannot be evicted.
    const asked = commands.filter((one) => /^oc (?:describe (?:node|pod|cluster|machine)|logs \S+ -n)/.test(one));
    expect(asked).toEqual(name === "budgetStallsUpgrade" ? ["oc describe pod db-0 -n ledger"] : []);
  });
});
