import { expect, test } from "@playwright/test";
import { shop } from "../lib/analysis/diagnosis/testing/shop";
import { exampleFiles, Scenario } from "../lib/scenario";
import { serverForFile } from "./support";

const server = serverForFile();

test("an object's page leads to its finding, also when only logs name the object", async ({ page }) => {
  const whole = exampleFiles("broken");
  const withoutPods = Object.fromEntries(Object.entries(whole).filter(([path]) => !/namespaces\/.*yaml$/.test(path)));
  for (const files of [whole, withoutPods]) {
    const { id } = await server.upload(files);
    await page.goto(`${server.url}/a/${id}`);
    await page.getByRole("list", { name: "From cause to symptom" }).getByRole("link", { name: /^sdn-/ }).click();
    const findings = page.getByRole("region", { name: "Findings" });
    await expect(findings).toContainText("Step 1: Slow network plugin start");
    await expect(page.getByRole("link", { name: "Its own logs" })).toHaveCount(files === whole ? 0 : 1);
    await findings.getByRole("link").click();
    await expect(page).toHaveURL(/findings\/network-plugin-slow-start/);
  }
});

test("the timeline names an active warning, until it is dismissed", async ({ page }) => {
  const cluster = new Scenario();
  cluster
    .pod("shop", "cart", { node: "worker-0" })
    .container("app")
    .crashLooping(100, { from: 7000, to: 7010, message: "panic: no database" });
  const { id } = await server.upload(cluster.mustGather());
  await page.goto(`${server.url}/a/${id}/timeline`);
  const bar = page.getByRole("region", { name: "Finding", exact: true });
  await expect(bar).toContainText("warning");
  await bar.getByRole("link", { name: /crash-looping/ }).click();
  await Promise.all([
    page.waitForResponse((response) => response.request().method() !== "GET"),
    page.getByRole("button", { name: "Dismiss" }).click(),
  ]);
  await page.goBack();
  await expect(bar).toContainText("No active finding");
});

test("a finding draws what depends on what, names the runner-up, and its change is on the timeline", async ({
  page,
}) => {
  const { cluster, store, ordersDie } = shop({ storeScheduled: false });
  store.pod.unschedulable("0/3 nodes are available: 1 node(s) were unschedulable, 2 Insufficient cpu.");
  cluster.node("worker-2").cordoned(100);
  for (const [number, cpu] of ["1", "3"].entries()) {
    const containers = [{ name: "app", resources: { requests: { cpu } } }];
    const metadata = { annotations: { "deployment.kubernetes.io/revision": String(number + 1) } };
    const revision = cluster.object("apps/v1", "ReplicaSet", "shop", `store-${number}`).ownedBy(store.owner);
    revision.created(number * 5000).set({ metadata, spec: { template: { spec: { containers } } } });
  }
  ordersDie();
  const { id } = await server.upload(cluster.mustGather());
  await page.goto(`${server.url}/a/${id}/findings`);
  await page
    .getByRole("link", { name: /insufficient cpu/ })
    .first()
    .click();
  const parts = page.getByRole("list", { name: "What depends on what" }).getByRole("listitem");
  await expect(parts.filter({ hasText: "Cause" })).toContainText("No node fits");
  await expect(parts.filter({ hasText: /^Servicestore/ })).toContainText("No fault of its own");
  await expect(page.getByRole("region", { name: "It could also be" })).toContainText("worker-2 is cordoned");

  await page.goto(
    `${server.url}/a/${id}/timeline?kind=Change&from=${cluster.clock.field(0)}&to=${cluster.clock.field(7200)}`,
  );
  await page.getByRole("row", { name: /Revision 2 of Deployment store/ }).click();
  await expect(page.getByText("+ containers.app.resources.requests.cpu: 3").last()).toBeVisible();
});
