import { expect, test } from "@playwright/test";
import { archiveHref, archiveLinks, compareHref } from "../lib/model/view";
import { exampleFiles } from "../lib/scenario";
import { serverForFile } from "./support";
import { expectAccessible } from "./support/accessibility";

const server = serverForFile();
let id: string;
let pages: string[];

test.beforeAll(async () => {
  ({ id } = await server.upload(exampleFiles("broken"), "broken.tar"));
  const healthy = await server.upload(exampleFiles("healthy"), "healthy.tar");
  const failed = await server.settled((await server.post(Buffer.alloc(4096, "\0\x01\xfe", "latin1"), "junk.bin")).id);
  const [finding] = (await server.get(`/archives/${id}/findings`)).findings;
  const [evidence] = finding.chain[0].evidence;
  const pod = finding.chain.find((link: any) => link.object?.kind === "Pod").object;
  const anchor = { type: "line", time: finding.chain[0].start, ...evidence };
  await server.json("POST", `/archives/${id}/notes`, { text: "It starts here", anchor });
  const links = archiveLinks(id);
  pages = [
    "/",
    ...(
      ["", "findings", "checks", "timeline", "logs", "patterns", "resources", "files", "notes", "coverage"] as const
    ).map((page) => links.page(page)),
    links.finding(finding.id),
    links.page("timeline", { finding: finding.id }),
    links.page("logs", { q: "error", line: `${evidence.path}:${evidence.line}` }),
    links.resource(pod),
    `${links.resource(pod)}&tab=yaml`,
    links.page("resources", { kind: "Event" }),
    links.file(evidence.path, evidence.line),
    archiveHref(healthy.id),
    archiveHref(failed.id),
    archiveHref("unknown"),
    compareHref(id),
    compareHref(id, healthy.id),
  ];
});

test("no page has a serious violation, throws, breaks its security policy, or asks another host", async ({ page }) => {
  const errors: string[] = [];
  const origins = new Set<string>();
  page.on("pageerror", (error) => errors.push(`${page.url()}: ${error.message}`));
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.exposeFunction("onViolation", (text: string) => errors.push(text));
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) =>
      (window as any).onViolation(`${effectiveDirective} ${blockedURI} on ${location.pathname}`),
    );
  });
  const open = async (path: string) => {
    const response = await page.goto(server.url + path, { waitUntil: "networkidle" });
    const scripts = /script-src [^;]*/.exec(response!.headers()["content-security-policy"]!)![0];
    expect(scripts).toMatch(/^script-src 'self' 'nonce-\S+' 'strict-dynamic'$/);
    await expectAccessible(page, path);
  };
  for (const path of pages) {
    await open(path);
    await expect.soft(page.getByText(/This (page )?could not be (drawn|loaded)|No such page/), path).toHaveCount(0);
  }
  await open("/nowhere");
  expect(errors).toEqual([]);
  expect([...origins]).toEqual([server.url]);

  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="void 0">'));
  await expect.poll(() => errors).toEqual(["script-src-attr inline on /nowhere"]);
});

test("dialogs and menus have none, and give the focus back", async ({ page }) => {
  await page.goto(`${server.url}/a/${id}/logs`);
  for (const name of [
    /^Copy link/,
    /^Export report/,
    /^Time zone/,
    /^Theme/,
    /^Time range/,
    /^Namespace$/,
    /^Sources/,
    /^Jump to/,
    /^Actions for/,
  ]) {
    const button = page.getByRole("button", { name }).first();
    await button.press("Enter");
    const opened = page.locator("dialog[open], :popover-open");
    await expect(opened.locator(":focus")).toBeVisible();
    await expectAccessible(page, String(name));
    await page.keyboard.press("Escape");
    await expect(opened).toHaveCount(0);
    await expect(button).toBeFocused();
  }
});
