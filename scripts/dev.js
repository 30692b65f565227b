// `gatherline serve` with Next's development server. Pages reload as they are edited; after a change to the API or
// the indexer, start it again.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureInstalled, root } from "./project.js";

ensureInstalled();
const outdir = join(root, "dist", "dev");
rmSync(outdir, { recursive: true, force: true });
const { bundle } = await import("./bundle.js");
await bundle(outdir, { gatherline: "lib/cli/dev-main.ts" });
process.chdir(root);
process.env.GATHERLINE_LOG_LEVEL ??= "debug";
process.argv.splice(2, 0, "serve");
await import(pathToFileURL(join(outdir, "gatherline.js")));
