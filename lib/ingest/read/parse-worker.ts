import { type MessagePort, parentPort } from "node:worker_threads";
import { JobParser } from "./job-parser";
import type { ParseJob } from "./parsed";
import type { PartPlace } from "./parts";

const port = parentPort as MessagePort;

// The set-up comes as a message, so that a thread can be started before there is work for it.
port.once("message", (setup: PartPlace) => {
  const parser = new JobParser(setup);
  port.on("message", (job: ParseJob | null) => port.postMessage(parser.parse(job)));
});
