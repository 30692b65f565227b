import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { type Files, writeFolder } from "../lib/archive/testing/pack";
import { hasSamples, samplePath } from "../lib/indexer/testing/samples";
import { exampleFiles, Scenario } from "../lib/scenario";
import { beginUpload } from "../lib/server/testing/tus";
import { eventually, serverForFile, startServer, tarOf, temporaryFolder } from "./support";

const server = serverForFile();

function cluster(name: string) {
  const scenario = new Scenario({ name });
  scenario.operator("dns");
  scenario.pod("shop", "cart", { node: "worker-0" });
  return scenario;
}

async function tarFile(name: string, files: Files) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, await tarOf(files));
  return path;
}

/** A gather that is still on its way long after it was chosen, on a slow connection. */
function largeFile(name: string) {
  return tarFile(name, { ...cluster(name).mustGather(), "zz/core.bin": randomBytes(24_000_000) });
}

async function throttle(page: Page) {
  const session = await page.context().newCDPSession(page);
  const limit = (uploadThroughput: number) =>
    session.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput,
    });
  await session.send("Network.enable");
  await limit(500_000);
  return () => limit(-1);
}

async function choose(page: Page, files: string | string[], label = "Choose files") {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: label, exact: true }).click();
  await (await chooser).setFiles(files);
}

async function openHome(page: Page, url = server.url) {
  await page.goto(url);
  await expect(page.getByText("Secrets are masked before anything is indexed")).toBeVisible();
}

const verdict = (page: Page) => page.getByRole("region", { name: "Verdict" });
const card = (page: Page) => page.getByRole("list", { name: "Uploads" });
const row = (page: Page, name: string) => page.getByRole("row").filter({ hasText: name });
const openedId = (page: Page) => new URL(page.url()).pathname.split("/")[2];

async function named(name: string, client = server) {
  return (await client.get("/archives")).archives.filter((archive: any) => archive.name === name);
}

function someBytesStored(name: string, client = server) {
  return expect.poll(async () => (await named(name, client))[0]?.progress?.receivedBytes ?? 0).toBeGreaterThan(300_000);
}

test("an upload shows its progress, and cancelling leaves nothing", async ({ page }) => {
  await openHome(page);
  await throttle(page);
  await choose(page, await largeFile("slow.tar"));
  await expect(card(page)).toContainText(/Uploading.*[kM]B of 24\.\d MB.*about .* left/);
  await expect(card(page).getByRole("progressbar")).toHaveAttribute("aria-valuenow", /^[1-9]\d?$/);
  await card(page).getByRole("button", { name: "Cancel" }).click();
  await expect(card(page)).toBeHidden();
  await expect(row(page, "slow.tar")).toBeHidden();
  expect(await named("slow.tar")).toEqual([]);
});

test("an upload continues after a reload, with a fresh copy of its file and with no other", async ({ page }) => {
  const file = await largeFile("reloaded.tar");
  await openHome(page);
  const unthrottle = await throttle(page);
  await choose(page, file);
  await someBytesStored("reloaded.tar");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await choose(page, await tarFile("reloaded.tar", cluster("other").mustGather()), "Continue with files");
  await expect(page.getByText("This is not what was being sent")).toBeVisible();
  const copy = join(temporaryFolder(), "reloaded.tar");
  writeFileSync(copy, readFileSync(file));
  await choose(page, copy, "Continue with files");
  await expect(card(page)).toContainText(/continued from [\d.]+ [kM]B/);
  await card(page).getByRole("progressbar").waitFor();
  await unthrottle();
  await expect(verdict(page)).toBeVisible();
  const [archive, ...others] = await named("reloaded.tar");
  expect(others).toEqual([]);
  const stored = await server.fetch(`/archives/${archive.id}/original`);
  expect(Buffer.from(await stored.arrayBuffer()).equals(readFileSync(file))).toBe(true);
});

test("files whose adding was interrupted are said to be missing, until they are discarded", async ({ page }) => {
  const { id } = await server.upload(cluster("wanting").mustGather(), "wanting");
  await (await beginUpload(server, 5000, { archive: id, filename: "journal.log" })).send(0, Buffer.alloc(2000));
  await openHome(page);
  await expect(row(page, "wanting")).toContainText("journal.log is not in this archive yet");
  await page.goto(`${server.url}/a/${id}`);
  await page.getByRole("button", { name: "Discard" }).click();
  await expect(page.getByText("journal.log is not in this archive yet")).toBeHidden();
  expect((await server.get(`/archives/${id}`)).uploads).toHaveLength(1);
});

test("a case number that is being typed outlasts the end of indexing", async ({ page }) => {
  await openHome(page);
  const unthrottle = await throttle(page);
  await choose(page, await largeFile("typed.tar"));
  await page.getByRole("button", { name: "Actions for typed.tar" }).click();
  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Case number" }).fill("0412");
  await unthrottle();
  await expect(page.locator("a", { hasText: /^Open$/ })).toBeVisible();
  await page.keyboard.type("3456");
  await page.keyboard.press("Enter");
  await expect(row(page, "typed.tar")).toContainText("Case 04123456");
});

test("a session that has ended is explained in a browser's terms", async ({ page }) => {
  const body = { error: { code: "unauthenticated", message: "Send the header Authorization." } };
  await page.route("**/api/v1/archives?*", (route) => route.fulfill({ status: 401, json: body }));
  await openHome(page);
  await expect(page.getByText("Your session has ended").first()).toBeVisible();
  await expect(page.getByText("Authorization")).toBeHidden();
});

test("an upload continues by itself after the server is killed", async ({ page }) => {
  const first = await startServer();
  await openHome(page, first.url);
  const unthrottle = await throttle(page);
  await choose(page, await largeFile("restarted.tar"));
  await someBytesStored("restarted.tar", first);
  await first.stop("SIGKILL");
  await expect(card(page)).toContainText("The connection is lost");
  const second = await startServer(first.env);
  await expect(card(page)).toContainText("continued from");
  await unthrottle();
  await expect(verdict(page)).toBeVisible();
  expect(await named("restarted.tar", second)).toHaveLength(1);
  await second.stop();
});

test("a proxy's error while reconnecting does not start the upload anew", async ({ page }) => {
  await openHome(page);
  const requests: string[] = [];
  await page.route("**/uploads{,/*}", (route) => {
    const method = route.request().method();
    const firstOfItsKind = !requests.includes(method);
    requests.push(method);
    return method !== "POST" && firstOfItsKind ? route.fulfill({ status: 502 }) : route.fallback();
  });
  await choose(page, await tarFile("proxied.tar", cluster("proxied").mustGather()));
  await expect(verdict(page)).toBeVisible();
  expect(requests).toEqual(["POST", "PATCH", "HEAD", "HEAD", "PATCH"]);
});

test("pasted output is analysed, and its objects are marked as partial", async ({ page }) => {
  const pasted = new Scenario();
  pasted.pod("shop", "cart-0", { node: "worker-0" }).container("cart").crashLooping(60, { from: 7000, to: 7100 });
  await openHome(page);
  await page.getByRole("button", { name: "Paste text" }).click();
  const box = page.getByRole("dialog");
  await box.getByRole("button", { name: "Analyse" }).click();
  await expect(box).toContainText("Paste some output first.");
  await box.getByLabel("Output", { exact: true }).fill(`$ oc describe pod cart-0\n${pasted.described(["Pod"])}`);
  await box.getByLabel("Name", { exact: true }).fill("from the case");
  await box.getByRole("button", { name: "Analyse" }).click();
  await expect(verdict(page)).toContainText("cart-0");
  await page.goto(`${server.url}/a/${openedId(page)}/resource?kind=Pod&ns=shop&name=cart-0&tab=yaml`);
  await expect(page.getByText("Partial: read from oc describe")).toBeVisible();
  await expect(page.getByRole("region", { name: "Text", exact: true })).toContainText("CrashLoopBackOff");
});

test("a file that is no archive is refused with the reason", async ({ page }) => {
  const file = join(temporaryFolder(), "photo.tar.gz");
  writeFileSync(
    file,
    Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), Buffer.alloc(4096, "\0\x01\xfe", "latin1")]),
  );
  await openHome(page);
  await choose(page, file);
  await expect(row(page, "photo.tar.gz")).toContainText("Failed");
  const [{ id, error }] = await named("photo.tar.gz");
  await expect(card(page).getByRole("alert")).toHaveText(error);
  await page.goto(`${server.url}/a/${id}/logs`);
  await expect(page.getByRole("main")).toContainText(error);
});

test("a folder becomes one archive, to which files can be added", async ({ page }) => {
  const folder = join(temporaryFolder(), "case-folder");
  await writeFolder(folder, cluster("folder").mustGather());
  await openHome(page);
  await choose(page, folder, "Choose a folder");
  await expect(verdict(page)).toContainText("No fault found");
  const id = openedId(page);

  const more = cluster("folder");
  more.node("worker-0").journal("kubelet").info(30, "A line sent later");
  await page.getByRole("button", { name: "Actions for case-folder" }).click();
  await page.getByRole("button", { name: "Add files" }).click();
  await choose(page, await tarFile("journals.tar", more.looseFiles()), "Choose files to add");
  await expect(page.getByRole("listitem").filter({ hasText: "Node journals" })).toContainText("1 node");
  expect(openedId(page)).toBe(id);

  const ruined = join(temporaryFolder(), "ruined.tar.gz");
  writeFileSync(ruined, Buffer.alloc(4096, "\0\x01\xfe", "latin1"));
  await page.getByRole("button", { name: "Actions for case-folder" }).click();
  await page.getByRole("button", { name: "Add files" }).click();
  await choose(page, ruined, "Choose files to add");
  await expect(card(page).getByRole("alert")).toContainText("no known format");
});

test("dropped files are uploaded together", async ({ page }) => {
  await openHome(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    for (const name of ["first.log", "second.log"])
      transfer.items.add(new File([`2025-03-04T10:00:00Z hello from ${name}\n`], name));
    return transfer;
  });
  await page.getByRole("region", { name: "Upload" }).dispatchEvent("drop", { dataTransfer });
  await expect(verdict(page)).toContainText("Cannot tell");
  expect(await server.get(`/archives/${openedId(page)}`)).toMatchObject({
    name: "first.log and 1 more",
    counts: { logLines: 2 },
  });
});

test("the same bytes offer the existing archive, and the copy goes with all its clusters", async ({ page }) => {
  const file = await tarFile("twice.tar", {
    ...cluster("twice").mustGather(),
    ...cluster("twin").mustGather("twin/image"),
  });
  const { id } = await server.upload(file, "the first time");
  await openHome(page);
  await choose(page, file);
  await expect(card(page)).toContainText("uploaded before, as the first time");
  await eventually(async () => (await named("twice.tar"))[0].siblings.length > 0);
  await page.getByRole("button", { name: "Open the existing archive" }).click();
  await expect(page).toHaveURL(`${server.url}/a/${id}`);
  expect((await server.get("/archives?q=twice.tar")).archives).toEqual([]);

  await page.getByRole("button", { name: "Actions for the first time" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("dialog")).toContainText("also holds 1 other cluster, so it stays");
  await page.getByRole("checkbox", { name: "Delete that archive and the original too" }).check();
  await page.getByRole("button", { name: "Delete 2 archives" }).click();
  await expect(page).toHaveURL(`${server.url}/`);
  expect((await server.get("/archives?q=first+time")).archives).toEqual([]);
});

test("an archive is renamed, given a case number, found by it and deleted", async ({ page }) => {
  const { id } = await server.upload(cluster("renamed").mustGather(), "old name");
  await openHome(page);
  await page.getByRole("button", { name: "Actions for old name" }).click();
  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("<b>Acme</b> prod");
  await page.getByRole("textbox", { name: "Case number" }).fill("0391827");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByRole("searchbox", { name: "Find an archive" }).fill("0391827");
  await expect(page.getByRole("row")).toHaveCount(2);
  await expect(row(page, "<b>Acme</b> prod")).toContainText(
    /Case 0391827.*AWS.*4\.12\.8.*2025-03-04 12:00 UTC.*No fault found/,
  );

  await page.getByRole("button", { name: "Actions for <b>Acme" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete archive" }).click();
  await expect(page.getByText("No archive matches")).toBeVisible();
  await page.goto(`${server.url}/a/${id}`);
  await expect(page.getByText("No such archive")).toBeVisible();
});

test("an open archive shows who opened it, and is deleted from its header", async ({ page }) => {
  const { id } = await server.upload(cluster("watched").mustGather(), "watched");
  await page.goto(`${server.url}/a/${id}`);
  await expect(verdict(page)).toBeVisible();
  await page.getByRole("button", { name: "Actions for watched" }).click();
  await page.getByRole("button", { name: "Access log" }).click();
  await expect(page.getByRole("grid", { name: "Access log" })).toContainText(/open.*upload/);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Actions for watched" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete archive" }).click();
  await expect(page).toHaveURL(`${server.url}/`);
  expect(await named("watched")).toEqual([]);
});

test("the example opens on its verdict, marked as synthetic", async ({ page }) => {
  await openHome(page);
  await page.getByRole("button", { name: "Open the example" }).click();
  await expect(verdict(page)).toContainText("Broken");
  await expect(page.getByRole("banner")).toContainText("Synthetic");
  const { findings } = await server.get(`/archives/${openedId(page)}/findings`);
  await expect(verdict(page).getByRole("heading")).toHaveText(findings[0].title);
  const [root] = findings[0].chain;
  await verdict(page).getByRole("link", { name: root.label, exact: true }).click();
  await expect(page.getByRole("option", { selected: true })).toContainText(root.evidence[0].text.trim());
});

test("an archive that is cut short says so on every page", async ({ page }) => {
  const whole = await tarOf({
    ...exampleFiles("healthy"),
    "zz/last.log": "2025-03-04T10:00:00Z a line\n".repeat(1000),
  });
  const { id } = await server.upload(whole.subarray(0, -10_000));
  await page.goto(`${server.url}/a/${id}`);
  await expect(verdict(page)).toContainText("cut short");
  await page.getByRole("link", { name: "See what was cut short" }).click();
  await expect(page.getByRole("table", { name: "Problems" })).toContainText("Cut short");
  await expect(page.getByText("This archive is incomplete")).toBeVisible();
});

test("a real must-gather gives the expected counts", async ({ page }) => {
  const name = "aws-4.8-sdn.tar.xz";
  test.skip(!hasSamples, "The sample archives are not on this machine.");
  const expected = JSON.parse(readFileSync(samplePath("expected.json"), "utf8")).counts[name];
  await openHome(page);
  await choose(page, samplePath(name));
  await expect(verdict(page)).toBeVisible({ timeout: 200_000 });
  await expect(verdict(page)).not.toContainText("Broken");
  const covers = page.getByRole("region", { name: "What this archive covers" });
  for (const [noun, count] of Object.entries<number>(expected)) {
    await expect(covers).toContainText(new RegExp(`(?<![\\d,])${count.toLocaleString("en-US")} ${noun}`));
  }
  expect((await server.get(`/archives/${openedId(page)}`)).counts).toMatchObject(expected);
});
