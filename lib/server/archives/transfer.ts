/** The bytes of one request's body. However they end, what came before is passed on, so that it can be kept. */
export class Transfer {
  /** "overflow": more came than was allowed. "broken": the client went away, or we interrupted. */
  ending: "complete" | "overflow" | "broken" = "broken";
  private interrupted = false;
  private wake = (): void => {};

  constructor(
    private readonly body: ReadableStream<Uint8Array> | null,
    private readonly allowedBytes: number,
  ) {}

  interrupt(): void {
    this.interrupted = true;
    this.wake();
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    if (!this.body) {
      this.ending = "complete";
      return;
    }
    // The stream is never cancelled: that would close the socket before the client hears why.
    const reader = this.body.getReader();
    for (let bytes = 0; !this.interrupted; ) {
      const next = await new Promise<ReadableStreamReadResult<Uint8Array> | null>((resolve) => {
        this.wake = (): void => resolve(null);
        reader.read().then(resolve, this.wake);
      });
      if (!next) return;
      bytes += next.value?.length ?? 0;
      if (next.done || bytes > this.allowedBytes) {
        this.ending = next.done ? "complete" : "overflow";
        return;
      }
      yield next.value;
    }
  }
}
