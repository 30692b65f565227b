import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** Once loaded, the page has no serious axe violation and fits the window. */
export async function expectAccessible(page: Page, label: string) {
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  // Evaluated from outside the page, since its content security policy allows no injected script.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    () => (window as any).axe.run({ resultTypes: ["violations"] }) as Promise<axe.AxeResults>,
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id: rule, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${rule}: ${html} ${failureSummary}`),
    );
  expect.soft(serious, label).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${label} is wider than the window`).toBeLessThanOrEqual(0);
}
