// Firefox is the default browser on RHEL. Playwright drives only its own patched build, so Puppeteer drives this one.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { exampleFiles } from "../lib/scenario";
import { findProgram } from "../scripts/browsers.js";
import { serverForFile, tarOf, temporaryFolder } from "./support";

const executablePath = findProgram(["firefox-esr", "firefox"]);
test.skip(!executablePath, "No Firefox is on PATH.");
const server = serverForFile();

// Puppeteer's profile turns most background requests off. Any other goes to the test's own server as its proxy, which
// refuses it; loopback addresses never take a proxy.
function offline(port: number) {
  return {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.connectivity-service.enabled": false,
    "network.captive-portal-service.enabled": false,
    "dom.push.connection.enabled": false,
  };
}

test("in Firefox: upload, timeline gestures, logs, and a link", async () => {
  const file = join(temporaryFolder(), "case.tar");
  writeFileSync(file, await tarOf(exampleFiles("broken")));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: 180_000,
    defaultViewport: { width: 1280, height: 720 },
    env: { ...process.env, HOME: temporaryFolder() },
    extraPrefsFirefox: offline(Number(new URL(server.url).port)),
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const textOf = (selector: string) =>
      page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
    const param = (name: string) => page.evaluate((wanted) => new URLSearchParams(location.search).get(wanted), name);
    const range = () =>
      page.evaluate(() => {
        const { from = "", to = "" } =
          document.querySelector<HTMLElement>("[data-from]:not([data-moving])")?.dataset ?? {};
        return { from: Date.parse(from), length: Date.parse(to) - Date.parse(from) };
      });

    await page.goto(server.url);
    // The list's answer shows that the page has come alive.
    await expect
      .poll(() =>
        page.evaluate(() =>
          performance.getEntriesByType("resource").some(({ name }) => name.includes("/api/v1/archives")),
        ),
      )
      .toBe(true);
    await (await page.waitForSelector("input[type=file]"))!.uploadFile(file);
    await expect.poll(() => textOf("[aria-label=Verdict]"), { timeout: 180_000 }).toContain("Broken");

    await page.locator("nav a[href*='/timeline']").click();
    await page.waitForSelector("[aria-label=Lanes] li");
    const opening = await range();
    await page.mouse.move(800, 300);
    await page.keyboard.down("Control");
    await page.mouse.wheel({ deltaY: -300 });
    await page.keyboard.up("Control");
    await expect.poll(async () => (await range()).length).toBeLessThan(opening.length);
    const zoomed = await range();
    await page.mouse.down();
    await page.mouse.move(600, 300, { steps: 4 });
    await page.mouse.up();
    await expect.poll(async () => (await range()).from).toBeGreaterThan(zoomed.from);
    await page.keyboard.press("w");
    await expect.poll(async () => (await range()).length).toBeLessThan(zoomed.length);

    await page.goto(page.url().replace(/timeline.*/, "logs"));
    await page.waitForSelector("[role=option]");
    await page.type("input[type=search]", "no route to host");
    await expect.poll(() => textOf("[role=option] mark")).toBe("no route to host");
    await page.locator("[role=option] mark").click();
    await expect.poll(() => param("line")).not.toBeNull();
    const line = await param("line");

    await page.locator("header ::-p-text(Copy link)").click();
    const shortLink = () => page.evaluate(() => document.querySelector<HTMLInputElement>("dialog input")?.value ?? "");
    await expect.poll(shortLink).toContain("/s/");
    await page.goto(await shortLink());
    await expect.poll(() => textOf("[role=option][aria-selected=true]")).toContain("no route to host");
    expect(await param("line")).toBe(line);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
