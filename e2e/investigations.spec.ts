import { type Browser, expect, type Page, test } from "@playwright/test";
import { hasSamples, samplePath } from "../lib/indexer/testing/samples";
import { serverForFile } from "./support";
import { failedNameLookup, missingLibrary } from "./support/incidents";

const server = serverForFile();

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const selectedLine = (page: Page) => page.getByRole("listbox").getByRole("option", { selected: true });
const openTab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

async function addNote(page: Page, text: string) {
  await page.getByRole("button", { name: "Add note" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill(text);
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(text);
}

async function expectColleagueSeesTheSame(page: Page, browser: Browser, note: string) {
  const line = await selectedLine(page).getAttribute("data-key");
  await page.getByRole("button", { name: "Copy link" }).click();
  const link = page.getByRole("textbox", { name: "Short link" });
  await expect(link).toHaveValue(/\/s\/\w+/);
  const colleague = await browser.newPage();
  await colleague.goto(await link.inputValue());
  await expect(selectedLine(colleague)).toHaveAttribute("data-key", line!);
  await expect(selectedLine(colleague)).toBeInViewport();
  await expect(colleague.getByRole("list", { name: "Notes" })).toContainText(note);
  await colleague.close();
}

for (const real of [false, true]) {
  test.describe(real ? "on the sample archives" : "on built scenarios", () => {
    test.skip(real && !hasSamples, "the sample archives are not on this machine");
    let nameLookup: ReturnType<typeof server.upload> | undefined;
    const uploadNameLookup = () => (nameLookup ??= server.upload(real ? samplePath("ovn-dns") : failedNameLookup()));

    test("from a degraded operator down to a termination message", async ({ page, browser }) => {
      const { id } = await uploadNameLookup();
      await page.goto(`${server.url}/a/${id}/resources`);
      await page.getByRole("button", { name: "Unhealthy" }).click();
      await page
        .getByRole("grid", { name: "ClusterOperator" })
        .getByRole("link", { name: "kube-apiserver", exact: true })
        .click();

      await region(page, "Conditions")
        .getByRole("link", { name: /^Pod installer-/ })
        .click();
      await expect(region(page, "Events")).toContainText("waiting for ReadinessIndicatorFile");
      await region(page, "Node").getByRole("link").click();
      await expect(page.getByRole("heading", { level: 2 }).first()).toContainText("master-2");
      await region(page, "Pods").getByRole("row").filter({ hasText: "CrashLoopBackOff" }).getByRole("link").click();

      await expect(page.getByRole("heading", { level: 2 }).first()).toContainText("ovnkube-node-");
      await expect(page.getByRole("figure", { name: "Termination message" }).first()).toContainText(
        /lookup api-int\.\S+ on \S+:53: no such host/,
      );
      await page.getByRole("link", { name: "Open the termination message in its file" }).first().click();
      await page.getByRole("searchbox", { name: "Find in this file" }).fill("no such host");
      await expect(selectedLine(page)).toContainText("no such host");
      await addNote(page, "This node cannot resolve api-int");
      await expectColleagueSeesTheSame(page, browser, "This node cannot resolve api-int");
    });

    test("a search of logs points to the termination message that no log holds", async ({ page }) => {
      const { id } = await uploadNameLookup();
      await page.goto(`${server.url}/a/${id}/logs?q=lookup+api-int`);
      await page.getByRole("link", { name: /match(es)? on the timeline/ }).click();
      await expect(page.getByRole("grid")).toContainText("ovnkube-node-");
    });

    test("from counts per node to the first errors on that node", async ({ page, browser }) => {
      const { id } = await server.upload(real ? samplePath("cni-library") : missingLibrary());
      await page.goto(`${server.url}/a/${id}/resources?kind=Pod`);
      await page
        .getByRole("row")
        .filter({ hasText: "ContainerCreating" })
        .getByRole("link", { name: /^kube-apiserver-operator/ })
        .click();
      await expect(region(page, "Events")).toContainText("netplugin failed");

      await openTab(page, "Logs");
      const search = page.getByRole("searchbox", { name: "Search the logs" });
      await search.fill("netplugin failed");
      const nodes = region(page, "Counts by node").getByRole("button");
      await expect(nodes).toHaveText([real ? /ip-10-0-131-17 816$/ : /master-1 390$/, / 0$/, / 0$/, / 0$/]);
      await expect(page.locator("mark").first()).toHaveText("netplugin failed");
      await expect(page.locator("mark").first()).toBeInViewport({ ratio: 1 });
      await nodes.first().click();
      await search.fill("");
      await search.press("Enter");

      await page.getByRole("combobox", { name: "Lowest level" }).selectOption("error");
      await page.getByRole("link", { name: "Group into patterns" }).click();
      await page.getByRole("button", { name: "First to appear" }).click();
      const patterns = page.getByRole("grid", { name: "Patterns" }).getByRole("link");
      await expect(patterns).toHaveText([/device or resource busy/, /loading shared libraries/, /RunPodSandbox/]);
      await page.getByRole("button", { name: /^Hide .*resource busy/ }).click();
      await expect(patterns).toHaveCount(2);
      await patterns.first().click();

      await expect(selectedLine(page)).toContainText(
        /error\?.*multus: error while loading shared libraries: libcrypto\.so\.10/,
      );
      await addNote(page, "Multus needs a library that the host lacks");
      await expectColleagueSeesTheSame(page, browser, "Multus needs a library that the host lacks");
    });
  });
}
