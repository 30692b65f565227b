import { expect, type Page, test } from "@playwright/test";
import { Scenario } from "../lib/scenario";
import { eventually, serverForFile } from "./support";
import { expectAccessible } from "./support/accessibility";

const server = serverForFile();
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** A cluster whose backup agent hangs, and whose pods of these names crash-loop. */
function gather(name: string, namespace: string, lock: string, { crashing = [] as string[], collectedAt = 7200 } = {}) {
  const cluster = new Scenario({ name, collectedAt, platform: name === "maple" ? "AWS" : "GCP" });
  cluster.operator("dns");
  const node = `${name}-worker-0`;
  const { log } = cluster.pod(namespace, `${name}-agent-0`, { node }).container("agent");
  log.repeat(6000, collectedAt, 600, `waiting for lock ${lock} held by process ${lock.length}`, "info");
  for (const pod of crashing) {
    const container = cluster.pod("shop", pod, { node }).container("main");
    container.crashLooping(4000, { from: collectedAt - 100, to: collectedAt - 90 });
    container.previousLog.fatal(collectedAt - 90, `the ${pod.slice(0, -2)} table is corrupt`);
  }
  return cluster.mustGather();
}

test("a rule made from a line finds the fault in another cluster, with its article and the first case", async ({
  page,
}) => {
  const first = await server.upload(gather("maple", "backup", "/var/run/a1.lock"), "maple.tar");
  await server.json("PATCH", `/archives/${first.id}`, { caseNumber: "04100001" });
  await page.goto(`${server.url}/a/${first.id}/logs?q=waiting+for+lock`);
  await page.getByRole("listbox").getByRole("option").first().click();
  await page.getByRole("link", { name: "Make a rule from this line" }).click();

  const editor = page.getByRole("textbox", { name: "Rule", exact: true });
  await expect(editor).toHaveValue(/log: 'waiting for lock \\S\+ held by process'/);
  await expect(region(page, "Preview")).toContainText(/maple\.tar.*3 matches.*a1\.lock/);
  const written = (await editor.inputValue())
    .replace(/title: .*/, "title: The backup agent hangs on a stale lock")
    .replace(/# advice.*/, "advice: Remove the lock file.")
    .replace("# link", "link");
  await editor.fill(written.replace("held by", "held (by"));
  await page.getByRole("button", { name: "Save rule" }).click();
  await expect(region(page, "New rule").getByRole("alert")).toContainText("Line 5: match.log");
  await expectAccessible(page, "rules");
  await editor.fill(written);
  await page.getByRole("button", { name: "Save rule" }).click();
  await page.getByRole("link", { name: "Back to the archive" }).click();
  await page.getByRole("link", { name: "The backup agent hangs on a stale lock" }).click();
  await page.getByRole("button", { name: "Confirm" }).dblclick();
  await page.getByRole("button", { name: "Add note" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill("  ");
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("dialog")).toContainText("The note is blank");
  await page.getByRole("textbox", { name: "Note" }).fill("An NFS outage left the lock");
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  const second = await server.upload(gather("birch", "vault", "/data/locks/other-77.lock"), "birch.tar");
  await page.goto(server.url);
  await page.getByRole("searchbox", { name: "Find an archive" }).fill("stale birch");
  await expect(page.getByRole("row")).toHaveCount(2);
  await expect(page.getByRole("row").last()).toContainText(/birch.*GCP.*Needs attention.*The backup agent hangs/);
  await page.getByRole("link", { name: "birch.tar" }).click();
  await expect(region(page, "Seen before")).toContainText(/Case 04100001.*Here: The backup agent hangs.*There: /);
  await page.goto(`${server.url}/a/${second.id}/findings`);
  await page.getByRole("link", { name: "The backup agent hangs on a stale lock" }).click();
  await expect(page.getByRole("link", { name: "Read the team's article" })).toHaveAttribute(
    "href",
    "https://kb.example.com/1234",
  );
  await expect(page.getByText("Remove the lock file.")).toBeVisible();
  await expect(region(page, "Seen before")).toContainText(
    /Case 04100001.*confirmed there.*An NFS outage left the lock/,
  );
  await expectAccessible(page, "a team rule's finding");
});

test("a cluster's gathers stand together, are filtered, and say what changed", async ({ page }) => {
  await server.upload(gather("oak", "a", "/1", { crashing: ["cart-0", "till-0"] }), "oak-monday.tar");
  await server.upload(gather("elm", "a", "/2"), "elm.tar");
  await server.upload(
    gather("oak", "a", "/1", { crashing: ["cart-0", "mail-0"], collectedAt: 20_000 }),
    "oak-later.tar",
  );
  await page.goto(server.url);
  const rows = page.getByRole("table", { name: "Archives" }).locator("tbody tr");
  await expect(rows.nth(1)).toContainText(/oak-monday.*the same cluster/);
  await expectAccessible(page, "the list");
  await page.getByRole("button", { name: "2 gathers" }).click();
  await expect(rows).toHaveCount(2);
  await page.getByRole("button", { name: "Verdict" }).click();
  await page.getByRole("checkbox", { name: "Broken" }).check();
  await expect(page.getByText("No archive matches")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.goBack();
  await page.getByRole("link", { name: "oak-later.tar" }).click();
  await expect(region(page, "Since the gather before")).toContainText(/New.*mail.*Still there.*cart.*Mended.*till/);
});

test("an old link says that the diagnosis has changed, and a mark with no finding left can be removed", async ({
  page,
}) => {
  const files = Object.entries(gather("ash", "a", "/1", { crashing: ["cart-0"] })).filter(
    ([path]) => !path.includes("-agent-"),
  );
  const part = (wanted: (path: string) => boolean) => Object.fromEntries(files.filter(([path]) => wanted(path)));
  const { id } = await server.upload(
    part((path) => !path.includes("/shop/")),
    "ash.tar",
  );
  const change = async (send: () => Promise<unknown>) => {
    const { revision } = await server.settled(id);
    await send();
    await eventually(async () => (await server.settled(id)).revision !== revision);
  };
  const add = (name: string, wanted: (path: string) => boolean) =>
    change(() => server.post(part(wanted), name, `/archives/${id}/uploads`));
  await add("pods.tar", (path) => path.includes("/shop/") && !path.endsWith("previous.log"));
  const [old] = (await server.get(`/archives/${id}/findings`)).findings;
  await server.json("PUT", `/archives/${id}/verdicts/${old.id}`, { verdict: "confirmed" });
  await add("logs.tar", (path) => path.endsWith("previous.log"));

  await page.goto(`${server.url}/a/${id}/findings/${old.id}`);
  await expect(page.getByRole("heading", { name: /cart table is corrupt/ })).toBeVisible();
  await expect(region(page, "Changed diagnosis")).toContainText(
    `since it was reviewed. Local user confirmed “${old.title}”`,
  );
  await page.goto(`${server.url}/a/${id}/timeline?finding=${old.id}`);
  await expect(region(page, "Finding")).toContainText(/cart table is corrupt.*Hide the chain/);

  for (const name of ["logs.tar", "pods.tar"]) {
    await change(async () => {
      await page.getByRole("button", { name: "Actions for ash.tar" }).click();
      await page.getByRole("button", { name: "Remove a file" }).click();
      await page.getByRole("radio", { name }).check();
      await page.getByRole("button", { name: "Remove file" }).click();
    });
  }
  await page.goto(`${server.url}/a/${id}/findings/${old.id}`);
  await expect(page.getByText(`no finding took the place of “${old.title}”`)).toBeVisible();
  await page.getByRole("button", { name: "Remove the mark" }).click();
  await expect(page.getByText("had confirmed it")).toBeHidden();
  expect((await server.get(`/archives/${id}/verdicts`)).verdicts).toEqual([]);
});
