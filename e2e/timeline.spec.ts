import { expect, type Page, test } from "@playwright/test";
import { exampleFiles } from "../lib/scenario";
import { serverForFile, tarOf } from "./support";
import { rangeOf } from "./support/timeline";

const server = serverForFile();
let id: string;
let home: string;

test.beforeAll(async () => {
  ({ id } = await server.upload(exampleFiles("broken"), "example.tar"));
  home = `${server.url}/a/${id}`;
});

const lanesOf = (page: Page) => page.getByRole("region", { name: "Timeline", exact: true });
const detailsOf = (page: Page) => page.getByRole("complementary", { name: "Item details" });
const tableOf = (page: Page) => page.getByRole("grid", { name: "Timeline items" });

/** The point on the canvas where a lane's bars are at that time. */
async function pointAt(page: Page, lane: string, time: string) {
  const lanes = lanesOf(page);
  const row = (await lanes.getByRole("listitem").filter({ hasText: lane }).first().boundingBox())!;
  const canvas = (await lanes.locator("canvas").boundingBox())!;
  const { from, length } = await rangeOf(lanes);
  return [canvas.x + (canvas.width * (Date.parse(time) - from)) / length, row.y + 9] as const;
}

test("upload, zoom, select, pin, and reopen the link in another browser", async ({ page, browser }) => {
  await page.goto(server.url);
  const buffer = await tarOf({ ...exampleFiles("broken"), "README.txt": "Case 1234\n" });
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "case.tar", mimeType: "application/x-tar", buffer });
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Timeline" }).click();
  const lanes = lanesOf(page);
  await expect(lanes.getByRole("button", { name: /critical at collection: kube-apiserver/ })).toBeVisible();
  await expect(lanes.getByText("console", { exact: true })).toHaveCount(0);

  const opening = await rangeOf(lanes);
  const degraded = "2025-03-04T09:40:00Z";
  await page.mouse.move(...(await pointAt(page, "kube-apiserver", degraded)));
  await expect(page.getByRole("tooltip")).toContainText("Degraded=True");
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -300);
  await page.keyboard.up("Control");
  await page.keyboard.press("w");
  await expect(page).toHaveURL(/from=.*to=/);
  await expect.poll(async () => (await rangeOf(lanes)).length).toBeLessThan(opening.length / 2);

  await page.mouse.click(...(await pointAt(page, "kube-apiserver", degraded)));
  await expect(detailsOf(page).getByRole("figure")).toContainText("1 nodes are failing on revision 7");
  await expect(tableOf(page).getByRole("row", { selected: true })).toContainText("Degraded");
  await lanes.getByRole("button", { name: /kube-scheduler Operator/ }).hover();
  await lanes.getByRole("button", { name: "Pin kube-scheduler", exact: true }).click();
  await page.getByRole("group", { name: "Group by" }).getByRole("button", { name: "Namespace" }).click();
  await expect(page).toHaveURL(/group=namespace/);

  const colleague = await (await browser.newContext()).newPage();
  await colleague.goto(page.url());
  await expect(detailsOf(colleague).getByRole("heading", { name: "Degraded", exact: true })).toBeVisible();
  await expect(lanesOf(colleague).getByRole("listitem").first()).toContainText("kube-scheduler");
  await expect(colleague.getByRole("button", { name: "Namespace", exact: true, pressed: true })).toBeVisible();
  await expect.poll(() => rangeOf(lanesOf(colleague))).toEqual(await rangeOf(lanes));
  await colleague.close();

  for (let step = 0; step < 3; step++) await page.goBack();
  await expect(detailsOf(page)).toHaveCount(0);
  // On a busy machine the wheel and the key may have been too far apart to count as one gesture.
  while (page.url().includes("from=")) await page.goBack();
  await expect.poll(() => rangeOf(lanes)).toEqual(opening);
});

test("malformed parameters still open the archive", async ({ page }) => {
  await page.goto(
    `${home}/timeline?from=yesterday&to=%00&group=colour&pin=%&sort=x&severity=loud&finding=none&spanTo=1&item=nope&step=-3`,
  );
  await expect(lanesOf(page).getByRole("button", { name: /kube-apiserver Operator/ })).toBeVisible();
  await expect(tableOf(page).getByRole("row").nth(1)).toBeVisible();
  await expect(detailsOf(page)).toContainText("no such item");
  await expect(page.getByText("No such finding", { exact: true })).toBeVisible();
});

test("the table follows filters and sorts, and keys step through a lane", async ({ page }) => {
  await page.goto(`${home}/timeline`);
  await page.getByRole("searchbox").fill("code 255 (Error)");
  await expect(page.getByRole("heading", { name: "2 items in view" })).toBeVisible();
  await tableOf(page).getByRole("button", { name: "Start" }).click();
  await tableOf(page).getByRole("button", { name: "Start" }).click();
  await expect(page).toHaveURL(/sort=start&order=desc/);
  await expect(tableOf(page).getByRole("row").nth(1)).toContainText("09:17:28");
  await tableOf(page).getByRole("row").nth(1).click();
  await detailsOf(page)
    .getByRole("button", { name: /Around then on this node/ })
    .click();
  await expect(detailsOf(page).getByRole("region", { name: /On harbor-master-1/ })).toContainText("SDN starting");

  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(async () => {
    await page.keyboard.press(",");
    await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText("Ran", { timeout: 5000 });
  }).toPass();
  await page.keyboard.press("f");
  await expect.poll(async () => (await rangeOf(lanesOf(page))).length).toBe(13_000);
});

test("a filter whose matches lie at other times offers them", async ({ page }) => {
  await page.goto(`${home}/timeline?from=2025-03-04T09:50:00Z&to=2025-03-04T09:51:00Z&q=code 255 (Error)`);
  await expect(page.getByText("No items in this range")).toBeVisible();
  await page.getByRole("button", { name: "Show 2 more at other times" }).click();
  await expect(page.getByRole("heading", { name: "2 items in view" })).toBeVisible();
});

test("dragging pans, and a range selected on the ruler takes a note", async ({ page }) => {
  await page.goto(`${home}/timeline?from=2025-03-04T09:00:00Z&to=2025-03-04T10:00:00Z`);
  const lanes = lanesOf(page);
  await expect(lanes.getByRole("listitem").first()).toBeVisible();
  const { x, y, width } = (await lanes.locator("canvas").boundingBox())!;
  async function drag(from: number, to: number, down: number) {
    await page.mouse.move(x + width * from, y + down);
    await page.mouse.down();
    await page.mouse.move(x + width * to, y + down, { steps: 4 });
    await page.mouse.up();
  }
  await drag(0.25, 0.75, 100);
  await expect(page).toHaveURL(/from=2025-03-04T08:(30:0|29:5)/);

  await drag(0.75, 0.85, 10);
  await expect(page.getByRole("heading", { name: /items in the selection/ })).toBeVisible();
  await page.getByRole("button", { name: "Add note" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill("Was it drained first?");
  await page.getByRole("button", { name: "Save note" }).click();
  await page.getByRole("button", { name: "Clear the selection" }).click();
  await page.mouse.move(x + width * 0.75 + 10, y + 47);
  await expect(page.getByRole("tooltip")).toHaveText("Was it drained first?");
});

test("a finding's page shows its chain, and leads to it on the timeline", async ({ page }) => {
  const [finding] = (await server.get(`/archives/${id}/findings`)).findings;
  await page.goto(`${home}/findings`);
  await page.getByRole("link", { name: finding.title }).click();
  const chain = page.getByRole("list", { name: "From cause to symptom" });
  await expect(chain.getByRole("heading")).toHaveCount(finding.chain.length);
  await expect(chain).toContainText(finding.chain[1].why);
  await expect(page.getByRole("region", { name: finding.peers.title })).toContainText("harbor-worker-0");
  await expect(page.getByRole("region", { name: "Next steps" })).toContainText(finding.commands[0].command);
  const small = await rangeOf(page.getByRole("region", { name: "Timeline of the chain" }));
  expect(small.from).toBeLessThan(Date.parse(finding.chain[0].gaps[0].start));
  expect(small.length).toBeLessThan(60_000);

  const { line } = finding.chain[0].evidence[0];
  await chain.getByRole("figure").first().getByRole("link").click();
  await expect(page).toHaveURL(new RegExp(`/files\\?path=.*&line=${line}`));
  await page.goBack();

  await page.getByRole("link", { name: "Show on timeline" }).click();
  await expect(page.getByRole("button", { name: "Hide the chain" })).toBeVisible();
  await expect(lanesOf(page).getByRole("listitem").nth(1)).toContainText(finding.chain[0].object.name);
  const { from, to, length } = await rangeOf(lanesOf(page));
  for (const { start } of finding.chain) expect(Date.parse(start) >= from && Date.parse(start) <= to).toBe(true);
  expect(length).toBeLessThan(30 * 60_000);

  const details = page.getByRole("complementary", { name: "Link details" });
  await page.mouse.click(...(await pointAt(page, finding.chain[0].object.name, finding.chain[0].start)));
  await expect(details.getByRole("heading", { level: 2 })).toHaveText(finding.chain[0].label);
  await page.keyboard.press(".");
  await expect(details).toContainText(finding.chain[1].why);
  await details.getByRole("button", { name: /Around then on this node/ }).click();
  await details
    .getByRole("region", { name: "Under way then" })
    .getByRole("button", { name: /SDN starting/ })
    .click();
  await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText("SDN starting");
});
