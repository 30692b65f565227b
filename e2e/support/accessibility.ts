import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

async function seriousViolations(page: Page, options: axe.RunOptions = {}) {
  const { violations } = await page.evaluate(
    (given) => (window as any).axe.run({ resultTypes: ["violations"], ...given }) as Promise<axe.AxeResults>,
    options,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id: rule, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${rule}: ${html} ${failureSummary}`),
    );
}

/** Once loaded, the page has no serious axe violation in the light or the dark theme, and fits the window. */
export async function expectAccessible(page: Page, label: string) {
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  // Evaluated from outside the page, since its content security policy allows no injected script.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  await page.emulateMedia({ colorScheme: "dark" });
  // The themes differ in their colours alone.
  expect
    .soft(await seriousViolations(page, { runOnly: ["color-contrast", "link-in-text-block"] }), `${label}, dark`)
    .toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  expect.soft(await seriousViolations(page), label).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${label} is wider than the window`).toBeLessThanOrEqual(0);
}
