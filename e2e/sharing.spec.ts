import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { exampleFiles, Scenario } from "../lib/scenario";
import { serverForFile } from "./support";

const server = serverForFile();
let id: string;
let home: string;

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.beforeAll(async () => {
  ({ id } = await server.upload(exampleFiles("broken"), "shop.tar"));
  home = `${server.url}/a/${id}`;
});

test("tabs carry filters and the zone along, and Back undoes each change", async ({ page }) => {
  await page.goto(`${home}/logs?from=never&tz=Nowhere`);
  await page.getByRole("button", { name: "Time zone: UTC" }).click();
  await page.getByLabel("Find a time zone").fill("tokyo");
  await page.keyboard.press("Enter");
  await page.getByRole("search").getByRole("button", { name: "Node", exact: true }).click();
  const [node] = (await server.get(`/archives/${id}/facets`)).nodes;
  await page.getByRole("checkbox", { name: node, exact: true }).check();
  await page.keyboard.press("Escape");

  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Overview" }).click();
  await expect(page).toHaveURL(`${home}?node=${node}&tz=Asia/Tokyo`);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("UTC+09:00");
  await page.goBack();
  await expect(page.getByRole("button", { name: /^Node: / })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("search").getByRole("button", { name: "Node", exact: true })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("button", { name: "Time zone: UTC" })).toBeVisible();
});

test("a titled short link opens the same view in another browser", async ({ page, browser }) => {
  const view = `${home}/coverage?find=kubelet&tz=Europe/Prague`;
  await page.goto(view);
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("dialog")).toContainText("Copied.");
  await page.getByLabel("Title (optional)").fill("Kubelet journals");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Its title is saved.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/\/s\/[\w-]+$/);

  const colleague = await browser.newPage();
  await colleague.goto(link);
  await expect(colleague).toHaveURL(view);
  await expect(colleague.getByRole("searchbox", { name: "Find a source" })).toHaveValue("kubelet");
  await colleague.getByRole("link", { name: "Notes", exact: true }).click();
  await expect(colleague.getByRole("link", { name: "Kubelet journals" })).toBeVisible();
  await colleague.close();
});

test("a note is written, edited, exported as text in both reports, and deleted", async ({ page }, testInfo) => {
  const text = "Customer rebooted <img src=x onerror=alert(1)>";
  await page.goto(`${home}/notes`);
  await page.getByRole("button", { name: "Add note" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill("draft");
  await page.getByRole("button", { name: "Save note" }).click();
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill(text);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(text);

  const { findings } = await server.get(`/archives/${id}/findings`);
  await page.getByRole("button", { name: "Export report" }).click();
  await page.getByRole("button", { name: "Copy Markdown" }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("Customer rebooted \\<img");
  expect(await copied()).toContain(findings[0].chain[0].evidence[0].text.trim());

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download HTML" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("shop-report.html");
  const file = testInfo.outputPath("report.html");
  await download.saveAs(file);
  expect(readFileSync(file, "utf8")).not.toContain(server.url);
  const reader = await page.context().newPage();
  await reader.goto(pathToFileURL(file).href);
  await expect(reader.getByRole("heading", { name: findings[0].title })).toBeVisible();
  await expect(reader.getByRole("img", { name: "Timeline" })).toBeVisible();
  await expect(reader.getByText(text)).toBeVisible();
  await expect(reader.locator("img, script, link")).toHaveCount(0);

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete note" }).click();
  await expect(page.getByText("No notes yet")).toBeVisible();
});

test("a dismissed finding no longer leads the overview", async ({ page }) => {
  await page.goto(home);
  const headline = page.getByRole("region", { name: "Verdict" }).getByRole("heading");
  const title = await headline.innerText();
  await page.getByRole("button", { name: "Copy for the case" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(`Broken: ${title}`);
  await page.getByRole("link", { name: "See the chain" }).click();
  await page.getByRole("button", { name: "Dismiss", exact: true }).click();
  await expect(page.getByRole("button", { name: "Dismissed" })).toBeVisible();
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(headline).not.toHaveText(title);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(`“${title}” (dismissed by`);
});

test("an assumed zone is shown, and correcting it moves the lines", async ({ page }) => {
  const archive = await server.upload({ "app.log": "2025-03-04 10:00:00 starting\n2025-03-04 10:05:00 stopping\n" });
  await page.goto(`${server.url}/a/${archive.id}/coverage`);
  const zones = page.getByRole("region", { name: "Time zones" });
  await expect(zones).toContainText("Assumed");
  await zones.getByRole("combobox").selectOption("UTC+02:00");
  await zones.getByRole("button", { name: "Apply" }).click();
  await expect(zones).toContainText("Corrected by a user");
  await expect(page.getByRole("grid", { name: "Log sources" })).toContainText("2025-03-04 08:00:00 UTC");
});

test("markup in an archive stays text on every page", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const cluster = new Scenario();
  const pod = cluster.pod("shop", "cart", { node: "worker-0" }).warning(90, "BackOff", markup);
  pod.container("cart").crashLooping(60, { from: 70, to: 80, message: markup }).log.error(70, markup);
  cluster.operator("shop").degraded(100, "Broken", markup);
  const archive = await server.upload({ ...cluster.mustGather(), [`${markup}.txt`]: markup }, markup);
  const views = ["", "/logs", "/patterns", "/resources?kind=Event", "/resource?kind=Pod&name=cart", "/files"];
  for (const view of views) {
    await page.goto(`${server.url}/a/${archive.id}${view}`);
    await expect(page.getByRole("main")).toContainText(markup);
    await expect(page.locator('img[src="x"]')).toHaveCount(0);
  }
});

test("a short link and its line's note outlast indexing again", async ({ page }) => {
  const archive = await server.upload({ "app.log": "2025-03-04 10:00:00 starting\n2025-03-04 10:05:00 stopping\n" });
  const [, { source, pattern }] = (await server.get(`/archives/${archive.id}/logs`)).lines;
  const view = `/a/${archive.id}/logs?source=${source}&pattern=${pattern}&line=app.log:2`;
  const anchor = { type: "line", time: null, path: "app.log", line: 2, text: "stopping" };
  await server.json("POST", `/archives/${archive.id}/notes`, { text: "Who stopped it?", anchor });
  const link = await server.json("POST", "/links", { view });
  await server.json("PATCH", `/archives/${archive.id}`, { zones: [{ path: "", offsetMinutes: 60 }] });
  await page.goto(server.url + link.path);
  await expect(page.getByRole("option", { selected: true }).last()).toContainText(/09:05:00.*stopping/);
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("Who stopped it?");
});

test("the chosen theme outlasts a reload", async ({ page }) => {
  await page.goto(home);
  await page.getByRole("button", { name: "Time zone" }).waitFor();
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("button", { name: "Dark" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
