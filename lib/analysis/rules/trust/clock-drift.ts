import { formatDuration, HOUR, MINUTE, SECOND } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";

const DRIFT = /(?:"clock-drift":"|too high \[)(?:(?<hours>\d{1,6})h)?(?:(?<minutes>\d{1,2})m)?(?<seconds>[\d.]{1,20})s/;

export const clockDrift: SignalRule = {
  id: "clock-drift",
  name: "Clocks disagree",
  layer: "host",
  impact: "fault",
  about: "cluster",
  describe: (s) =>
    `the masters' clocks ${tense(s, "differ", "differed")} by ${s.details.seconds ? formatDuration(s.clockError ?? 0) : "over a second"}`,
  meaning:
    "The order of events on different nodes cannot be trusted to within that much, here or on the timeline, and new certificates may seem not yet valid.",
  signatures: [
    { words: "prober found high clock drift", pattern: DRIFT },
    { words: "prober found high clock drift" },
    { words: "the clock difference against peer", pattern: DRIFT },
  ],
  refine(signal) {
    const { details } = signal;
    // The prober reports every 30 s, and one slow answer passes for a drift.
    if (signal.count < 3) signal.impact = "none";
    const { hours = 0, minutes = 0, seconds = 1 } = details;
    signal.clockError = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
  },
  advice: ["Check that chronyd on every master reaches the same time source."],
  commands: () => [run("Read the masters' time service")`oc adm node-logs --role=master -u chronyd`],
};
