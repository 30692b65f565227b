import { describe, expect, test } from "vitest";
import { faultsOf } from "../testing";
import { NOW, ONSET, shop } from "../testing/shop";

function pending(reasons: string) {
  const app = shop({ storeScheduled: false });
  app.store.pod.unschedulable(
    `0/3 nodes are available: ${reasons}. preemption: 0/3 nodes are available: 3 Preemption is not helpful.`,
  );
  app.ordersDie();
  return app;
}

describe("the scheduler's reasons are checked against the nodes", () => {
  test("a request that no node could meet is the cause at any age, and a cordoned node is not", async () => {
    const { cluster, store } = pending("1 node(s) were unschedulable, 2 Insufficient memory");
    cluster
      .node("worker-2")
      .cordoned(100)
      .set({ status: { allocatable: { memory: "16Gi" } } });
    store.pod.condition("PodScheduled", false, NOW - 20, {
      reason: "Unschedulable",
      message: "0/3 nodes are available: 1 node(s) were unschedulable, 2 Insufficient memory.",
    });
    store.app.with({ resources: { requests: { memory: "20Gi" } } });
    const { top, roots } = await faultsOf(cluster);
    expect(roots).toEqual(["no-node-fits"]);
    expect(top.title).toContain("store requests 20Gi of memory, more than any node has");
    expect(top.runnerUp).toBeNull();
  });

  test("where the nodes are merely full, a cordoned one is the runner-up", async () => {
    const { cluster } = pending("1 node(s) were unschedulable, 2 Insufficient cpu");
    cluster.node("worker-2").cordoned(100);
    const { top } = await faultsOf(cluster);
    expect(top.title).toContain("insufficient cpu");
    expect(top.runnerUp.cause).toBe("worker-2 is cordoned");
  });

  test("where they are full and a new one cannot be made, its Machine is the root", async () => {
    const { cluster } = pending("2 Insufficient cpu");
    const machine = cluster.object("machine.openshift.io/v1beta1", "Machine", "openshift-machine-api", "worker-2");
    machine.set({ status: { phase: "Failed", errorMessage: "InsufficientInstanceCapacity: none in this zone" } });
    expect((await faultsOf(cluster)).faults.map(({ chain }) => chain[0].object.kind)).toEqual(["Machine"]);
  });

  test("a selector that no node meets", async () => {
    const { cluster, store } = pending("2 node(s) didn't match Pod's node affinity/selector");
    store.pod.set({ spec: { nodeSelector: { disk: "ssd" } } });
    expect((await faultsOf(cluster)).top.title).toMatch(/no node has the labels .* node selector disk=ssd$/);
  });

  test.each([
    [
      "taint",
      "1 node(s) had untolerated taint {repair: disk}",
      /does not tolerate the taint repair=disk:NoSchedule on worker-1$/,
    ],
    ["cordon", "1 node(s) were unschedulable", /node worker-1 is cordoned$/],
  ])("the %s of the only node that the selector picks", async (what, reason, title) => {
    const { cluster, store } = pending(`1 node(s) didn't match Pod's node affinity/selector, ${reason}`);
    store.pod.set({ spec: { nodeSelector: { disk: "ssd" } } });
    const node = cluster.node("worker-1").labels({ disk: "ssd" });
    if (what === "cordon") node.cordoned(100);
    else node.set({ spec: { taints: [{ key: "repair", value: "disk", effect: "NoSchedule" }] } });
    expect((await faultsOf(cluster)).top.title).toMatch(title);
  });

  test("a cordoned master is no loss to a pod that runs on workers", async () => {
    const { cluster } = pending("1 node(s) were unschedulable, 2 node(s) didn't match pod anti-affinity rules");
    cluster.node("master-0").cordoned(100);
    expect((await faultsOf(cluster)).top.title).toContain("pod anti-affinity rules keep store off");
  });

  test("a gate is the cause once its workload has been down for long, and no fault before", async () => {
    const { cluster, store } = shop({ storeScheduled: false });
    store.owner.unavailable(NOW - 60);
    store.pod.set({ spec: { schedulingGates: [{ name: "example.com/budget" }] } });
    store.pod.condition("PodScheduled", false, NOW - 60, { reason: "SchedulingGated" });
    expect((await faultsOf(cluster)).faults).toEqual([]);
    store.owner.unavailable(ONSET);
    expect((await faultsOf(cluster)).top.title).toContain("scheduling gate example.com/budget");
  });

  test("a pod that no scheduler has answered", async () => {
    const { cluster, store } = shop({ storeScheduled: false });
    store.pod.set({ spec: { schedulerName: "batch" } });
    expect((await faultsOf(cluster)).top.title).toContain("asks for the scheduler batch");
  });
});

describe("a claim that is not bound", () => {
  function claiming(spec: object) {
    const { cluster, store } = pending("pod has unbound immediate PersistentVolumeClaims");
    store.pod.set({ spec: { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] } });
    const asked = {
      storageClassName: "local",
      accessModes: ["ReadWriteOnce"],
      resources: { requests: { storage: "5Gi" } },
      ...spec,
    };
    const claim = cluster
      .object("v1", "PersistentVolumeClaim", "shop", "data")
      .set({ spec: asked, status: { phase: "Pending" } });
    const volume = cluster.object("v1", "PersistentVolume", null, "disk");
    volume.set({ spec: { storageClassName: "local", accessModes: ["ReadWriteOnce"], capacity: { storage: "5Gi" } } });
    return { cluster, claim, volume };
  }

  test.each([
    [{ resources: { requests: { storage: "6Gi" } } }, "disk is too small (capacity 5Gi, and the claim asks for 6Gi)"],
    [{ accessModes: ["ReadWriteMany"] }, "disk has the access mode ReadWriteOnce, not ReadWriteMany"],
    [{ selector: { matchLabels: { tier: "gold" } } }, "selector asks for (tier=gold)"],
    [{ storageClassName: "locl" }, "storage class locl, which has no volume"],
  ])("is compared with the volumes: %j", async (spec, title) => {
    const { roots, top } = await faultsOf(claiming(spec).cluster);
    expect(roots).toEqual(["no-volume-fits"]);
    expect(top.title).toContain(title);
  });

  test("is left unexplained where a volume fits", async () => {
    const { top } = await faultsOf(claiming({}).cluster);
    expect(top).toMatchObject({
      chain: [{ signal: "object-unwell" }, ...top.chain.slice(1)],
      evidenceEnds: expect.any(String),
    });
  });

  test("leads to the class that its provisioning misses", async () => {
    const { cluster, claim } = claiming({ storageClassName: "gold" });
    claim.warning(ONSET, "ProvisioningFailed", 'storageclass.storage.k8s.io "gold" not found', {
      count: 70,
      last: NOW,
    });
    const { top } = await faultsOf(cluster);
    expect(top.title).toMatch(/because StorageClass gold does not exist$/);
    expect(top.dependencies.objects[0].state).toBe("missing");
  });
});
