import { expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../testing";

test("a refused upgrade is a finding of its own, whatever pods fail meanwhile", async () => {
  const cluster = new Scenario();
  const message = "Unable to apply 4.13.0: the image may not be safe to use";
  cluster.version().upgrading("4.13.0", 3600, message).failing(3610, "ImageVerificationFailed", message);
  const pod = cluster.pod("openshift-dns-operator", "dns-operator-x2k4q", { node: "master-0" });
  pod.container("operator").crashLooping(3500, { from: 7100, to: 7110 });
  expect((await analyse(cluster)).chains).toEqual([["upgrade-refused"], ["crash-loop"]]);
});

test("an upgrade that is under way was not refused", async () => {
  const cluster = new Scenario();
  cluster.version().upgrading("4.13.0", 7000);
  expect((await analyse(cluster)).signals("upgrade-refused")).toEqual([]);
});
