import { setImmediate } from "node:timers/promises";

/**
 * For a query whose cost hardly depends on how much it asks for. Those who ask in one turn of the event loop, or while
 * the previous query runs, share the next.
 */
export class SharedQuery<Wanted, Result> {
  private next: { wanted: Set<Wanted>; result: Promise<Result> } | null = null;
  private running: Promise<unknown> = Promise.resolve();

  constructor(private readonly run: (wanted: Wanted[]) => Promise<Result>) {}

  ask(wanted: Iterable<Wanted>): Promise<Result> {
    this.next ??= this.plan();
    for (const one of wanted) this.next.wanted.add(one);
    return this.next.result;
  }

  private plan(): { wanted: Set<Wanted>; result: Promise<Result> } {
    const wanted = new Set<Wanted>();
    const result = this.running.then(async () => {
      await setImmediate();
      this.next = null;
      return this.run([...wanted]);
    });
    // Without its result, which may be large.
    this.running = Promise.allSettled([result]).then(() => {});
    return { wanted, result };
  }
}
