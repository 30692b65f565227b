import { expect, it } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";
import { Scenario } from "../../scenario";
import { activeAlerts } from ".";

it("cites each of the alerts that share a name at its own place", async () => {
  const cluster = new Scenario();
  cluster.node("worker-0");
  for (const [at, job] of ["cart", "till"].entries())
    cluster.alert("TargetDown", 100 + at, { job }, "Down. ".repeat(200));
  const { snapshot, dispose } = await indexFiles(cluster.mustGather());
  await dispose();
  expect(activeAlerts(snapshot).map(({ evidence }) => /"job":"(\w+)"/.exec(evidence.text)?.[1])).toEqual([
    "cart",
    "till",
  ]);
});
