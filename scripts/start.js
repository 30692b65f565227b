import { ensureBuilt } from "./project.js";

ensureBuilt();
process.argv.splice(2, 0, "serve");
await import("../dist/gatherline.js");
