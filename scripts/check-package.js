// Installs the package as a user would, in an empty folder outside the checkout, and uses it. By default from
// `npm pack`'s file; with --git, from this repository's last commit as a git URL.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { ensureBuilt, root } from "./project.js";

const NODE = "apiVersion: v1\nkind: Node\nmetadata:\n  name: worker-0\n  uid: 1b2c\n";
const PATIENCE_MS = 300_000;

const sandbox = mkdtempSync(join(tmpdir(), "gatherline-package-"));
const project = join(sandbox, "project");
const dataHome = join(sandbox, "data-home");
const inherited = Object.entries(process.env).filter(([name]) => !/^(?:GATHERLINE_|npm_(?!config_))/.test(name));
const env = { ...Object.fromEntries(inherited), npm_config_local_prefix: undefined, XDG_DATA_HOME: dataHome };

function output(command, args, cwd) {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

function packageSource() {
  if (process.argv.includes("--git")) return `git+${pathToFileURL(root)}#${output("git", ["rev-parse", "HEAD"], root)}`;
  ensureBuilt();
  return join(sandbox, output("npm", ["pack", "--silent", "--pack-destination", sandbox], root));
}

function installedFiles() {
  const folder = join(project, "node_modules", "gatherline");
  return readdirSync(folder, { recursive: true }).map((file) => `${file} ${statSync(join(folder, file)).mtimeMs}`);
}

async function get(url, init) {
  const response = await fetch(url, init);
  assert(response.ok, `${url} answered ${response.status}`);
  return response;
}

async function checkDashboard(url) {
  const page = await (await get(url)).text();
  const assets = [...page.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css|svg))"/g)].map(([, path]) => path);
  assert(assets.some((path) => path.endsWith(".js")) && assets.some((path) => path.endsWith(".css")));
  for (const path of assets) await (await get(url + path)).arrayBuffer();

  let archive = await (await get(`${url}/api/v1/archives?name=node.yaml`, { method: "POST", body: NODE })).json();
  for (const deadline = Date.now() + PATIENCE_MS; archive.state === "indexing" && Date.now() < deadline; ) {
    await setTimeout(100);
    archive = await (await get(`${url}/api/v1/archives/${archive.id}`)).json();
  }
  assert.deepEqual([archive.state, archive.error, archive.counts.nodes], ["ready", null, 1]);
  for (const path of [`/a/${archive.id}`, `/api/v1/archives/${archive.id}/logs`]) await (await get(url + path)).text();
}

async function checkServe() {
  // In a process group of its own, since npx does not pass signals on.
  const options = { cwd: project, env, detached: true, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn("npx", ["--no-install", "gatherline", "serve", "--port", "0"], options);
  const closed = once(server, "close");
  try {
    const url = await new Promise((resolve, reject) => {
      server.stdout.on("data", (text) => {
        const found = /Gatherline is at (\S+)/.exec(text);
        if (found) resolve(found[1]);
      });
      closed.then(() => reject(new Error("gatherline serve ended before it was ready")), reject);
    });
    await checkDashboard(url);
  } finally {
    if (server.exitCode === null) process.kill(-server.pid, "SIGTERM");
    await closed;
  }
}

try {
  const source = packageSource();
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  output("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], project);
  const before = installedFiles();
  await checkServe();
  assert(existsSync(join(dataHome, "gatherline", "catalogue.sqlite")), "data goes to the user's data directory");
  assert.deepEqual(installedFiles(), before, "nothing is written into the installed package");
  console.log("The installed package serves the dashboard and indexes an upload.");
} finally {
  rmSync(sandbox, { recursive: true, force: true });
}
