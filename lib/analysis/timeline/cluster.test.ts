import { describe, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { indexed } from "./testing/items";

const cluster = new Scenario({ version: "4.12.8" });
cluster.version().upgrading("4.12.9", 1000).upgrading("4.12.10", 2000).failing(2500, "Stuck", "etcd is degraded");
const history = (cluster.version().body.status as any).history;
history[1].completionTime = cluster.clock.field(2000);
cluster.alert("KubePodCrashLooping", 600, { namespace: "shop" }, "cart is restarting");
cluster.alert("Watchdog", 10, { severity: "none" });
cluster
  .operator("etcd")
  .changed(100, "Degraded", true, { message: "a member is down" })
  .changed(400, "Degraded", false);
cluster.operator("etcd").changed(900, "Degraded", true, { message: "again" });
cluster.operator("dns").changed(100, "Progressing", true).progressing(700, "Rollout", "rolling");
cluster.pool("master").degraded(300, "master-0", "disk is full");

const rollouts = cluster.deployment("openshift-etcd-operator", "etcd-operator");
rollouts.event(
  50,
  "NodeTargetRevisionChanged",
  'Updating node "master-0" from revision 1 to 2 because it is the oldest',
);
rollouts.event(
  80,
  "NodeCurrentRevisionChanged",
  'Updated node "master-0" from revision 1 to 2 because static pod is ready',
);
rollouts.event(
  90,
  "NodeTargetRevisionChanged",
  'Updating node "master-1" from revision 1 to 2 because it is the oldest',
);
rollouts.event(
  150,
  "NodeTargetRevisionChanged",
  'Updating node "master-1" from revision 1 to 3 because new revision pending',
  { count: 4, last: 165 },
);
const failure = {
  lastFailedRevision: 3,
  lastFailedTime: cluster.clock.field(170),
  lastFailedRevisionErrors: ["no route"],
};
cluster.object("operator.openshift.io/v1", "Etcd", null, "cluster").set({
  status: { nodeStatuses: [{ nodeName: "master-1", currentRevision: 1, targetRevision: 3, ...failure }] },
});

const result = indexed(cluster);

describe("the cluster", () => {
  it("tells a completed, a superseded and an unfinished version apart", () => {
    expect(result.track("version", "Version")).toEqual([
      ["Install 4.12.8", "busy", -1800, 0],
      ["Upgrade to 4.12.9", "warning", 1000, 2000],
      ["Upgrade to 4.12.10", "busy", 2000, null],
    ]);
  });

  it("has ClusterVersion's conditions, with the line that says why", () => {
    expect(result.track("version", "Failing")).toEqual([["Failing", "critical", 2500, null]]);
    expect(result.find("version", "Failing").evidence[0]!.text).toContain("etcd is degraded");
  });

  it("gives an alert its own severity", () => {
    expect(result.track("KubePodCrashLooping", "Alert")).toEqual([["Firing", "warning", 600, null]]);
    expect(result.find("Watchdog", "Firing").severity).toBe("info");
  });
});

describe("operators", () => {
  it("recovers earlier transitions from events", () => {
    expect(result.track("etcd", "Degraded")).toEqual([
      ["Degraded", "critical", 100, 400],
      ["Not Degraded", "quiet", 400, 900],
      ["Degraded", "critical", 900, null],
    ]);
  });

  it("claims no length for a state whose end was lost", () => {
    expect(result.track("dns", "Progressing")).toEqual([
      ["Progressing", "busy", 100, 100],
      ["Progressing", "busy", 700, null],
    ]);
    expect(result.find("dns", "Progressing").summary).toContain("How long this lasted is not recorded");
  });

  it("follows static pod revisions to done, replaced, failed and still rolling", () => {
    expect(result.track("etcd", "Static pod revisions")).toEqual([
      ["Revision 2", "busy", 50, 80],
      ["Revision 2", "busy", 90, 150],
      ["Revision 3", "busy", 150, null],
      ["Revision 3 failed", "warning", 170, 170],
    ]);
    expect(result.find("etcd", "Revision 3")).toMatchObject({ node: "master-1", ongoing: true });
  });

  it("has each pool's conditions", () => {
    expect(result.track("master", "NodeDegraded")).toEqual([["NodeDegraded", "critical", 300, null]]);
    expect(result.track("master", "Updating")).toEqual([["Updating", "busy", 300, null]]);
  });
});

describe("an older snapshot in the upload", () => {
  const [older, newer] = [new Scenario({ collectedAt: 1000 }), new Scenario()];
  older.operator("ingress").degraded(200, "NoRouters", "no routers");
  older.node("worker-0").notReady(300, "runtime is down");
  older.pod("shop", "gone", { node: "worker-0", started: 100 });
  newer.operator("ingress").condition("Degraded", false, 5500);
  newer.node("worker-0").condition("Ready", true, 5600);
  const both = indexed(newer, () => ({ ...older.mustGather("first/image"), ...newer.mustGather("second/image") }));

  it("adds history, and nothing that still holds", () => {
    expect(both.track("ingress", "Degraded")).toEqual([
      ["Degraded", "critical", 200, 5500],
      ["Not Degraded", "quiet", 5500, null],
    ]);
    expect(both.track("worker-0", "Ready")[0]).toEqual(["Not Ready", "critical", 300, 5600]);
    expect(both.track("gone", "Phase")).toEqual([["Running", "good", 100, 100]]);
  });
});
