import { readFile } from "node:fs/promises";
import { expect, type Page, test } from "@playwright/test";
import { exampleFiles } from "../lib/scenario";
import { serverForFile } from "./support";
import { expectAccessible } from "./support/accessibility";
import { rangeOf } from "./support/timeline";

const server = serverForFile();
let healthy: string;
let broken: string;
let pair: string;

test.beforeAll(async () => {
  healthy = (await server.upload(exampleFiles("healthy"), "healthy.tar")).id;
  broken = (await server.upload(exampleFiles("broken"), "broken.tar")).id;
  pair = `${server.url}/compare?a=${healthy}&b=${broken}`;
});

const rowOf = (page: Page, subject: string) =>
  page
    .getByRole("list", { name: "Differences" })
    .getByRole("button")
    .filter({ has: page.getByText(subject, { exact: true }) });
const timelineOf = (page: Page, side: string) => page.getByRole("region", { name: `Timeline of ${side}` });
const openTab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("button", { name }).click();

async function rangesOf(page: Page) {
  return { a: await rangeOf(timelineOf(page, "A")), b: await rangeOf(timelineOf(page, "B")) };
}

async function pick(page: Page, side: string, words: string) {
  await page.getByRole("button", { name: `Pick in ${side}` }).press("Enter");
  await page.getByRole("searchbox", { name: `Find an item in ${side}` }).fill(words);
  const first = page
    .getByRole("list", { name: `Items in ${side}` })
    .getByRole("button")
    .first();
  await expect(first).toContainText(words);
  await first.press("Enter");
  await expect(page.getByRole("region", { name: `Picked in ${side}` })).toContainText(words);
}

test("tick two, read a difference, align the timelines on it, swap, and share the link", async ({ page, browser }) => {
  await page.goto(server.url);
  for (const name of ["healthy.tar", "broken.tar"])
    await page.getByRole("checkbox", { name: `Compare ${name}` }).check();
  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await expect(page).toHaveURL(pair);
  await expect(page.getByRole("list", { name: "Differences" }).getByRole("listitem").first()).toContainText(
    "Found in B only",
  );
  await expect(rowOf(page, "Operator kube-apiserver")).toContainText(/A: Available.*B: Degraded/);

  await rowOf(page, "Network plugin start-up (SDN)").press("Enter");
  for (const side of ["A", "B"]) {
    await expect(
      page
        .getByRole("region", { name: `Evidence in ${side}` })
        .getByRole("figure")
        .first(),
    ).toContainText(/sdn/i);
  }
  await page.getByRole("button", { name: "Align the timelines on these moments" }).click();
  await expect(page.getByLabel("Align on")).toHaveValue("item");
  for (const side of ["A", "B"])
    await expect(timelineOf(page, side).getByRole("listitem").first()).toContainText("sdn-");

  const opening = await rangesOf(page);
  await timelineOf(page, "A").press("w");
  await expect.poll(async () => (await rangesOf(page)).b.length).toBeLessThan(opening.b.length);
  const zoomed = await rangesOf(page);
  await timelineOf(page, "B").press("d");
  await expect.poll(async () => (await rangesOf(page)).a.from).toBeGreaterThan(zoomed.a.from);
  const moved = await rangesOf(page);
  expect(moved.a.length).toBeCloseTo(moved.b.length, -1);
  expect(moved.a.from - moved.b.from).toBeCloseTo(opening.a.from - opening.b.from, -1);

  await page.getByRole("button", { name: "Swap sides" }).click();
  await expect(page.getByRole("button", { name: "Side A: broken.tar" })).toBeVisible();
  await expect
    .poll(() => rangesOf(page).then(({ a, b }) => a.from - b.from))
    .toBeCloseTo(moved.b.from - moved.a.from, -1);
  const swapped = await rangesOf(page);

  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("textbox", { name: "Short link" })).toHaveValue(/^http/);
  const colleague = await (await browser.newContext()).newPage();
  await colleague.goto(await page.getByRole("textbox", { name: "Short link" }).inputValue());
  await expect(colleague.getByRole("button", { name: "Side A: broken.tar" })).toBeVisible();
  await expect.poll(() => rangesOf(colleague)).toEqual(swapped);
  await openTab(colleague, "Differences");
  await colleague.getByRole("region", { name: "Evidence in A" }).getByRole("figure").getByRole("link").first().click();
  await expect(colleague).toHaveURL(new RegExp(`/a/${broken}/`));
  await colleague.close();

  await page.goBack();
  await expect(page.getByRole("button", { name: "Side A: healthy.tar" })).toBeVisible();
});

test("the timelines align on each anchor, and on items picked from the keyboard", async ({ page }) => {
  const { archives } = await server.get(`/compare?a=${healthy}&b=${broken}`);
  const apart = (field: string) => Date.parse(archives.a[field]) - Date.parse(archives.b[field]);
  const expectApart = (expected: number) =>
    expect.poll(() => rangesOf(page).then(({ a, b }) => a.from - b.from)).toBeCloseTo(expected, -1);
  await page.goto(`${pair}&view=timelines`);
  const anchors = {
    "Install start": apart("installStartedAt"),
    "Upgrade start": apart("upgradeStartedAt"),
    "Collection time": apart("collectedAt"),
    "Wall clock": 0,
  };
  for (const [label, expected] of Object.entries(anchors)) {
    await page.getByLabel("Align on").selectOption({ label });
    await expectApart(expected);
  }

  await pick(page, "A", "kube-apiserver");
  await pick(page, "B", "Degraded");
  await page.getByRole("button", { name: "Align on the picked items" }).click();
  const query = new URL(page.url()).searchParams;
  const startOf = async (id: string, item: string) =>
    Date.parse((await server.get(`/archives/${id}/timeline/items/${query.get(item)}`)).start);
  await expectApart((await startOf(healthy, "itemA")) - (await startOf(broken, "itemB")));
});

test("logs show what only the broken side says, and configuration has a raw form", async ({ page }) => {
  await page.goto(pair);
  await openTab(page, "Logs");
  await page
    .getByRole("list", { name: "Templates" })
    .getByRole("button", { name: /no route to host/ })
    .first()
    .click();
  await page.getByRole("link", { name: "All such lines" }).click();
  await expect(page).toHaveURL(new RegExp(`/a/${broken}/logs\\?pattern=`));
  await expect(page.getByText("no route to host").first()).toBeVisible();
  await page.goBack();

  await openTab(page, "Configuration");
  await page.getByRole("button", { name: /^Status only/ }).click();
  await page
    .getByRole("list", { name: "Resources" })
    .getByRole("button", { name: /^ClusterOperator kube-apiserver/ })
    .click();
  const lines = page.getByRole("region", { name: "Lines" });
  await expect(lines).toContainText("<time>");
  await expect(lines).not.toContainText(/\d{4}-\d\d-\d\dT/);
  await page.getByRole("button", { name: "Raw" }).click();
  await expect(page).toHaveURL(/raw=/);
  await page.reload();
  await expect(lines).toContainText(/\d{4}-\d\d-\d\dT/);

  await page.getByRole("button", { name: "Export report" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download HTML" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("Network plugin start-up");
});

test("from an archive: against itself nothing differs, and a bad side says why", async ({ page }) => {
  await page.goto(`${server.url}/a/${broken}`);
  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await page
    .getByRole("list", { name: "Archives" })
    .getByRole("button", { name: /broken.tar/ })
    .click();
  await expect(page.getByText("Nothing differs")).toBeVisible();

  const failed = await server.settled((await server.post(Buffer.alloc(4096, "\0\x01\xfe", "latin1"), "junk.bin")).id);
  await page.goto(`${server.url}/compare?a=${failed.id}&b=unknown&view=x&offsetFrom=soon`);
  await expect(page.getByText("junk.bin could not be indexed, so it cannot be compared")).toContainText(failed.error!);
  await expect(page.getByText("No such archive")).toBeVisible();
});

test("a side that is still indexing says so, and the comparison then opens by itself", async ({ page }) => {
  const route = `**/api/v1/archives/${broken}`;
  const archive = { ...(await server.get(`/archives/${broken}`)), state: "indexing" };
  await page.route(route, (request) => request.fulfill({ json: archive }));
  await page.goto(pair);
  await expect(page.getByText("broken.tar is still being indexed")).toBeVisible();
  await page.unroute(route);
  await expect(rowOf(page, "Operator kube-apiserver")).toBeVisible();
});

test("no tab has a serious accessibility violation", async ({ page }) => {
  await page.goto(pair);
  await rowOf(page, "Operator kube-apiserver").click();
  await expectAccessible(page, "differences");
  await openTab(page, "Timelines");
  await pick(page, "B", "Degraded");
  await page.getByRole("button", { name: "Pick in A" }).click();
  await expectAccessible(page, "timelines");
  await page.keyboard.press("Escape");
  await openTab(page, "Logs");
  await page.getByRole("list", { name: "Templates" }).getByRole("button").first().click();
  await expectAccessible(page, "logs");
  await page.goto(`${pair}&view=configuration&change=status`);
  await expect(page.getByRole("region", { name: "Lines" })).toBeVisible();
  await expectAccessible(page, "configuration");
});
