import type { Json } from "../../model/json";
import { type CiInterval, readCiInterval } from "../../parse/ci-interval";
import { splitJson } from "../../parse/json/split";
import { countNewlines } from "../../parse/lines";
import { evidenceAt } from "../../parse/locate";
import { Feed, type PieceHandler } from "../../parse/pieces";

export const MOST_INTERVALS = 100_000;

export type CitedInterval = CiInterval & { line: number; text: string };

/** Picks the intervals out of a CI job's file as its masked text goes by: the file may be hundreds of megabytes. */
export class IntervalReader implements PieceHandler {
  readonly intervals: CitedInterval[] = [];
  /** Intervals beyond MOST_INTERVALS, and items that are no JSON. */
  lost = 0;
  private readonly feed = new Feed(this);
  private readonly splitter = splitJson(this.feed);
  private line = 1;

  constructor(private readonly path: string) {}

  write(text: string): void {
    this.feed.text += text;
    this.splitter.next();
  }

  end(): void {
    this.feed.ended = true;
    this.splitter.next();
  }

  candidate(text: string): void {
    const item = jsonOrNull(text);
    const interval = readCiInterval(item);
    if (item === null || (interval && this.intervals.length >= MOST_INTERVALS)) this.lost++;
    else if (interval) {
      const cited = evidenceAt({ path: this.path, line: this.line, text }, ["message", "humanMessage"]);
      this.intervals.push({ ...interval, line: cited.line, text: cited.text });
    }
    this.text(text);
  }

  text(text: string): void {
    this.line += countNewlines(text);
  }

  fragment(text: string): void {
    this.lost++;
    this.text(text);
  }

  logLines(text: string): void {
    this.text(text);
  }

  endList(): void {}

  damage(): void {}
}

export function jsonOrNull(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return null;
  }
}
