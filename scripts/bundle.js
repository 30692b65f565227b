import { join } from "node:path";
import { build } from "esbuild";
import { readJson, root } from "./project.js";

/** Programs that others start by file name, and so look for beside themselves. */
const HELPERS = {
  "index-job": "lib/server/jobs/index-job.ts",
  "sql-job": "lib/server/sql/sql-job.ts",
  "parse-worker": "lib/ingest/read/parse-worker.ts",
};

/** Each is a hundred files or more, and finding those would take half of every job's start. */
const INLINED = ["@duckdb/node-api", "hyparquet-writer", "kysely", "zod"];
const { dependencies, devDependencies } = readJson(join(root, "package.json"));
const EXTERNAL = Object.keys({ ...dependencies, ...devDependencies }).filter((name) => !INLINED.includes(name));
/** For an inlined CommonJS package. */
const REQUIRE =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';

/** Bundles our own code for plain Node, one file per entry. Other dependencies stay in node_modules. */
export async function bundle(outdir, entries = {}) {
  await build({
    absWorkingDir: root,
    entryPoints: { ...HELPERS, ...entries },
    outdir,
    bundle: true,
    // Keeps dynamic imports lazy. Chunks lie beside the entries, so `import.meta.url` names one folder in them all.
    splitting: true,
    format: "esm",
    loader: { ".yaml": "text" },
    platform: "node",
    target: "node20",
    external: EXTERNAL,
    banner: { js: REQUIRE },
    logLevel: "warning",
  });
}
