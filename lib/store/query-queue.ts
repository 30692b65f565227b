import { QueryTimeoutError } from "../model/errors";

// A running query holds one of Node's four pool threads, which file reads, uploads and probes need too, so only three
// run at once. Which are heavy shows only as they run. So when all places are taken and a newcomer waits, the youngest
// is stopped after a short turn, and starts again later with a longer one. While queries keep finishing nobody is
// stopped: the server is merely busy, and work done twice would make it more so.
// A user's pattern may take seconds to stop, so those never hold the last place, and take turns among themselves.

/** In a statement, this marks it as one that runs a user's pattern. */
export const SLOW_TO_STOP = "/* slow to stop */";

const PLACES = 3;
const FIRST_TURN_MS = 200;
const TURN_GROWTH = 4;
/** A query that has used a turn this long is heavy itself, and waits for a place to come free. */
const HEAVY_MS = 2000;

interface Waiting {
  askedAt: number;
  /** Its longest turn so far. */
  ranMs: number;
  slowToStop: boolean;
  start(turn: Turn): void;
}

interface Turn {
  since: number;
  slowToStop: boolean;
  stop: AbortController;
}

function lightestFirst(a: Waiting, b: Waiting): number {
  return a.ranMs - b.ranMs;
}

/** For a place that came free by itself. Otherwise one short turn would put a query behind all who ever come. */
function oldestFirst(a: Waiting, b: Waiting): number {
  return Number(a.ranMs >= HEAVY_MS) - Number(b.ranMs >= HEAVY_MS) || a.askedAt - b.askedAt;
}

/** Shares a database among a server's requests. */
export class QueryQueue {
  private readonly running: Turn[] = [];
  private readonly waiting: Waiting[] = [];
  /** When a query last finished, by whether it was slow to stop. */
  private readonly finishedAt = new Map<boolean, number>();
  private timers: NodeJS.Timeout[] = [];

  constructor(private readonly limitSeconds: number) {}

  /** `query` must end when its signal aborts, and may then be called again. The time limit includes waiting. */
  async run<Result>(
    query: (signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
    slowToStop = false,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const askedAt = Date.now();
    const over = new AbortController();
    const leave = (): void => over.abort(signal?.reason);
    const limit = setTimeout(() => over.abort(new QueryTimeoutError(this.limitSeconds)), this.limitSeconds * 1000);
    signal?.addEventListener("abort", leave);
    try {
      for (let ranMs = 0; ; ) {
        const turn = await this.turn({ askedAt, ranMs, slowToStop }, over.signal);
        const stop = (): void => turn.stop.abort();
        over.signal.addEventListener("abort", stop);
        try {
          over.signal.throwIfAborted();
          const result = await query(turn.stop.signal);
          this.finishedAt.set(slowToStop, Date.now());
          return result;
        } catch (error) {
          over.signal.throwIfAborted();
          if (!turn.stop.signal.aborted) throw error;
          ranMs = Math.max(ranMs, Date.now() - turn.since);
        } finally {
          over.signal.removeEventListener("abort", stop);
          this.running.splice(this.running.indexOf(turn), 1);
          this.advance(turn.stop.signal.aborted ? lightestFirst : oldestFirst);
        }
      }
    } finally {
      clearTimeout(limit);
      signal?.removeEventListener("abort", leave);
    }
  }

  private turn(query: Omit<Waiting, "start">, signal: AbortSignal): Promise<Turn> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiting), 1);
        reject(signal.reason);
        this.advance();
      };
      const waiting: Waiting = {
        ...query,
        start(turn) {
          signal.removeEventListener("abort", giveUp);
          resolve(turn);
        },
      };
      signal.addEventListener("abort", giveUp);
      this.waiting.push(waiting);
      this.waiting.sort(lightestFirst);
      this.advance();
    });
  }

  private advance(order = lightestFirst): void {
    for (const timer of this.timers) clearTimeout(timer);
    for (const next of this.waiting.toSorted(order)) {
      if (this.inWayOf(next)) continue;
      const turn = { since: Date.now(), slowToStop: next.slowToStop, stop: new AbortController() };
      this.running.push(turn);
      this.waiting.splice(this.waiting.indexOf(next), 1);
      next.start(turn);
    }
    this.timers = [true, false].flatMap((slow) => {
      const next = this.waiting.find(({ slowToStop }) => slowToStop === slow);
      const other = next && next.ranMs < HEAVY_MS && this.inWayOf(next);
      if (!other) return [];
      const stalledSince = Math.max(other.since, this.finishedAt.get(slow) ?? 0);
      const turnEnds = stalledSince + Math.max(FIRST_TURN_MS, TURN_GROWTH * next.ranMs);
      return setTimeout(() => other.stop.abort(), Math.max(0, turnEnds - Date.now()));
    });
  }

  /** The query that would have to stop for this one to start. */
  private inWayOf({ slowToStop }: Waiting): Turn | undefined {
    const slow = this.running.filter((turn) => turn.slowToStop);
    if (slowToStop && slow.length === PLACES - 1) return slow.at(-1);
    return this.running.length < PLACES ? undefined : this.running.findLast((turn) => !turn.slowToStop);
  }
}
