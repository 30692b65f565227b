import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../scripts/browsers.js";
import { duration, type Figure, latencyFigure, median, timed } from "./measure";
import type { Server } from "./server";

const STEPS_EACH = 40;

export async function withPage<Result>(use: (page: Page) => Promise<Result>): Promise<Result> {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    return await use(await browser.newPage({ viewport: { width: 1280, height: 720 } }));
  } finally {
    await browser.close();
  }
}

/** Chromium's own count of script time, from one input to the end of the frame that it causes. */
export function benchPanAndZoom(server: Server, id: string): Promise<Figure> {
  return withPage(async (page) => {
    await Promise.all([page.waitForResponse(/\/timeline\/window\?/), page.goto(`${server.url}/a/${id}/timeline`)]);
    const box = await page.getByRole("region", { name: "Timeline", exact: true }).locator("canvas").boundingBox();
    if (!box) throw new Error("The timeline is not on the page.");
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const scriptMs = async (): Promise<number> =>
      1000 *
      ((await session.send("Performance.getMetrics")).metrics.find((metric) => metric.name === "ScriptDuration")
        ?.value ?? Number.NaN);
    const frames: number[] = [];
    const gesture = async (step: (count: number) => Promise<void>): Promise<void> => {
      for (let count = 0; count < STEPS_EACH; count++) {
        const before = await scriptMs();
        await step(count);
        await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
        frames.push((await scriptMs()) - before);
      }
    };
    const [x, y] = [box.x + box.width * 0.6, box.y + box.height * 0.6];
    const opened = page.url();
    for (const direction of [-1, 1, 1, -1]) {
      await page.mouse.move(x, y);
      await page.keyboard.down("Control");
      await gesture(() => page.mouse.wheel(0, 20 * direction));
      await page.keyboard.up("Control");
      await page.mouse.down();
      await gesture((count) => page.mouse.move(x + direction * 6 * (count + 1), y));
      await page.mouse.up();
    }
    await page.waitForURL((url) => url.href !== opened);
    return latencyFigure("Pan and zoom: script per frame", frames, 16);
  });
}

/** From navigation until the first difference is on screen. */
export async function benchComparison(server: Server, archives: readonly string[], runs: number): Promise<Figure> {
  const ids: string[] = [];
  for (const archive of archives) ids.push((await server.index(archive)).id);
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const open = async (page: Page): Promise<void> => {
      await page.goto(`${server.url}/compare?a=${ids[0]}&b=${ids[1]}`, { waitUntil: "commit" });
      await page.getByRole("list", { name: "Differences" }).getByRole("listitem").first().waitFor();
    };
    times.push(await withPage((page) => timed(() => open(page))));
  }
  const measured = `${duration(median(times))}; the first time ${duration(times[0] ?? 0)}`;
  return { name: "Opening a comparison", measured, target: { text: "within 2 s", met: Math.max(...times) <= 2000 } };
}
