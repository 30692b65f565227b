import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { JobParser } from "./job-parser";
import type { ParseJob, ParserSetup } from "./parsed";

const parser = new JobParser(workerData as ParserSetup);
const port = parentPort as MessagePort;

port.on("message", (job: ParseJob | null) => port.postMessage(parser.parse(job)));
