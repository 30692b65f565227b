import { type Micros, parseTime, SECOND } from "../../model/time";

const [MINUTE, HOUR, DAY, YEAR] = [60, 3600, 86_400, 365 * 86_400];
const LETTERS = new Map([
  [1, "s"],
  [MINUTE, "m"],
  [HOUR, "h"],
  [DAY, "d"],
  [YEAR, "y"],
]);
/** The steps of apimachinery's HumanDuration. */
const STEPS: readonly [below: number, unit: number, remainder?: number][] = [
  [2 * MINUTE, 1],
  [10 * MINUTE, MINUTE, 1],
  [3 * HOUR, MINUTE],
  [8 * HOUR, HOUR, MINUTE],
  [2 * DAY, HOUR],
  [8 * DAY, DAY, HOUR],
  [2 * YEAR, DAY],
  [8 * YEAR, YEAR, DAY],
];

/** As `oc get` prints it: "88s", "3m20s", "5h2m", "12d". */
export function ageAt(now: Micros | null, time: unknown): string {
  const then = typeof time === "number" ? time : parseTime(time);
  if (now === null || then === null) return "<unknown>";
  const seconds = Math.max(0, Math.floor((now - then) / SECOND));
  const [, unit, remainder] = STEPS.find(([below]) => seconds < below) ?? [0, YEAR];
  const rest = remainder ? Math.floor((seconds % unit) / remainder) : 0;
  return `${Math.floor(seconds / unit)}${LETTERS.get(unit)}${remainder && rest ? `${rest}${LETTERS.get(remainder)}` : ""}`;
}
