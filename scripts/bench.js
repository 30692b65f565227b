import { join } from "node:path";
import { ensureBuilt, root, run } from "./project.js";

ensureBuilt();
const outdir = join(root, "dist", "bench");
const { bundle } = await import("./bundle.js");
await bundle(outdir, { main: "bench/main.ts" });
process.exit(run(process.execPath, [join(outdir, "main.js"), ...process.argv.slice(2)]) ? 0 : 1);
