// Lines stay bytes, and one LineHead is reused for all of them: an archive has tens of millions.

/** How much a line says about its time. */
export const Clock = {
  none: 0,
  utc: 1,
  /** Local time, held as if it were UTC. */
  zoneless: 2,
  /** Local time, held as if it were UTC in PLACEHOLDER_YEAR. */
  yearless: 3,
} as const;
export type Clock = (typeof Clock)[keyof typeof Clock];

/** A leap year, so that 29 February survives until the real year is known. */
export const PLACEHOLDER_YEAR = 2000;

/** Positions in LOG_LEVELS. */
export const Level = { unstated: -1, debug: 0, info: 1, warning: 2, error: 3, fatal: 4 } as const;

export type Envelope = "none" | "kubelet" | "cri" | "docker" | "journal" | "audit-host" | "pod" | "console";
export type Payload = "none" | "klog" | "audit" | "other";

/** What precedes a line's message. Offsets are into the line's buffer. */
export class LineHead {
  clock: Clock = Clock.none;
  /** Whole seconds since the epoch; kept apart from the fraction so that both print without division. */
  seconds = 0;
  micros = 0;
  level: number = Level.unstated;
  envelope: Envelope = "none";
  payload: Payload = "none";
  /** Where the envelope ends. */
  body = 0;
  /** Where the klog header ends; otherwise `body`. */
  message = 0;
  /** Where the words that make the template begin: past the payload's own time and level. */
  words = 0;
  /** The name of the host, or of the pod and container, that the envelope gives. */
  hostStart = 0;
  hostEnd = 0;
  /** The runtime cut the line here; the rest follows in the same stream. */
  partial = false;
  stderr = false;
  /** How many bytes of the envelope follow a partial line's text. */
  trailer = 0;

  reset(start: number): void {
    this.clock = Clock.none;
    this.level = Level.unstated;
    this.envelope = "none";
    this.payload = "none";
    this.body = start;
    this.partial = false;
  }

  /** Takes a payload's time, unless the envelope gave one: that has a year and a zone more often. */
  offerTime(clock: Clock, seconds: number, micros: number): void {
    if (this.clock !== Clock.none) return;
    this.clock = clock;
    this.seconds = seconds;
    this.micros = micros;
  }
}
