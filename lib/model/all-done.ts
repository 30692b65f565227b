/** Like `Promise.all`, but a failure waits for the rest: none of them is still at work when the caller cleans up. */
export async function allDone(tasks: readonly Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === "rejected") throw outcome.reason;
}
