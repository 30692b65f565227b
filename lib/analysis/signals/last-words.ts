import type { LogRecord } from "../../model/logs";
import { type Resource, refOf } from "../../model/resources";
import { MINUTE } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import type { ContainerRun } from "../facts";
import { fromLogLine, statusOf } from "./observations";
import type { Observation } from "./signal";

const KLOG_HEADER = /^[IWEF]\d{4} [\d:.]{8,15} +\d+ [^\]\s]{1,100}\] /;
const FATAL = /^F\d{4} |^(?:panic|fatal error): |level=(?:fatal|panic)|"level":"(?:fatal|panic)"|\bFATAL\b/;
const ERROR =
  /^E\d{4} |\berror\b|\bfail|\bunable\b|\bcannot\b|\bcould not\b|exception\b|\bdenied\b|\brefused\b|\bno such\b|time(?:d )?out|\binvalid\b|no route/i;
/** Shell traces and stack frames follow the message that matters. */
const TRAILER =
  /^\s*$|^\++ |^goroutine \d|^\s+(?:\/|at |File ")|^created by |^[\w./*()-]{1,300}\((?:0x|\{|\.\.\.|\))|^exit status/;
/** A last message that reports giving up, and leaves the reason to the lines before it. */
const VAGUE =
  /timed out waiting for the condition|context deadline exceeded|leader ?election lost|failed to renew lease|exit(?:ing|ed)\b/i;
const PRECEDING_ERRORS = 3;

interface Line {
  /** With any header that states its level. */
  whole: string;
  stated: "fatal" | "error" | null;
  observation: Observation;
}

/** What a container said as it died: its last fatal message first, then the errors that explain a vague one. */
export function lastWordsInLog(tail: readonly LogRecord[]): Observation[] {
  return choose(
    tail.map((record) => ({
      whole: record.message,
      stated: record.level === "fatal" || record.level === "error" ? record.level : null,
      observation: fromLogLine(record),
    })),
  );
}

export function lastWordsInStatus(pod: Resource, run: ContainerRun): Observation[] {
  return choose(
    run.message.split("\n").map((whole) => {
      const text = whole.replace(KLOG_HEADER, "").trim();
      const evidence: Observation["evidence"] = (words) =>
        evidenceAt(pod.origin, [...run.field, "message"], words ?? whole.trim().slice(0, 40));
      const status = statusOf(refOf(pod), pod.node, run.end, run.end);
      return { whole, stated: null, observation: { ...status, text, evidence } };
    }),
  );
}

/** Whether these words report an error at all, rather than being merely the last thing said. */
export function soundsFatal(words: Observation | undefined): boolean {
  return words?.reason === FATAL_REASON;
}

const FATAL_REASON = "LastError";

function choose(all: readonly Line[]): Observation[] {
  const spoken = all.filter(({ whole }) => !TRAILER.test(whole));
  const end = spoken.at(-1)?.observation.start ?? 0;
  // An error from long before the end did not end it.
  const lines = spoken.filter(({ observation }) => (observation.start ?? end) >= end - 3 * MINUTE);
  const isError = (line: Line): boolean => line.stated !== null || ERROR.test(line.whole);
  const fatal = lines.findLast((line) => line.stated === "fatal" || FATAL.test(line.whole));
  const last = fatal ?? lines.slice(-15).findLast(isError);
  if (!last) return lines.slice(-1).map(({ observation }) => observation);
  const before = lines.slice(0, lines.indexOf(last)).slice(-15).filter(isError);
  const explaining = VAGUE.test(last.whole.slice(-120)) ? before.slice(-PRECEDING_ERRORS).reverse() : [];
  return [{ ...last.observation, reason: FATAL_REASON }, ...explaining.map(({ observation }) => observation)];
}
