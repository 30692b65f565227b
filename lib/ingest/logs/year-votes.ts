import { DAY, type Micros, SECOND } from "../../model/time";
import { isDigit } from "../../parse/log/bytes";
import { type LineHead, PLACEHOLDER_YEAR } from "../../parse/log/line-head";
import { Stamp } from "../../parse/log/stamps";

const MOST_LINES = 100_000;
const ENOUGH_VOTES = 200;
/** A message tells of the present or the recent past. A date further off is an expiry or a build's. */
const RECENT_PAST = 30 * DAY;
const SAME_DAY_VOTES = 10;

/** Finds the year of lines that state none, from the full dates in their messages. */
export class YearVotes {
  private readonly stamp = new Stamp();
  private readonly byYear = new Map<number, { votes: number; time: Micros }>();
  private lines = 0;
  private votes = 0;

  see(bytes: Buffer, end: number, head: LineHead): void {
    if (this.votes >= ENOUGH_VOTES || ++this.lines > MOST_LINES) return;
    for (let at = head.message; at + 19 <= end; at++) {
      if (bytes[at] === 0x32 && isDigit(bytes[at + 3]) && this.stamp.dated(bytes, at) >= 0)
        this.vote(head.seconds, this.stamp.seconds);
    }
  }

  /** The time of one of the lines, in the likeliest year. A tie goes to the earlier: certificates last whole years. */
  get time(): Micros | null {
    return [...this.byYear.values()].sort((a, b) => b.votes - a.votes || a.time - b.time)[0]?.time ?? null;
  }

  private vote(lineSeconds: number, mentionedSeconds: number): void {
    const mentionedYear = new Date(mentionedSeconds * 1000).getUTCFullYear();
    for (const year of [mentionedYear - 1, mentionedYear, mentionedYear + 1]) {
      const time = new Date(lineSeconds * 1000).setUTCFullYear(year) * 1000;
      const age = time - mentionedSeconds * SECOND;
      if (age < -DAY || age > RECENT_PAST || year <= PLACEHOLDER_YEAR) continue;
      const votes = age < DAY ? SAME_DAY_VOTES : 1;
      this.votes += votes;
      this.byYear.set(year, { votes: (this.byYear.get(year)?.votes ?? 0) + votes, time });
    }
  }
}
