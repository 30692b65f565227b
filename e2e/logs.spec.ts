import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { Scenario } from "../lib/scenario";
import { serverForFile } from "./support";

const server = serverForFile();
const LINES = 5000;
let archive: string;

test.beforeAll(async () => {
  const cluster = new Scenario();
  const logs = ["cart", "till"].map(
    (name) => cluster.pod("shop", `${name}-1`, { node: "worker-0" }).container(name).log,
  );
  for (let n = 1; n <= LINES; n++) logs[n % 2]!.info(n + (n > 2500 ? 40 : 0), `request ${n} served`);
  cluster
    .pod("shop", "dump-1")
    .container("dump")
    .log.info(7000, `${"lorem ipsum ".repeat(850_000)}needle`);
  cluster
    .pod("shop", "cart-1")
    .labels({ tier: "web" })
    .set({ metadata: { managedFields: [{ manager: "bookkeeper" }] } });
  archive = `${server.url}/a/${(await server.upload(cluster.mustGather())).id}`;
});

const list = (page: Page) => page.getByRole("listbox");
const line = (page: Page, n: number) =>
  list(page)
    .getByRole("option")
    .filter({ hasText: `request ${n} served` });

test("scrolls both ways without a gap, holding a bounded number of lines", async ({ page }) => {
  await page.goto(`${archive}/logs?at=2025-03-04T10:42:00Z`);
  await expect(line(page, 2500)).toBeInViewport();
  await expect(list(page).getByText("41 s of silence")).toBeInViewport();
  for (const [top, reached] of [
    [0, 1100],
    [1e9, 3900],
  ] as const) {
    await expect(async () => {
      if ((await line(page, reached).count()) === 0)
        await list(page).evaluate((element, to) => element.scrollTo(0, to), top);
      expect(await line(page, reached).count()).toBe(1);
    }).toPass({ intervals: [100] });
    const numbers = (await list(page).getByRole("option").allTextContents()).map((text) =>
      Number(/request (\d+)/.exec(text)![1]),
    );
    expect(numbers).toEqual(numbers.map((_, position) => numbers[0]! + position));
    expect(numbers.length).toBeLessThan(1000);
  }
});

test("lines hold still while earlier ones load, and the address keeps the place", async ({ page }) => {
  await page.goto(`${archive}/logs?at=2025-03-04T10:42:00Z&wrap=true`);
  await expect(line(page, 2400)).toBeAttached();
  await list(page).press("Shift");
  await line(page, 2340).evaluate((row) => row.scrollIntoView());
  await expect(line(page, 2150)).toBeAttached();
  const fromTop = async () => (await line(page, 2340).boundingBox())!.y - (await list(page).boundingBox())!.y;
  await expect.poll(async () => Math.abs(await fromTop())).toBeLessThan(2);

  await expect(page).toHaveURL(/top=\S+cart\S+:1170/);
  await page.reload();
  await expect(line(page, 2300)).toBeAttached();
  await expect.poll(async () => Math.abs(await fromTop())).toBeLessThan(2);
  await page.keyboard.press("/");
  await page.keyboard.type("served");
  await expect(page.getByRole("main").getByRole("status").first()).toHaveText("5,000 lines");
});

test("a search that the user has moved on from is cancelled", async ({ page }) => {
  await page.route(/api.*q=slow/, () => {});
  const asked = page.waitForRequest(/\/logs\?.*q=slow.*limit=/);
  await page.goto(`${archive}/logs?q=slow`);
  const request = await asked;
  const dropped = page.waitForEvent("requestfailed", (failed) => failed === request);
  await page.getByRole("searchbox", { name: "Search the logs" }).fill("request 77 ");
  expect((await dropped).failure()!.errorText).toContain("ABORTED");
  await expect(line(page, 77)).toBeVisible();
});

test("matches are saved as text, and Enter steps through them in their file", async ({ page }) => {
  await page.goto(`${archive}/logs?q=request+12&pod=cart-1`);
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8").match(/:\d+:.*request 12/g)).toHaveLength(56);
  await line(page, 12).click();
  await page.getByRole("link", { name: "Context in file" }).click();
  await page.getByRole("searchbox", { name: "Find in this file" }).fill("request 30");
  const selected = list(page).getByRole("option", { selected: true });
  await expect(selected).toContainText("request 30 served");
  await page.keyboard.press("Enter");
  await expect(selected).toContainText("request 300 served");
});

test("the keyboard selects lines, and Back returns to one far away", async ({ page }) => {
  await page.goto(`${archive}/logs?pod=cart-1&pod=till-1`);
  await line(page, 3).click();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("region", { name: "Selected line" })).toContainText("request 4 served");
  await page.keyboard.press("End");
  await expect(line(page, LINES)).toBeInViewport();
  await page.goBack();
  await expect(line(page, 4)).toBeInViewport();
});

test("a bad pattern is explained, and exclusions, sources and the histogram narrow a search", async ({ page }) => {
  await page.goto(`${archive}/logs?regex=true&q=(`);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("not a valid regular expression");
  await page.getByRole("searchbox", { name: "Search the logs" }).fill("request \\d00 ");
  const total = page.getByRole("main").getByRole("status").first();
  await expect(total).toHaveText("9 lines");
  await page.getByRole("textbox", { name: "Exclude" }).fill("request [12]");
  await page.keyboard.press("Enter");
  await expect(total).toHaveText("7 lines");
  await page.getByRole("button", { name: "Sources" }).click();
  await page.getByRole("checkbox", { name: /till-1/ }).check();
  await expect(total).toHaveText("0 lines");

  await page.goto(`${archive}/logs?pod=cart-1`);
  const histogram = page.getByRole("slider");
  await histogram.dragTo(histogram, { sourcePosition: { x: 200, y: 20 }, targetPosition: { x: 300, y: 20 } });
  await expect(page).toHaveURL(/from=.*&to=/);
  await expect(total).toHaveText(/^2\d\d lines$/);
});

test("a line of 10 MB is shown around its match, in the logs and in its file", async ({ page }) => {
  await page.goto(`${archive}/logs?q=NEEDLE`);
  await list(page).locator("mark").click();
  await page.getByRole("link", { name: "Context in file" }).click();
  await expect(page.getByRole("listbox", { name: "Lines of the file" }).locator("mark")).toHaveText("needle");
  expect((await page.content()).length).toBeLessThan(200_000);
});

test("Ctrl+K opens an object, whose YAML unfolds at a match", async ({ page }) => {
  await page.goto(`${archive}/resources?kind=Pod&labels=tier%3Dweb`);
  await expect(page.getByRole("grid").getByRole("link")).toHaveText(["cart-1"]);
  await page.keyboard.press("Control+k");
  await page.keyboard.type("pod cart-1");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "YAML" }).click();
  const yaml = page.getByRole("region", { name: "YAML" });
  await expect(yaml).toContainText("managedFields:1 line folded");
  await page.getByRole("searchbox", { name: "Find in the YAML" }).fill("BOOKKEEPER");
  await expect(yaml.locator("mark")).toHaveText("bookkeeper");
});
