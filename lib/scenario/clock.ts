import { formatTime, type Micros, parseTime, SECOND } from "../model/time";

/** Seconds after the scenario's start, a time of day on its first date ("10:04:30.5"), or an RFC 3339 time. */
export type At = number | string;

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** Writes a scenario's moments in each form that a cluster does. */
export class Clock {
  private readonly origin: Micros;

  constructor(start: string) {
    this.origin = mustParse(start);
  }

  micros(at: At): Micros {
    if (typeof at === "number") return this.origin + Math.round(at * SECOND);
    return mustParse(at.includes("T") ? at : `${formatTime(this.origin).slice(0, 10)}T${at}Z`);
  }

  /** As resources hold it: whole seconds. */
  field(at: At): string {
    return `${this.precise(at).slice(0, 19)}Z`;
  }

  kubeletPrefix(at: At): string {
    return `${this.precise(at)}000Z`;
  }

  klog(at: At): string {
    const text = this.precise(at);
    return `${text.slice(5, 7)}${text.slice(8, 10)} ${text.slice(11)}`;
  }

  journal(at: At): string {
    const text = this.precise(at);
    return `${MONTHS[Number(text.slice(5, 7)) - 1]} ${text.slice(8, 10)} ${text.slice(11)}`;
  }

  /** As Go prints a time, and as the `timestamp` file holds it. */
  go(at: At): string {
    return `${this.precise(at).slice(0, 19).replace("T", " ")} +0000 UTC`;
  }

  journalHeader(from: At, to: At): string {
    const form = (at: At): string =>
      `${new Date(this.micros(at) / 1000).toUTCString().slice(0, 3)} ${this.go(at).replace(" +0000", "")}`;
    return `-- Logs begin at ${form(from)}, end at ${form(to)}. --`;
  }

  private precise(at: At): string {
    const time = this.micros(at);
    return `${formatTime(time).slice(0, 19)}.${String(time % SECOND).padStart(6, "0")}`;
  }
}

function mustParse(text: string): Micros {
  const time = parseTime(text);
  if (time === null) throw new RangeError(`"${text}" is not a time that a scenario can use`);
  return time;
}
