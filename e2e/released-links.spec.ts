// The links that the first release made, with every parameter of every view; see lib/server/testing/frozen/README.md.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { cleanUp, startServer, temporaryFolder } from "./support";

const FROZEN = join(import.meta.dirname, "..", "lib", "server", "testing", "frozen");
const known = JSON.parse(readFileSync(join(FROZEN, "known-1.json"), "utf8"));

/** What each page shows only if its parameters were understood. */
const SHOWS: Record<string, (page: Page) => unknown> = {
  Overview: text(/UTC\+01:00/),
  Timeline: text(/pods\.yaml:197/),
  Chain: text(/Hide the chain/),
  Findings: text(/dismissed by Local user/),
  Finding: text(/It cannot reach its cache/),
  Logs: text(/failed to get self-reference/),
  Journal: text(/SyncLoop/),
  Audit: text(/deployer/),
  Patterns: text(/no route to host/),
  Resources: text(/network-operator/),
  "Unhealthy pods": text(/installer-7/),
  Object: text(/pods\.yaml:197/),
  YAML: text(/apiVersion/),
  File: text(/failed to get self-reference/),
  Notes: text(/The SDN paused here.*The customer called.*Maintenance window/),
  Coverage: (page) => expect(page.getByRole("searchbox", { name: "Find a source" })).toHaveValue("kubelet"),
  Differences: opened(/kube-apiserver/),
  "Differing finding": opened(/SDN/),
  Timelines: text(/installer-7/),
  Messages: text(/no such file or directory/),
  Configuration: text(/ClusterOperator.*authentication.*apiVersion/),
};

function text(words: RegExp) {
  return (page: Page) => expect(page.getByRole("main")).toContainText(words);
}

function opened(words: RegExp) {
  return (page: Page) =>
    expect(
      page.getByRole("list", { name: "Differences" }).getByRole("button", { expanded: true }).last(),
    ).toContainText(words);
}

test.afterAll(cleanUp);

test("every link of the first release opens its view after the upgrade", async ({ page }) => {
  const folder = temporaryFolder();
  execFileSync("tar", ["-xzf", join(FROZEN, "data-1.tar.gz"), "--no-same-owner", "-C", folder]);
  const server = await startServer({ GATHERLINE_DATA: folder });
  for (const id of Object.values<string>(known.archives)) await server.settled(id);
  const refused: string[] = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  for (const { title, path } of known.links) {
    await test.step(title, async () => {
      await page.goto(server.url + path);
      await SHOWS[title]!(page);
    });
  }
  expect(refused).toEqual([]);
});
