import { expect, type Page, test } from "@playwright/test";
import { checkedCluster } from "../lib/analysis/checks/testing/cluster";
import { serverForFile } from "./support";

const server = serverForFile();
let archive: string;

test.beforeAll(async () => {
  archive = `${server.url}/a/${(await server.upload(checkedCluster())).id}`;
});

const row = (page: Page, table: string, text: string | RegExp) =>
  page.getByRole("table", { name: table, exact: true }).getByRole("row").filter({ hasText: text });

test("which checks did not pass, and on what evidence?", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(archive);
  await expect(page.getByRole("button", { name: "Export report" })).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: /checks did not pass/ }).click();
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Checks" })).toHaveAttribute(
    "aria-current",
    "page",
  );
  await expect(page.getByRole("listitem", { name: "Certificate requests" })).toContainText("not collected");
  const budgets = page.getByRole("listitem", { name: "Disruption budgets" });
  await budgets.getByText("Disruption budgets").click();
  await expect(budgets.getByRole("figure")).toContainText("disruptionsAllowed: 0");
});

test("who leads etcd, and how slow has it been?", async ({ page }) => {
  await page.goto(`${archive}/checks/etcd`);
  await expect(row(page, "Members", "leader")).toContainText("master-1");
  await expect(row(page, "Speed", /Slow requests.*master-0/)).toContainText("1 min 3 s");
  await page.getByRole("group", { name: "How long each took" }).locator("text", { hasText: "1 min 3 s" }).click();
  await expect(page).toHaveURL(/timeline\?from=2025-03-04T10:10:00Z/);
});

test("when does the shop's certificate expire, and where is it?", async ({ page }) => {
  await page.goto(`${archive}/checks/certificates`);
  await expect(row(page, "Certificates", "shop.example.com")).toContainText(/in 10 d.*Secret shop\/soon/);
  await expect(row(page, "Certificates", "retired-root")).toHaveCount(0);
  await page.getByRole("button", { name: "Also those not in use" }).click();
  await expect(row(page, "Certificates", "retired-root")).toContainText("Only kept");
});

test("who still calls an API that the upgrade removes?", async ({ page }) => {
  await page.goto(`${archive}/checks/upgrade`);
  await expect(row(page, "APIs due for removal", "flowschemas")).toContainText("system:serviceaccount:shop:legacy");
});

test("why did the operator not install?", async ({ page }) => {
  await page.goto(`${archive}/checks/operators`);
  await expect(row(page, "Installed operators", "cache")).toContainText(/copied to 2 namespaces.*a role is invalid/);
});

test("how full is the worker?", async ({ page }) => {
  await page.goto(`${archive}/checks/capacity`);
  await expect(row(page, "Capacity", "worker-0")).toContainText("93% 1.85 of 2 cores");
  await expect(page.getByText("Every figure is a lower bound")).toBeVisible();
});

test("what does the node's next config change?", async ({ page }) => {
  await page.goto(`${archive}/checks/machine-config`);
  await page.getByRole("link", { name: "What changes" }).click();
  await expect(page.getByRole("button", { name: /tune.service/ })).toContainText("added");
  await expect(page.getByRole("region", { name: "Lines" }).locator("mark")).toHaveText(["250", "500"]);
});

test("who loads the API, and with what?", async ({ page }) => {
  await page.goto(`${archive}/checks/api-load`);
  await page.getByRole("button", { name: "robot" }).click();
  await expect(page.getByRole("table", { name: "Verbs" }).getByRole("button")).toHaveText(["list"]);
});

test("what fires, and which target is down?", async ({ page }) => {
  await page.goto(`${archive}/checks/alerts`);
  await expect(page.getByRole("link", { name: "Runbook" })).toHaveAttribute(
    "href",
    "https://runbooks.example.com/disk",
  );
  await expect(row(page, "Targets that are down", "web")).toContainText("connection refused");
});

test("what is behind this host, which pod does it miss, and who changed it?", async ({ page }) => {
  await page.goto(archive);
  await page.getByRole("button", { name: "Jump to" }).click();
  await page.getByRole("dialog").getByRole("combobox").fill("www.apps.example.com");
  await page.getByRole("option", { name: /Route/ }).click();
  await expect(row(page, "What it needs", "web-1")).toContainText("through Service web");
  await row(page, "What it needs", "forwards to").getByRole("link").click();
  await expect(row(page, "Near misses", "web-2")).toContainText("has tier=canary");
  await expect(row(page, "Who touched it", "ann")).toContainText("patch");
});

test("where is maxPods set, and how do two of its holders differ?", async ({ page }) => {
  await page.goto(`${archive}/logs?q=maxPods`);
  await page.getByRole("link", { name: "Search objects and other files too" }).click();
  await expect(page.getByRole("status").filter({ hasText: "5 lines in 4 files" })).toBeVisible();
  await page.getByRole("link", { name: "Widget big" }).click();
  await page.getByRole("button", { name: "Beside another" }).click();
  await page.getByLabel("Compare with").selectOption("shop/small");
  await expect(page.getByText("2 lines differ")).toBeVisible();
});

test("an old link to Patterns opens as a mode of Logs", async ({ page }) => {
  await page.goto(`${archive}/patterns?sort=rarest`);
  await expect(page.getByRole("grid", { name: "Patterns" })).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Views" }).locator("[aria-current]")).toHaveText("Logs");
});
