import { DAY, type Duration, MINUTE, type Micros, SECOND } from "../../../model/time";
import type { LinkRule, Signal } from "../signals/signal";
import { roughly } from "../signals/wording";

/** Resources and events hold whole seconds. */
const ROUNDING = SECOND;
/** Synchronised clocks agree far better, but nothing in an archive shows that they were. */
export const USUAL_CLOCK_UNCERTAINTY: Duration = 2 * SECOND;
/** A delay in reporting explains a trace that is this late, and no later. */
const EXPLICABLE = 5 * MINUTE;
const YEAR = 365.25 * DAY;
const DEFAULT_LAG = { onset: MINUTE, run: 0, while: MINUTE };

export interface Meeting {
  /** How they meet, to follow the relation in a link's `why`. */
  words(): string;
  /** "clocks": they meet by less than their clocks may differ. "untimed": one has no times. */
  doubt: "clocks" | "untimed" | null;
  /** Between their starts; the nearer of two like causes is the likelier. */
  distance: Duration;
}

export function endOf({ ongoing, start, end }: Signal): Micros {
  return ongoing ? Number.POSITIVE_INFINITY : (end ?? start ?? 0);
}

/** Whether two signals meet in time as a link asks, given how far the clocks of two nodes may differ. */
export function meet(link: LinkRule, cause: Signal, effect: Signal, clockUncertainty: Duration): Meeting | null {
  if (cause.start === null || effect.start === null) {
    if (onOtherDays(cause, effect)) return null;
    const over = cause.ongoing ? "" : ", and the cause did not last";
    return { words: () => `one source has no times, so their order is unknown${over}`, doubt: "untimed", distance: 0 };
  }
  const oneClock = cause.node !== null && cause.node === effect.node;
  const uncertainty = oneClock ? 0 : clockUncertainty;
  const from = cause.start - (link.lead ?? 0);
  const to = endOf(cause) + (link.lag ?? DEFAULT_LAG[link.timing]);
  const exposure = link.timing === "while" ? undefined : effect.exposure;
  const start = exposure?.start ?? effect.start;
  const end = exposure?.end ?? (link.timing === "onset" ? start : endOf(effect));

  // How far either could move before they no longer met.
  const margin = Math.min(end - from, to - start);
  if (margin < (link.timing === "run" ? 0 : -ROUNDING) - uncertainty) return null;
  // Something that ended long ago does not explain why a state that began with it still holds hours later.
  if (link.timing !== "onset" && effect.ongoing && !exposure && !cause.ongoing && start < from - 10 * MINUTE)
    return null;
  const unsure = !oneClock && margin <= uncertainty;
  const distance = Math.abs(start - cause.start);
  if (unsure) {
    const words = (): string =>
      `their times come from different clocks, which may differ by ${roughly(uncertainty)}, so the order is no proof`;
    return { words, doubt: "clocks", distance };
  }
  const words = (): string =>
    exposure ? describeRun(cause, exposure, effect) : describeOnset(link, cause, start, uncertainty);
  return { words, doubt: null, distance };
}

/** A clock in an unknown zone still tells the day. The year is left out, since a journal's may be a guess. */
function onOtherDays({ start, end }: Signal, { localTime }: Signal): boolean {
  if (!localTime || start === null || end === null) return false;
  const fromMiddle = localTime - (start + end) / 2;
  return Math.abs(fromMiddle - Math.round(fromMiddle / YEAR) * YEAR) > (end - start) / 2 + 2 * DAY;
}

function describeRun(cause: Signal, run: { start: Micros; end: Micros }, effect: Signal): string {
  const within = (start: Micros, end: Micros): Duration => Math.min(end, run.end) - Math.max(start, run.start);
  const subject = effect.object?.kind === "Pod" ? "the pod's run" : "it";
  const inGap = cause.gap ? within(cause.gap.start, cause.gap.end) : 0;
  if (inGap > 0) return `${subject} overlaps the gap by ${roughly(inGap)}`;
  const inCause = within(cause.start ?? 0, endOf(cause));
  if (inCause > 0) return `${subject} overlaps it by ${roughly(inCause)}`;
  return `${subject} lies within ${roughly(-inCause)} of it`;
}

function describeOnset({ lateBecause }: LinkRule, cause: Signal, start: Micros, uncertainty: Duration): string {
  const delay = start - (cause.start ?? start);
  if (Math.abs(delay) <= Math.max(uncertainty, ROUNDING)) return "both begin at about the same time";
  if (delay < 0) {
    const late = `the cause's first trace is ${roughly(-delay)} later`;
    return lateBecause && -delay <= EXPLICABLE ? `${late}, as ${lateBecause}` : `they overlap in time, though ${late}`;
  }
  const sinceEnd = start - endOf(cause);
  return sinceEnd > ROUNDING
    ? `it began ${roughly(sinceEnd)} after the cause ended`
    : `it began ${roughly(delay)} after the cause`;
}
