import { build } from "esbuild";
import { root } from "./project.js";

/** Programs that others start by file name, and so look for beside themselves. */
const HELPERS = {
  "index-job": "lib/server/jobs/index-job.ts",
  "sql-job": "lib/server/sql/sql-job.ts",
  "parse-worker": "lib/ingest/read/parse-worker.ts",
};

/** Bundles our own code for plain Node, one file per entry. Dependencies stay in node_modules. */
export async function bundle(outdir, entries = {}) {
  await build({
    absWorkingDir: root,
    entryPoints: { ...HELPERS, ...entries },
    outdir,
    bundle: true,
    // Keeps dynamic imports lazy. Chunks lie beside the entries, so `import.meta.url` names one folder in them all.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    logLevel: "warning",
  });
}
