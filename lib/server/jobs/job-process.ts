import { type ChildProcess, fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import type { IndexProgress } from "../../model/manifest";
import type { FromJob, JobOrder, JobResult, ToJob } from "./protocol";

/** Passing buffers count against the heap, so with a small one V8 collects in full dozens of times a gigabyte. */
const HEAP_FLAGS = ["--initial-old-space-size=192"];
/** Has glibc reuse those buffers, rather than ask the kernel to map and clear each. */
const ALLOCATOR = { MALLOC_MMAP_THRESHOLD_: String(4 << 20), MALLOC_TRIM_THRESHOLD_: String(64 << 20) };

/** A process that has grown beyond this is ended, so that its memory goes back to the system. */
const MOST_KEPT_BYTES = 400 << 20;

/** A child process for one job at a time: a crash takes nothing else down. */
export class JobProcess {
  progress: IndexProgress | null = null;
  /** It can take a job: it has had none, or did its last one well and stayed small. */
  idle = true;
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  /** What the process's end means for a job. */
  private death: JobResult | null = null;
  private settle = (_result: JobResult): void => {};
  private stopping = false;

  constructor(script: string) {
    // It parses what customers send and needs none of our credentials.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(?:GATHERLINE_|AWS_|PG)/.test(name)),
    );
    // What it prints as it crashes may quote the archive, so none of that reaches the log.
    this.child = fork(script, [], {
      env: { ...ALLOCATOR, ...(env as NodeJS.ProcessEnv) },
      execArgv: HEAP_FLAGS,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    if (this.child.pid !== undefined) yieldToReaders(this.child.pid);
    this.child.on("message", (message: FromJob) => {
      if (message.type === "progress") this.progress = message.progress;
      else {
        this.idle = !this.stopping && message.type === "indexed" && message.heldBytes < MOST_KEPT_BYTES;
        this.settle(message);
      }
    });
    this.exited = new Promise((resolve) => {
      const end = (how: string): void => {
        this.idle = false;
        const asked = this.stopping || how === "SIGINT" || how === "SIGTERM";
        this.death = asked ? { type: "interrupted" } : { type: "failed", message: crashMessage(how) };
        this.settle(this.death);
        resolve();
      };
      this.child.on("exit", (status, signal) => end(signal ?? `exit status ${status}`));
      this.child.on("error", (error) => end(error.message));
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** Settles once the process has said how the job ended, or has died. */
  run(order: JobOrder): Promise<JobResult> {
    this.idle = false;
    this.send({ type: "start", order });
    return new Promise((resolve) => {
      this.settle = resolve;
      if (this.death) resolve(this.death);
    });
  }

  uploadCompleted(): void {
    this.send({ type: "complete" });
  }

  stop(): Promise<void> {
    this.stopping = true;
    this.idle = false;
    if (!this.death) this.child.kill("SIGKILL");
    return this.exited;
  }

  /** If the message cannot be delivered the process has died, which `run` reports. */
  private send(message: ToJob): void {
    this.child.send(message, () => {});
  }
}

function crashMessage(how: string): string {
  const likely = how === "SIGKILL" || how === "SIGABRT" ? ", most likely for lack of memory" : "";
  return `The indexing process crashed (${how})${likely}. The upload is kept: retry.`;
}

function yieldToReaders(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The server's own priority is lower still, or the process has died, which its result reports.
  }
}
