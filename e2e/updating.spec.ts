import { expect, test } from "@playwright/test";
import { exampleFiles } from "../lib/scenario";
import { freezeNextJob } from "../lib/server/testing/stored";
import { eventually, serverForFile } from "./support";

const server = serverForFile({ GATHERLINE_LOG_LEVEL: "debug" });

test("a page and its draft note survive while a colleague adds files", async ({ page }) => {
  const { id } = await server.upload(exampleFiles("broken"), "shop.tar");
  await page.clock.install();
  await page.goto(`${server.url}/a/${id}/notes`);
  await page.getByRole("button", { name: "Add note" }).click();
  const draft = page.getByRole("textbox", { name: "Note" });
  await draft.fill("Half a thought");

  await eventually(() => /job ended.*job process waiting/s.test(server.output()));
  const job = freezeNextJob(server.output());
  try {
    await server.post(Buffer.from("2025-03-04T10:00:00Z wheels came off\n"), "cart.log", `/archives/${id}/uploads`);
    await page.clock.fastForward("01:00");
    await expect(page.getByText("You are reading the earlier result")).toBeVisible();
    await expect(draft).toHaveValue("Half a thought");
    await expect(draft).toBeFocused();
  } finally {
    process.kill(job, "SIGCONT");
  }
  await expect(page.getByText("You are reading the earlier result")).toBeHidden();
  await expect(draft).toHaveValue("Half a thought");
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("Half a thought");

  await page.getByRole("link", { name: "Files", exact: true }).click();
  await expect(page.getByText("cart.log")).toBeVisible();
});

test("log lines that are on the screen move when a corrected zone has been applied", async ({ page }) => {
  const { id } = await server.upload({ "app.log": "2025-03-04 10:05:00 stopping\n" });
  await page.clock.install();
  await page.goto(`${server.url}/a/${id}/logs`);
  const line = page.getByRole("option").filter({ hasText: "stopping" });
  await expect(line).toContainText("10:05:00.000");
  await server.json("PATCH", `/archives/${id}`, { zones: [{ path: "", offsetMinutes: 60 }] });
  await page.clock.fastForward("01:00");
  await expect(line).toContainText("09:05:00.000");
});
