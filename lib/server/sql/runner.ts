import { fork } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import type { SqlResult } from "../../model/api/sql";
import { QueryError } from "../../model/errors";
import { formatBytes } from "../../model/format";
import { ApiError } from "../api-error";
import type { SqlAnswer, SqlLimits, SqlOrder } from "./protocol";

const MOST_RUNNING = 2;
const MOST_WAITING = 20;

/** Runs each user's query in a process of its own, which is killed when it answers, overruns or is given up. */
export class SqlRunner {
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  /** `script` is the bundle of sql-job.ts. */
  constructor(
    private readonly script: string,
    private readonly limits: SqlLimits,
  ) {}

  async run(order: Omit<SqlOrder, "memoryBytes">, signal?: AbortSignal): Promise<SqlResult> {
    if (this.waiting.length >= MOST_WAITING)
      throw new ApiError(503, "busy", "Too many queries are waiting. Try again shortly.");
    if (this.running < MOST_RUNNING) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      return await this.inProcess({ ...order, memoryBytes: this.limits.memoryBytes }, signal);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  private async inProcess(order: SqlOrder, signal?: AbortSignal): Promise<SqlResult> {
    const { seconds, memoryBytes } = this.limits;
    const child = fork(this.script, {
      // None of the server's settings, which hold its secrets.
      env: { TZ: "UTC", NODE_ENV: "production" },
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
      killSignal: "SIGKILL",
      signal,
    });
    let timer: NodeJS.Timeout | undefined;
    try {
      if (child.pid) setPriority(child.pid, Math.max(constants.priority.PRIORITY_BELOW_NORMAL, getPriority()));
      const answer = await new Promise<SqlAnswer>((resolve, reject) => {
        const late = `The query was stopped after ${seconds} s. Narrow it, or have GATHERLINE_SQL_SECONDS raised.`;
        timer = setTimeout(() => reject(new ApiError(422, "limit_exceeded", late)), seconds * 1000);
        child.on("error", reject).once("message", (message) => resolve(message as SqlAnswer));
        child.once("close", (status, how) =>
          // V8 aborts when its heap is full, and the system kills what takes its last memory.
          resolve(
            how === "SIGKILL" || how === "SIGABRT"
              ? { outOfMemory: true }
              : { fault: `It ended with ${how ?? status}.` },
          ),
        );
        child.send(order);
      });
      if ("result" in answer) return answer.result;
      if ("refusal" in answer) throw new QueryError(answer.refusal);
      if ("fault" in answer) throw new Error(`The query's process failed. ${answer.fault}`);
      const message = `The query needs more than ${formatBytes(memoryBytes)} of memory. Narrow it, or have GATHERLINE_SQL_MEMORY_BYTES raised.`;
      throw new ApiError(422, "limit_exceeded", message);
    } finally {
      clearTimeout(timer);
      child.kill("SIGKILL");
    }
  }
}
