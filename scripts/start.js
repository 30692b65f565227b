import { ensureBuilt } from "./project.js";

// npm passes a signal on to the shell that runs this, and some shells end without passing it further.
if (process.env.npm_lifecycle_event === "start") {
  const shell = process.ppid;
  setInterval(() => process.ppid === shell || process.kill(process.pid, "SIGTERM"), 500).unref();
}

ensureBuilt();
process.argv.splice(2, 0, "serve");
await import("../dist/gatherline.js");
