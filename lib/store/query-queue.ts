import { QueryTimeoutError } from "../model/errors";

// A running query holds one of Node's four pool threads, which file reads, uploads and probes need too, so only three
// run at once. Which are heavy shows only as they run. So when all places are taken and a newcomer waits, the youngest
// is stopped after a short turn, and starts again later with a longer one. The two oldest are never disturbed.

const PLACES = 3;
const FIRST_TURN_MS = 200;
const TURN_GROWTH = 4;
/** A query that has used a turn this long is heavy itself, and waits for a place to come free. */
const HEAVY_MS = 2000;

interface Waiting {
  /** Its longest turn so far. */
  ranMs: number;
  start(turn: Turn): void;
}

interface Turn {
  since: number;
  stop: AbortController;
}

/** Shares a database among a server's requests. */
export class QueryQueue {
  private readonly running: Turn[] = [];
  private readonly waiting: Waiting[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly limitSeconds: number) {}

  /** `query` must end when its signal aborts, and may then be called again. The time limit includes waiting. */
  async run<Result>(query: (signal: AbortSignal) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const over = new AbortController();
    const leave = (): void => over.abort(signal?.reason);
    const limit = setTimeout(() => over.abort(new QueryTimeoutError(this.limitSeconds)), this.limitSeconds * 1000);
    signal?.addEventListener("abort", leave);
    try {
      for (let ranMs = 0; ; ) {
        const turn = await this.turn(ranMs, over.signal);
        const stop = (): void => turn.stop.abort();
        over.signal.addEventListener("abort", stop);
        try {
          over.signal.throwIfAborted();
          return await query(turn.stop.signal);
        } catch (error) {
          over.signal.throwIfAborted();
          if (!turn.stop.signal.aborted) throw error;
          ranMs = Math.max(ranMs, Date.now() - turn.since);
        } finally {
          over.signal.removeEventListener("abort", stop);
          this.running.splice(this.running.indexOf(turn), 1);
          this.advance();
        }
      }
    } finally {
      clearTimeout(limit);
      signal?.removeEventListener("abort", leave);
    }
  }

  private turn(ranMs: number, signal: AbortSignal): Promise<Turn> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiting), 1);
        reject(signal.reason);
        this.advance();
      };
      const waiting: Waiting = {
        ranMs,
        start(turn) {
          signal.removeEventListener("abort", giveUp);
          resolve(turn);
        },
      };
      signal.addEventListener("abort", giveUp);
      this.waiting.push(waiting);
      this.waiting.sort((a, b) => a.ranMs - b.ranMs);
      this.advance();
    });
  }

  private advance(): void {
    clearTimeout(this.timer);
    while (this.running.length < PLACES && this.waiting.length > 0) {
      const turn = { since: Date.now(), stop: new AbortController() };
      this.running.push(turn);
      this.waiting.shift()?.start(turn);
    }
    const [next, youngest] = [this.waiting[0], this.running.at(-1)];
    if (!next || !youngest || next.ranMs >= HEAVY_MS) return;
    const turnEnds = youngest.since + Math.max(FIRST_TURN_MS, TURN_GROWTH * next.ranMs);
    this.timer = setTimeout(() => youngest.stop.abort(), Math.max(0, turnEnds - Date.now()));
  }
}
