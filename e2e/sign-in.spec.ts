import { type Browser, expect, type Page, test } from "@playwright/test";
import { ApiClient } from "../lib/server/testing/client";
import { smallGather } from "../lib/server/testing/gathers";
import { cleanUp, eventually, startServer, tarOf } from "./support";
import { startIdentityProvider } from "./support/identity-provider";

const GROUPS = { uploader: ["support"], colleague: ["support"], cleared: ["support", "cleared"], outsider: ["sales"] };

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let url: string;
let uploader: Awaited<ReturnType<typeof visit>>;

test.beforeAll(async ({ browser }) => {
  provider = await startIdentityProvider(GROUPS);
  const settings = { ...provider.settings, GATHERLINE_OIDC_REQUIRED_GROUP: "support", GATHERLINE_RETENTION_DAYS: "30" };
  // To a browser this is another site than the provider's 127.0.0.1, as in a real deployment.
  url = (await startServer(settings)).url.replace("127.0.0.1", "localhost");
  provider.register(url);
  uploader = await visit(browser, "uploader", "/");
});
test.afterAll(async () => {
  await uploader?.page.context().close();
  await cleanUp();
  provider.stop();
});

async function signIn(page: Page, account: string) {
  await page.getByRole("link", { name: "Continue with single sign-on" }).click();
  await page.getByLabel("Account").fill(account);
  await page.getByRole("button", { name: "Log in" }).click();
  await page.waitForURL(`${url}/**`);
}

/** Opens a path in a browser that has never been here. `api` has the session that results. */
async function visit(browser: Browser, account: string, path: string) {
  const page = await (await browser.newContext()).newPage();
  await page.goto(url + path);
  await signIn(page, account);
  const cookies = (await page.context().cookies(url)).map(({ name, value }) => `${name}=${value}`);
  return { page, api: new ApiClient(url.replace("localhost", "127.0.0.1"), { Cookie: cookies.join("; ") }) };
}

test("a link that is opened while signed out returns to that exact view", async ({ browser }) => {
  const { id } = await uploader.api.upload(smallGather("maple", "hello & 100% welcome"));
  const view = `/a/${id}/logs?q=hello+%26+100%25&node=maple-worker-0&tz=Asia/Kolkata`;
  const { path } = await uploader.api.json("POST", "/links", { view });
  for (const link of [view, path]) {
    const { page } = await visit(browser, "colleague", link);
    await expect(page.getByText("welcome").first()).toBeVisible();
    await expect(page).toHaveURL(url + view);
    await page.context().close();
  }
});

test("notes carry their author, and signing out ends the session", async ({ browser }) => {
  const { id } = await uploader.api.upload(smallGather("birch"));
  const { page, api } = await visit(browser, "colleague", "/");
  const note = { text: "It began here", anchor: { type: "moment", time: "2024-05-01T12:00:00Z" } };
  await api.json("POST", `/archives/${id}/notes`, note);
  expect((await uploader.api.get(`/archives/${id}/notes`)).notes).toMatchObject([
    { author: "colleague", canEdit: false },
  ]);

  await page.getByRole("button", { name: "Signed in as colleague" }).click();
  await expect(page.getByText("colleague@example.com")).toBeVisible();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Gatherline" })).toBeVisible();
  expect((await api.call("GET", "/archives")).status).toBe(401);
  await page.context().close();
});

test("an account outside the required group is told why, and gets nothing", async ({ browser }) => {
  const { page, api } = await visit(browser, "outsider", "/");
  await expect(page.getByRole("alert")).toContainText('not in the group "support"');
  expect((await api.call("GET", "/archives")).status).toBe(401);
  await page.context().close();
});

test("the uploader sees the expiry, downloads the original and restricts the archive to a group", async ({
  browser,
}) => {
  const { id } = await uploader.api.upload(smallGather("oak"), "oak.tar");
  const { page } = uploader;
  await page.goto(url);
  await expect(page.getByRole("row").filter({ hasText: "oak.tar" })).toContainText("Expires");
  await page.getByRole("button", { name: "Actions for oak.tar" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download original" }).click();
  expect((await download).suggestedFilename()).toBe("oak.tar");

  await page.getByRole("button", { name: "Actions for oak.tar" }).click();
  await page.getByRole("button", { name: "Restrict access…" }).click();
  await page.getByRole("radio", { name: /^Only/ }).check();
  await page.getByRole("textbox", { name: "Groups" }).fill("cleared");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  for (const [account, sees] of [
    ["colleague", "restricted to other people"],
    ["cleared", "hello from oak"],
  ] as const) {
    const other = await visit(browser, account, `/a/${id}/logs`);
    await expect(other.page.getByText(sees).first()).toBeVisible();
    await other.page.context().close();
  }

  await page.getByRole("button", { name: "Actions for oak.tar" }).click();
  await page.getByRole("button", { name: "Access log…" }).click();
  await expect(page.getByRole("dialog")).toContainText("cleared@example.com");
  await expect(page.getByRole("dialog")).not.toContainText("colleague@example.com");
});

test("an upload can be restricted before it begins", async () => {
  const { page, api } = uploader;
  await page.goto(url);
  await page.getByLabel("Only me and admins").check();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files", exact: true }).click();
  const buffer = await tarOf(smallGather("elm"));
  await (await chooser).setFiles({ name: "elm.tar", mimeType: "application/x-tar", buffer });
  const archive = await eventually(async () => (await api.get("/archives?q=elm.tar")).archives[0]);
  expect(archive.access.visibility).toBe("restricted");
});

test("with a token, a link leads through the sign-in page to its view", async ({ page }) => {
  const server = await startServer({ GATHERLINE_TOKEN: "correct horse" });
  const view = `${server.url}/a/${(await server.upload(smallGather())).id}/logs?q=hello`;
  await page.goto(view);
  await page.getByLabel("Token").fill("wrong");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("alert")).toContainText("not this server's token");
  await page.getByLabel("Token").fill("correct horse");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByText("from maple").first()).toBeVisible();
  await expect(page).toHaveURL(view);
});

test("a personal token is shown once, and works until it is revoked", async ({ browser }) => {
  const { page } = await visit(browser, "uploader", "/");
  await page.getByRole("button", { name: /^Signed in as/ }).click();
  await page.getByRole("button", { name: "Personal tokens…" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("laptop");
  await page.getByRole("button", { name: "Create token" }).click();
  const script = uploader.api.withHeaders({
    Authorization: `Bearer ${await page.getByText(/^gatherline_/).textContent()}`,
  });
  expect((await script.get("/session")).user).toEqual((await uploader.api.get("/session")).user);
  await page.getByRole("button", { name: "Revoke laptop" }).click();
  await expect(page.getByText("There are no tokens.")).toBeVisible();
  expect((await script.call("GET", "/session")).status).toBe(401);
});
