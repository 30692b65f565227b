import { readFile } from "node:fs/promises";
import { request } from "node:http";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { smallGather } from "../lib/server/testing/gathers";
import { serverForFile } from "./support";

const server = serverForFile();
let id: string;

test.beforeAll(async () => {
  ({ id } = await server.upload(smallGather()));
});

test("a query is completed, kept in the link and exported, and its rows open their source", async ({ page }) => {
  await page.goto(`${server.url}/a/${id}`);
  await page.getByRole("button", { name: /^Actions for/ }).click();
  await page.getByRole("button", { name: "Query with SQL" }).click();
  const editor = page.getByRole("textbox", { name: "Query" });
  await editor.fill("SELECT nothing FROM logs");
  await editor.press("Control+Enter");
  await expect(page.getByRole("main").getByRole("alert")).toContainText('"nothing"');
  await editor.fill("SELECT message, path, line FROM ");
  await editor.pressSequentially("lo");
  // The editor ignores a click while it looks up the options for the last letter.
  await expect(async () => {
    await page.getByRole("option", { name: "logs", exact: true }).click();
    expect(await editor.textContent()).toContain("FROM logs");
  }).toPass();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page).toHaveURL(/query=SELECT\+message.*logs/);
  await page.reload();
  await expect(page.getByText("hello from maple")).toBeVisible();
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  expect(await readFile(await (await saved).path(), "utf8")).toContain("message,path,line\r\nhello from maple,");
  await page.getByRole("link", { name: "Open", exact: true }).click();
  await expect(page).toHaveURL(/files\?path=.*current\.log&line=1/);
});

test("the archive's menu gives the oc command, and an extract of what is filtered", async ({ page }) => {
  await page.goto(`${server.url}/a/${id}/logs?namespace=shop`);
  const menu = page.getByRole("button", { name: /^Actions for/ });
  await menu.click();
  await page.getByRole("button", { name: "Use with oc…" }).click();
  await expect(page.getByRole("dialog")).toContainText(`--server=${server.url}/k8s/${id} get pods`);
  await page.keyboard.press("Escape");
  await menu.click();
  await page.getByRole("button", { name: "Export extract…" }).click();
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download this part" }).click();
  expect(String(gunzipSync(await readFile(await (await saved).path())))).toContain("hello from maple");
});

test("the addresses at the root pass through Next, and `oc exec` is not left waiting", async () => {
  const pods = `/k8s/${id}/api/v1/namespaces/shop/pods`;
  expect((await (await server.fetchRoot(pods)).json()).items).toHaveLength(1);
  const tools = await server.fetchRoot("/mcp", {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "get_verdict", arguments: {} },
    }),
  });
  expect(await tools.text()).toContain(`${server.url}/a/${id}`);
  const status = await new Promise((resolve, reject) => {
    const headers = { Connection: "Upgrade", Upgrade: "websocket" };
    request(`${server.url}${pods}/cart-0/exec`, { headers }, (answer) => resolve(answer.resume().statusCode))
      .on("error", reject)
      .end();
  });
  expect(status).toBe(405);
});
