import { expect, test } from "@playwright/test";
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
