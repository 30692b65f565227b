import { describe, expect, it } from "vitest";
import type { DetailedFinding } from "../../model/findings";
import { Scenario } from "../../scenario";
import { indexed } from "../timeline/testing/items";

const cluster = new Scenario();
cluster.node("worker-0").rebooted(3700, 1000);
cluster.node("worker-1").rebooted(5000, 1000);
cluster
  .pod("openshift-kube-apiserver", "kube-apiserver-master-0", { node: "master-0" })
  .event(2000, "ShutdownInitiated", "Received signal to terminate")
  .event(2073, "TerminationGracefulTerminationFinished", "All pending requests processed")
  .event(2118, "KubeAPIReadyz", "readyz=true");
for (const [node, seconds] of Object.entries({ "worker-0": 30, "worker-1": 90 })) {
  const { log } = cluster.pod("openshift-ovn-kubernetes", `ovnkube-node-${seconds}`, { node }).container("ovn");
  log.info(6000, "starting ovnkube-node").repeat(6001, 6000 + seconds, 5, "working", "info");
  log.info(6000 + seconds, "Default node network controller initialized and ready.");
}

describe("the timeline and the findings agree", () => {
  const result = indexed(cluster);
  const roots = async (signal: string) =>
    (await result.timeline.index.json<DetailedFinding[]>("findings"))
      .map(({ chain }) => chain[0])
      .filter((root) => root.signal === signal);
  const warnedOn = (track: string) =>
    result.items.filter((item) => item.track === track && item.tone === "warning").map(({ node }) => node);

  it("on which reboot was announced", async () => {
    expect(warnedOn("Reboots")).toEqual(["worker-1"]);
    expect(await roots("node-rebooted")).toMatchObject([{ node: "worker-1" }]);
  });

  it("on which start of the network was slow", async () => {
    expect(warnedOn("Network plugin")).toEqual(["worker-1"]);
    expect(await roots("network-plugin-slow-start")).toMatchObject([{ node: "worker-1" }]);
  });

  it("that an outage of the API ends when a server is ready", async () => {
    expect(result.track("master-0", "API server shutdowns")).toEqual([
      ["kube-apiserver shutdown", "warning", 2000, 2118],
    ]);
    const { start, end } = result.find("master-0", "kube-apiserver shutdown");
    expect(await roots("api-unavailable")).toMatchObject([{ start, end }]);
  });
});
