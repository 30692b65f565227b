import type { At, Clock } from "./clock";

export interface ScenarioLine {
  at: At;
  text: string;
}

/** The lines of one container run or journal unit. They are written in time order, whatever the order of calls. */
export class LogBuilder {
  private readonly written: ScenarioLine[] = [];

  constructor(private readonly clock: Clock) {}

  /** A line exactly as the program printed it. */
  raw(at: At, text: string): this {
    for (const line of text.split("\n")) this.written.push({ at, text: line });
    return this;
  }

  info(at: At, message: string): this {
    return this.klog("I", at, message);
  }

  warning(at: At, message: string): this {
    return this.klog("W", at, message);
  }

  error(at: At, message: string): this {
    return this.klog("E", at, message);
  }

  fatal(at: At, message: string): this {
    return this.klog("F", at, message);
  }

  /** The same message every so many seconds, from `from` to `to`. */
  repeat(
    from: At,
    to: At,
    every: number,
    message: string,
    level: "info" | "warning" | "error" | "raw" = "error",
  ): this {
    const seconds = (at: At): number => (this.clock.micros(at) - this.clock.micros(0)) / 1e6;
    for (let at = seconds(from); at <= seconds(to); at += every) this[level](at, message);
    return this;
  }

  lines(): ScenarioLine[] {
    return this.written.toSorted((a, b) => this.clock.micros(a.at) - this.clock.micros(b.at));
  }

  private klog(level: string, at: At, message: string): this {
    return this.raw(at, `${level}${this.clock.klog(at)}       1 main.go:42] ${message}`);
  }
}
