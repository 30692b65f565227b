// What holds on every page: zones, filters, selection, scrolling, focus, failures and narrow windows.
import { expect, type Locator, type Page, test } from "@playwright/test";
import { exampleFiles, Scenario } from "../lib/scenario";
import { serverForFile } from "./support";
import { rangeOf } from "./support/timeline";

const server = serverForFile();
let id: string;
let broken: string;
let shop: string;

test.beforeAll(async () => {
  ({ id } = await server.upload(exampleFiles("broken"), "example.tar"));
  broken = `${server.url}/a/${id}`;
  const cluster = new Scenario();
  for (let n = 1; n <= 120; n++)
    cluster.pod("shop", `cart-${n}`, { node: "worker-0" }).set({ status: { podIP: `10.0.0.${n}` } });
  for (let n = 10; n < 30; n++) cluster.alert(`Alert${n}`, 600);
  const { log } = cluster.pod("shop", "till", { node: "worker-0" }).container("till");
  for (let n = 1; n <= 1500; n++) log.info(n, `request ${n} served`);
  log.info(2000, `"Refused" customer="Ann Lee" reason=expired ${"padding ".repeat(60)}needle`);
  const rules = Array.from({ length: 300 }, (_, n) => ({ name: `rule-${n}`, query: `up{job="${"x".repeat(50)}"}` }));
  const audit = (namespace: string) =>
    JSON.stringify({
      kind: "Event",
      apiVersion: "audit.k8s.io/v1",
      verb: "delete",
      objectRef: { resource: "pods", namespace },
      user: { username: "ann" },
      requestReceivedTimestamp: "2025-03-04T10:10:00.000000Z",
      stageTimestamp: "2025-03-04T10:10:00.000000Z",
    });
  const files = {
    ...cluster.mustGather(),
    "extra/rules.json": JSON.stringify({ rules }),
    "audit_logs/kube-apiserver/master-0-audit.log": `${audit("shop")}\n${audit("bank")}\n`,
  };
  shop = `${server.url}/a/${(await server.upload(files, "shop.tar")).id}`;
});

const openTab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
const total = (page: Page) => page.getByRole("main").getByRole("status").first();
const selected = (page: Page) => page.getByRole("listbox").getByRole("option", { selected: true });
const lanesOf = (page: Page) => page.getByRole("region", { name: "Timeline", exact: true });
const detailsOf = (page: Page) => page.getByRole("complementary", { name: "Item details" });

test("sentences are in the chosen zone on the screen and in reports, and in UTC in the API", async ({ page }) => {
  const inUtc = /\d\d:\d\d UTC(?![+-])/;
  const [finding] = (await server.get(`/archives/${id}/findings`)).findings;
  expect(JSON.stringify(finding)).toMatch(inUtc);
  await page.goto(`${broken}/findings/${finding.id}?tz=Asia/Tokyo`);
  await expect(page.getByRole("main")).toContainText(finding.chain[0].label);
  await expect(page.getByRole("main")).not.toContainText(inUtc);
  expect(await server.get(`/archives/${id}/report?tz=Asia/Tokyo`)).not.toMatch(inUtc);
});

test("JSON on one line is formatted and searched by row, and still cited by its own line", async ({ page }) => {
  await page.goto(`${shop}/files?path=extra/rules.json`);
  await page.getByRole("searchbox", { name: "Find in this file" }).fill("rule-29");
  await expect(selected(page)).toHaveText('"name":"rule-29",');
  await page.keyboard.press("Enter");
  await expect(selected(page)).toHaveText('"name":"rule-290",');
  await expect(total(page)).toHaveText("2 of 11 matching lines");
  await expect(page.getByRole("region", { name: "Selected line" })).toContainText("Line 1");
  await page.getByRole("button", { name: "Raw" }).click();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(1);
});

test("evidence and matches in JSON on one line open at their own row", async ({ page }) => {
  await page.goto(`${shop}/search?q=rule-250`);
  await page
    .getByRole("link")
    .filter({ has: page.locator("mark") })
    .click();
  await expect(selected(page)).toHaveText('"name":"rule-250",');
  await expect(selected(page)).toBeInViewport();
  await page.goto(`${shop}/checks/alerts`);
  await page.getByRole("table", { name: "Alerts" }).getByRole("link", { name: "Alert20" }).click();
  await expect(selected(page)).toContainText("Alert20");
  await expect(selected(page)).toBeInViewport();
});

test("a line shows its fields, Find brings its match into sight, and Go to line takes a comma", async ({ page }) => {
  await page.goto(`${shop}/logs?q=needle`);
  await page.getByRole("listbox").locator("mark").click();
  const details = page.getByRole("region", { name: "Selected line" });
  await expect(details.getByRole("definition")).toHaveText(["Ann Lee", "expired"]);
  await details.getByRole("link", { name: "Context in file" }).click();
  await expect(page.getByRole("listbox", { name: "Lines of the file" }).locator("mark")).toBeInViewport({ ratio: 1 });
  await page.getByRole("textbox", { name: "Go to line" }).fill("1,200");
  await page.keyboard.press("Enter");
  await expect(selected(page)).toContainText("request 1200 served");
  await page.getByRole("button", { name: "Close the selected line" }).press("Enter");
  await expect(page.getByRole("listbox")).toBeFocused();
});

test("a search of the logs outlasts a visit to another tab, and a new one starts afresh", async ({ page }) => {
  await page.goto(`${shop}/logs?regex=true&q=request+%5Cd00+&exclude=request+1`);
  await expect(total(page)).toHaveText("8 lines");
  await expect(page.getByRole("list", { name: "Times" }).getByRole("listitem").first()).toHaveText(/^10:\d\d/);
  await openTab(page, "Timeline");
  await expect(lanesOf(page)).toBeVisible();
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await openTab(page, "Logs");
  await expect(total(page)).toHaveText("8 lines");
  await page.getByRole("listbox").getByRole("option").last().click();
  await page.getByRole("searchbox").fill("served");
  await expect(page.getByRole("listbox").getByRole("option").filter({ hasText: "request 2 served" })).toBeInViewport();
  await expect(selected(page)).toHaveCount(0);

  await page.goto(`${shop}/logs?namespace=bank`);
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/delete pods by ann/]);
});

test("Back returns to the same rows, a new filter starts at the top, and addresses sort as numbers", async ({
  page,
}) => {
  const { resources } = await server.get(
    `/archives/${shop.split("/").at(-1)}/resources?kind=Pod&q=cart&sort=IP&limit=10`,
  );
  expect(resources.map(({ columns }: any) => columns.IP).slice(-2)).toEqual(["10.0.0.9", "10.0.0.10"]);

  await page.goto(`${shop}/resources?kind=Pod`);
  const table = page.getByRole("grid", { name: "Pod" });
  await expect(table.getByRole("link", { name: "cart-1", exact: true })).toBeVisible();
  await table.evaluate((element) => element.scrollTo(0, 1e6));
  await table.getByRole("link", { name: "till" }).click();
  await expect(page).toHaveURL(/name=till/);
  await page.goBack();
  await expect(table.getByRole("link", { name: "till" })).toBeInViewport();
  await page.getByRole("search").getByRole("searchbox").first().fill("cart");
  await expect(table.getByRole("link", { name: "cart-1", exact: true })).toBeInViewport();
});

test("Back returns to the same patterns, and a new filter takes the timeline's table to its top", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 480 });
  await page.goto(`${broken}/patterns`);
  const patterns = page.getByRole("grid", { name: "Patterns" });
  const scrolled = (box: Locator) => box.evaluate((element) => element.scrollTop);
  await expect(patterns.getByRole("link").first()).toBeVisible();
  await patterns.evaluate((element) => element.scrollTo(0, 200));
  await openTab(page, "Timeline");
  const table = page.getByRole("grid", { name: "Timeline items" });
  await expect(table.getByRole("row").nth(1)).toBeVisible();
  await page.goBack();
  await expect.poll(() => scrolled(patterns)).toBe(200);

  await page.goForward();
  await expect(table.getByRole("row").nth(1)).toBeVisible();
  await table.evaluate((element) => element.scrollTo(0, 200));
  await expect.poll(() => scrolled(table)).toBe(200);
  await page.getByRole("searchbox").fill("e");
  await expect.poll(() => scrolled(table)).toBe(0);
});

test("the details show nothing of the last item while the next loads, and list all that was near", async ({ page }) => {
  await page.goto(`${shop}/timeline?kind=Pod&from=2025-03-04T00:00:00Z&to=2025-03-05T00:00:00Z`);
  const rows = page.getByRole("grid", { name: "Timeline items" }).getByRole("row");
  await rows.nth(1).click();
  await detailsOf(page)
    .getByRole("button", { name: /^Around then/ })
    .click();
  const nearby = detailsOf(page).getByRole("listitem");
  await expect(nearby).toHaveCount(25);
  await detailsOf(page).getByRole("button", { name: "Show all" }).click();
  await expect(nearby.nth(100)).toBeAttached();
  await page.route("**/timeline/items/**", () => {});
  await rows.nth(2).click();
  await expect(rows.nth(2)).toHaveAttribute("aria-selected", "true");
  await expect(detailsOf(page)).not.toContainText("cart-1");
});

test("a request that fails says so, and can be tried again", async ({ page }) => {
  const json = { error: { code: "internal", message: "The disk failed." } };
  await page.route("**/logs/summary*", (route) => route.fulfill({ status: 500, json }), { times: 1 });
  await page.goto(`${shop}/logs?pod=till`);
  await expect(page.getByText("The disk failed.")).toBeVisible();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(total(page)).toHaveText("1,501 lines");
  await expect(page.getByText("The disk failed.")).toBeHidden();
});

test("the timeline's keys, details and range form keep the user's place", async ({ page }) => {
  await page.goto(`${broken}/timeline?q=code 255 (Error)`);
  const table = page.getByRole("grid", { name: "Timeline items" });
  await expect(table.getByRole("row").nth(1)).toBeVisible();
  await lanesOf(page).press("t");
  await expect(table).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await detailsOf(page)
    .getByRole("button", { name: /^Elsewhere/ })
    .click();
  await page.reload();
  await expect(detailsOf(page).getByRole("region", { name: "Trouble and change elsewhere" })).toBeVisible();

  const item = await server.get(`/archives/${id}/timeline/items/${new URL(page.url()).searchParams.get("item")}`);
  await page.mouse.move(0, 0);
  const before = await rangeOf(lanesOf(page));
  for (let press = 0; press < 10; press++) await page.keyboard.press("w");
  await expect.poll(async () => (await rangeOf(lanesOf(page))).length).toBeLessThan(before.length / 50);
  const { from, to } = await rangeOf(lanesOf(page));
  expect(Date.parse(item.start) >= from && Date.parse(item.start) <= to).toBe(true);
  await page.getByRole("button", { name: "Close details" }).press("Enter");
  await expect(table).toBeFocused();

  await page.goto(`${broken}/timeline`);
  await page.getByRole("button", { name: /^Time range/ }).click();
  await expect(page.getByLabel("From (UTC)")).toHaveValue(/^2025-03-04 /);
  await page.getByLabel("From (UTC)").fill("9:15");
  await page.getByLabel("To (UTC)").fill("09:20");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/from=2025-03-04T09:15:00Z&to=2025-03-04T09:20:00Z/);
});

test("a pinned lane keeps its items under a filter, and stays in sight above the details", async ({ page }) => {
  const lane = "ClusterOperator//kube-apiserver";
  await page.goto(`${broken}/timeline?pin=${lane}&kind=Pod&from=2025-03-04T09:30:00Z&to=2025-03-04T09:50:00Z`);
  const row = lanesOf(page).getByRole("listitem").first();
  await expect(row).toContainText("kube-apiserver");
  await expect(async () => {
    await page.mouse.move(800 + Math.random() * 9, (await row.boundingBox())!.y + 9);
    await expect(page.getByRole("tooltip")).toContainText("Degraded=True", { timeout: 1000 });
  }).toPass();

  const [item] = (await server.get(`/archives/${id}/timeline?kind=Pod&sort=object&order=desc&limit=1`)).items;
  await page.goto(`${broken}/timeline?item=${item.id}`);
  await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText(item.label);
  await page.setViewportSize({ width: 1280, height: 480 });
  await expect(lanesOf(page).getByRole("listitem").filter({ hasText: item.object.name }).first()).toBeInViewport();
});

test("no table cuts a time short, whatever the zone's name", async ({ page }) => {
  for (const view of ["resources?kind=Event", "timeline?", "patterns?", "coverage?"]) {
    for (const zone of ["UTC", "Asia/Kolkata"]) {
      await page.goto(`${broken}/${view}&tz=${zone}`);
      const times = page.getByRole("grid").locator("td time");
      await expect(times.first()).toBeAttached();
      const cut = await times.evaluateAll(
        (all) =>
          all.filter((time) => {
            const text = new Range();
            text.selectNodeContents(time);
            const cell = time.closest("td")!;
            const edge = cell.getBoundingClientRect().right - Number.parseFloat(getComputedStyle(cell).paddingRight);
            return text.getBoundingClientRect().right > edge;
          }).length,
      );
      expect.soft(cut, `${view} in ${zone}`).toBe(0);
    }
  }
});

for (const width of [1024, 390]) {
  test(`at ${width} px every control of the header is in reach, and no page scrolls sideways`, async ({ page }) => {
    const [finding] = (await server.get(`/archives/${id}/findings`)).findings;
    await page.setViewportSize({ width, height: 800 });
    for (const view of [
      "",
      `/findings/${finding.id}`,
      "/timeline",
      "/resources?kind=Pod",
      "/checks/capacity",
      "/logs?q=route",
    ]) {
      await page.goto(broken + view);
      await expect(page.getByRole("button", { name: "Export report" })).toBeInViewport({ ratio: 1 });
      await expect(page.getByRole("button", { name: "Theme" })).toBeInViewport({ ratio: 1 });
      await expect(page.locator("[data-loading]")).toHaveCount(0);
      await expect(page.getByText("This page could not be drawn")).toBeHidden();
      const beyond = await page
        .getByRole("main")
        .evaluate(
          (main) =>
            Math.max(...[main, ...main.querySelectorAll(":scope > :not(nav)")].map((box) => box.scrollWidth)) -
            innerWidth,
        );
      expect.soft(beyond, view).toBeLessThanOrEqual(0);
      const crushed = await page
        .locator("table th")
        .evaluateAll((headings) =>
          headings.filter((th) => th.checkVisibility() && th.scrollWidth > th.clientWidth).map((th) => th.textContent),
        );
      expect.soft(crushed, view).toEqual([]);
    }
    await expect(page.getByRole("listbox").locator("mark").first()).toBeInViewport({ ratio: 1 });

    const widthOf = async (box: Locator) => (await box.boundingBox())!.width;
    await page.goto(`${broken}/sql`);
    expect(await widthOf(page.getByRole("region", { name: "Query and result" }))).toBeGreaterThan(width / 2);
    await page.goto(`${server.url}/compare?a=${id}&b=${shop.split("/").at(-1)}`);
    const subject = page.getByRole("list", { name: "Differences" }).getByText(finding.title, { exact: true });
    expect(await widthOf(subject)).toBeGreaterThan(200);
    await expect(page.getByRole("button", { name: /^Side B/ })).toBeInViewport({ ratio: 1 });
  });
}
