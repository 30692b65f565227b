import { describe, expect, it } from "vitest";
import { EVENTS_TRACK } from "../../model/timeline";
import { Scenario } from "../../scenario";
import { indexed } from "./testing/items";

const cluster = new Scenario();
const pod = (name: string, started = 100) => cluster.pod("shop", name, { node: "worker-0", started });
pod("slow").condition("Ready", true, 160).container("app").running(130);
pod("unready").container("app").unready(900);
pod("stuck").terminating(1000, 30);
pod("no-image").container("app").waiting("ImagePullBackOff", "manifest unknown");
pod("fresh", 7190).container("app").waiting("ContainerCreating");
cluster.pod("shop", "homeless", { started: 200 }).unschedulable("0/3 nodes are available");
pod("job").container("app").exited({ from: 110, to: 140, exitCode: 0 });
pod("failed").container("app").exited({ from: 110, to: 140, exitCode: 255, message: "starting\nno route to host" });
pod("recovered").container("app").restarted({ from: 100, to: 300, exitCode: 2 });
pod("starved").container("app").restarted({ from: 100, to: 300, exitCode: 137, reason: "OOMKilled" });
pod("looping").container("app").crashLooping(400, { from: 7000, to: 7002 });
pod("looping").warning(410, "BackOff", "Back-off restarting failed container", { last: 7100, count: 96 });
pod("looping").event(410, "Pulled", "Image is present");

const result = indexed(cluster);

describe("pod phases", () => {
  it("claims readiness only from its last change", () => {
    expect(result.track("slow", "Phase")).toEqual([
      ["Pending", "busy", 100, 130],
      ["Started", "neutral", 130, 160],
      ["Running", "good", 160, null],
    ]);
    expect(result.track("unready", "Phase").at(-1)).toEqual(["Unready", "warning", 900, null]);
  });

  it("dates termination from the request, not the deadline", () => {
    expect(result.track("stuck", "Phase")).toEqual([
      ["Running", "good", 100, 1000],
      ["Terminating", "warning", 1000, null],
    ]);
  });

  it("warns of a pod that is long pending, not of one just created", () => {
    expect(result.track("homeless", "Phase")).toEqual([["Pending", "warning", 200, null]]);
    expect(result.find("homeless", "Pending").evidence[0]!.text).toContain("0/3 nodes");
    expect(result.track("fresh", "Phase")).toEqual([["Pending", "busy", 7190, null]]);
  });

  it("ends with its last container", () => {
    expect(result.track("job", "Phase").at(-1)).toEqual(["Completed", "neutral", 110, 140]);
    expect(result.track("failed", "Phase").slice(-2)).toEqual([
      ["Ran", "neutral", 110, 140],
      ["Failed", "warning", 140, 140],
    ]);
  });
});

describe("container runs", () => {
  it("has the exit code, the reason and the last words", () => {
    const { evidence, severity } = result.find("failed", "Error (exit 255)");
    expect(severity).toBe("warning");
    expect(evidence.map(({ text }) => text.trim())).toEqual([
      "exitCode: 255",
      expect.stringContaining("no route to host"),
    ]);
  });

  it("lists a failure at the exit, not at the start of its run", () => {
    const [ran, failure] = [result.find("failed", "Ran"), result.find("failed", "Error (exit 255)")];
    expect([failure.start, failure.start > ran.start]).toEqual([ran.end, true]);
  });

  it("shows the earlier run as a warning once the container has recovered", () => {
    expect(result.track("recovered", "Container app")).toEqual([
      ["Ran", "neutral", 100, 300],
      ["Running", "good", 300, null],
      ["Error (exit 2)", "warning", 300, 300],
    ]);
    expect(result.track("starved", "Container app")).toContainEqual(["OOMKilled (exit 137)", "warning", 300, 300]);
  });

  it("shows what a container waits for", () => {
    expect(result.track("looping", "Container app").at(-1)).toEqual(["CrashLoopBackOff", "critical", 7002, null]);
    expect(result.track("no-image", "Container app")).toEqual([["ImagePullBackOff", "critical", 100, null]]);
  });
});

describe("events", () => {
  it("keeps first time, last time, count and node", () => {
    expect(result.track("looping", EVENTS_TRACK).sort()).toEqual([
      ["BackOff", "warning", 410, 7100],
      ["Pulled", "neutral", 410, 410],
    ]);
    expect(result.find("looping", "BackOff")).toMatchObject({ count: 96, node: "worker-0" });
  });
});

describe("what only logs show", () => {
  const loose = new Scenario();
  const journal = loose.node("master-0").journal("kubelet");
  const crash =
    'Error syncing pod ("api-master-0_kube-system(1a)"), skipping: failed to "StartContainer" with CrashLoopBackOff';
  journal.info(0, "Started kubelet").repeat(100, 400, 100, crash).error(2000, crash);
  journal.error(50, '"CreatePodSandbox for pod failed" err="no network" pod="shop/cart"');
  const logs = indexed(loose, () => ({
    ...loose.looseFiles(),
    "namespaces/shop/pods/ghost/app/app/logs/current.log": `${loose.clock.kubeletPrefix(10)} up\n${loose.clock.kubeletPrefix(70)} down\n`,
  }));

  it("gives a lane to a pod that the kubelet names, in either wording", () => {
    expect(logs.track("api-master-0", "Kubelet reports")).toEqual([
      ["Crash loop", "warning", 100, 400],
      ["Crash loop", "warning", 2000, 2000],
    ]);
    expect(logs.find("api-master-0", "Crash loop")).toMatchObject({ count: 4, node: "master-0" });
    expect(logs.find("cart", "No sandbox").object).toEqual({ kind: "Pod", namespace: "shop", name: "cart" });
  });

  it("gives a lane to a node or pod that has a log and no object", () => {
    expect(logs.find("master-0", "Logging").object.kind).toBe("Node");
    expect(logs.track("ghost", "Container app")).toEqual([["Logging", "neutral", 10, 70]]);
  });

  it("adds no such lane where the object exists", () => {
    expect(result.items.filter(({ label }) => label === "Logging")).toEqual([]);
  });
});
