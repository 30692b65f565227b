import { Worker } from "node:worker_threads";
import { JobParser } from "./job-parser";
import type { Parsed, ParseJob } from "./parsed";
import type { PartPlace } from "./parts";

const JOB_BYTES = 1 << 20;
const MOST_PIECES = 512;
/** How far reading may run ahead of one thread. It lets the next file start on another thread meanwhile. */
const MOST_WAITING_JOBS = 48;
/** In all, while another thread runs short: enough to get past an audit log, which is rotated at 200 MB. */
const MOST_WHILE_IDLE = 224;

interface Lane {
  waiting: number;
  send(job: ParseJob | null): void;
  stop(): Promise<unknown>;
}

/** Packs files into jobs and spreads them over threads. A file stays on one thread, as its lines depend on each other. */
export class ParserPool {
  private readonly lanes: Lane[] = [];
  private lane: Lane | undefined;
  private bytes = Buffer.allocUnsafeSlow(JOB_BYTES);
  private length = 0;
  private pieces: ParseJob["pieces"] = [];
  private failure: { error: unknown } | null = null;
  private wake: (() => void) | null = null;

  /** With no threads, parsing happens in the caller's. */
  constructor(
    private readonly setup: PartPlace,
    private readonly threads: number,
    private readonly onParsed: (parsed: Parsed) => void,
  ) {}

  async addFile(path: string, content: AsyncIterable<Buffer>, onChunk: (bytes: number) => void): Promise<void> {
    let piece = { path: path as string | null, length: 0, last: false };
    this.pieces.push(piece);
    for await (const chunk of content) {
      for (let at = 0; at < chunk.length; ) {
        if (this.length === JOB_BYTES) {
          await this.send();
          piece = { path: null, length: 0, last: false };
          this.pieces.push(piece);
        }
        const copied = chunk.copy(this.bytes, this.length, at);
        at += copied;
        this.length += copied;
        piece.length += copied;
      }
      onChunk(chunk.length);
    }
    piece.last = true;
    if (this.length < JOB_BYTES / 2 && this.pieces.length < MOST_PIECES && piece.path !== null) return;
    await this.send();
    this.lane = this.lanes.reduce((idlest, lane) => (lane.waiting < idlest.waiting ? lane : idlest));
  }

  async finish(): Promise<void> {
    // An upload that fits one job is parsed sooner than a thread loads its code.
    this.lane ??= this.open(0);
    if (this.pieces.length > 0) await this.send();
    for (const lane of this.lanes) lane.send(null);
    await this.until(() => this.lanes.every((lane) => lane.waiting === 0));
  }

  async stop(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.stop()));
  }

  private async send(): Promise<void> {
    this.lane ??= this.open(this.threads);
    const { lane } = this;
    await this.until(() => lane.waiting < MOST_WAITING_JOBS || this.isWorthRunningAhead());
    lane.send({ buffer: this.bytes.buffer as ArrayBuffer, pieces: this.pieces });
    this.bytes = Buffer.allocUnsafeSlow(JOB_BYTES);
    this.length = 0;
    this.pieces = [];
  }

  private isWorthRunningAhead(): boolean {
    const waiting = this.lanes.map((lane) => lane.waiting);
    return Math.min(...waiting) < MOST_WAITING_JOBS && waiting.reduce((sum, jobs) => sum + jobs) < MOST_WHILE_IDLE;
  }

  private async until(done: () => boolean): Promise<void> {
    while (!this.failure && !done()) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    if (this.failure) throw this.failure.error;
  }

  private open(threads: number): Lane {
    this.lanes.push(
      ...(threads === 0 ? [this.inlineLane()] : Array.from({ length: threads }, () => this.threadLane())),
    );
    return this.lanes[0] as Lane;
  }

  private inlineLane(): Lane {
    const parser = new JobParser(this.setup);
    return { waiting: 0, send: (job) => this.onParsed(parser.parse(job)), stop: async () => {} };
  }

  private threadLane(): Lane {
    const worker = new Worker(new URL("./parse-worker.js", import.meta.url), { workerData: this.setup });
    const lane: Lane = {
      waiting: 0,
      send: (job) => {
        lane.waiting++;
        worker.postMessage(job, job ? [job.buffer] : []);
      },
      stop: () => worker.terminate(),
    };
    const fail = (error: unknown): void => {
      this.failure ??= { error };
      this.wake?.();
    };
    worker.on("error", fail);
    worker.on("exit", () => fail(new Error("A parsing thread stopped before its work was done.")));
    worker.on("message", (parsed: Parsed) => {
      lane.waiting--;
      try {
        this.onParsed(parsed);
      } catch (error) {
        fail(error);
      }
      this.wake?.();
    });
    return lane;
  }
}
