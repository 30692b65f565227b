import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { writeFolder } from "../lib/archive/testing/pack";
import { exampleFiles } from "../lib/scenario";
import { smallGather } from "../lib/server/testing/gathers";
import { cleanUp, startServer, tarOf, temporaryFolder } from "./support";
import { CLI, testEnvironment } from "./support/server";

let folder: string;

test.beforeAll(async () => {
  folder = temporaryFolder();
  mkdirSync(join(folder, "tmp"));
  writeFileSync(join(folder, "broken.tar.gz"), gzipSync(await tarOf(exampleFiles("broken"))));
  writeFileSync(join(folder, "two.tar"), await tarOf({ ...smallGather("maple"), ...smallGather("birch") }));
  writeFileSync(join(folder, "noise.tar.gz"), Buffer.alloc(5000, "\x00\x01\xfe", "latin1"));
  await writeFolder(join(folder, "healthy"), exampleFiles("healthy"));
});
test.afterAll(cleanUp);

/** Whatever a command does, it must leave nothing in the temporary folder. */
function gatherline(args: string[], settings = {}) {
  const env = testEnvironment({ TMPDIR: join(folder, "tmp"), GATHERLINE_DATA: join(folder, "data"), ...settings });
  const result = spawnSync(process.execPath, [CLI, ...args], { cwd: folder, env, encoding: "utf8", timeout: 200_000 });
  expect(readdirSync(env.TMPDIR!)).toEqual([]);
  return result;
}

test("analyze and compare print what the server answers for the same paths", async () => {
  const server = await startServer({}, [join(folder, "broken.tar.gz"), join(folder, "healthy")]);
  const { archives } = await server.get("/archives");
  const [broken, healthy] = await Promise.all(
    ["broken.tar.gz", "healthy"].map((name) => server.settled(archives.find((one: any) => one.name === name).id)),
  );
  expect(server.output()).toContain(`${server.url}/a/${broken!.id}`);

  const analyzed = gatherline(["analyze", "broken.tar.gz", "--json"]);
  expect(analyzed.status).toBe(0);
  const { archive, findings } = JSON.parse(analyzed.stdout);
  const { caveat, unread, ...described } = archive;
  expect(broken).toMatchObject({ ...described, id: broken!.id });
  expect(caveat).toBe((await server.get(`/archives/${broken!.id}/overview`)).assessment.caveat);
  expect(unread).toEqual([]);
  expect(findings[0].severity).toBe("critical");
  expect((await server.get(`/archives/${broken!.id}/findings`)).findings).toMatchObject(findings);

  const readable = gatherline(["analyze", "broken.tar.gz"]);
  expect(readable.stdout.replace(/\s+/g, " ")).toContain(findings[0].title);
  expect(readable.stderr).toContain("reading broken.tar.gz");

  const compared = gatherline(["compare", "broken.tar.gz", "healthy", "--json"]);
  expect(compared.status).toBe(0);
  const { differences } = await server.get(`/compare?a=${broken!.id}&b=${healthy!.id}`);
  expect(differences.length).toBeGreaterThan(0);
  expect(JSON.parse(compared.stdout).differences).toEqual(differences);
});

test("of several clusters analyze names the others, and --cluster picks one", () => {
  const first = gatherline(["analyze", "two.tar", "--json"]);
  const { siblings, cluster } = JSON.parse(first.stdout).archive;
  expect(first.stderr).toContain(siblings[0]);
  const second = JSON.parse(gatherline(["analyze", "two.tar", "--json", "--cluster", siblings[0]]).stdout);
  expect(second.archive.cluster.id).not.toBe(cluster.id);
});

const REFUSALS: [status: number, command: string, says: string | RegExp, settings?: object][] = [
  [1, "analyze absent.tar", "absent.tar"],
  [1, "analyze noise.tar.gz --json", "noise.tar.gz"],
  [1, "analyze broken.tar.gz", "GATHERLINE_MAX_UNPACKED_BYTES", { GATHERLINE_MAX_UNPACKED_BYTES: "1000" }],
  [1, "compare noise.tar.gz healthy", "Side A"],
  [1, "serve absent.tar", "absent.tar"],
  [2, "", "Usage:"],
  [2, "analyse x", "Did you mean analyze?"],
  [2, "analyze", "missing required argument"],
  [2, "analyze healthy --yaml", "--yaml"],
  [2, "compare healthy", "missing required argument"],
  [2, "compare healthy healthy healthy", "too many arguments"],
  [2, "serve --port http", "GATHERLINE_PORT"],
  [2, "serve --host 0.0.0.0", /GATHERLINE_TOKEN.*--allow-unauthenticated/],
  [2, "worker", "GATHERLINE_DATABASE_URL"],
];

for (const [status, command, says, settings] of REFUSALS) {
  test(`"gatherline ${command}" says why on stderr, and exits with ${status}`, () => {
    const result = gatherline(command.split(" ").filter(Boolean), settings);
    expect(result).toMatchObject({ status, stdout: "" });
    expect(result.stderr).toMatch(says);
    expect(result.stderr).not.toContain("    at ");
  });
}

test("--help and --version go to stdout", () => {
  expect(gatherline(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Exit status") });
  expect(gatherline(["--version"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+/) });
});

test("a flag wins over its environment variable, and a port in use is named", async () => {
  const server = await startServer({ GATHERLINE_PORT: "http" }, ["--port", "0"]);
  expect(gatherline(["serve", "--port", server.env.GATHERLINE_PORT])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another program is using it"),
  });
});
