import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { JobParser } from "./job-parser";
import type { ParseJob } from "./parsed";
import type { PartPlace } from "./parts";

const port = parentPort as MessagePort;
const parser = new JobParser(workerData as PartPlace);
port.on("message", (job: ParseJob | null) => port.postMessage(parser.parse(job)));
