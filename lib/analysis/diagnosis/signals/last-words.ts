import type { LogAccess, LogRecord, LogSource } from "../../../model/logs";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE, SECOND } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { readError, weightOf } from "../../errors";
import { innermost } from "../../errors/telling-clause";
import type { ContainerRun } from "../../facts";
import { excerpt } from "./matcher";
import { fromLogLine, statusOf } from "./observations";
import type { Details, Observation } from "./signal";

const KLOG_HEADER = /^[IWEF]\d{4} [\d:.]{8,15} +\d+ [^\]\s]{1,100}\] /;
const FATAL =
  /(?:^| )F\d{4} \d\d:|(?:^|\dZ )(?:panic|fatal error|fatal): |level=(?:fatal|panic)|"level":"(?:fatal|panic)"|\bFATAL\b|\[emerg\]/;
const ERROR =
  /(?:^| )E\d{4} \d\d:|error\b|\bfail|\bunable\b|\bcan(?:not|'t)\b|\bcould(?: not|n't)\b|exception\b|\bdenied\b|\brefus|\breject|\bno such\b|\bnot found\b|time(?:d )?out|\binvalid\b|no route|\babort|\bcorrupt/i;
const MILD = /\bWARN(?:ING)?\b|(?:^| )[IW]\d{4} \d\d:|level=(?:warn|info|debug)|"level":"(?:warn|info|debug)/;
const GO_FRAME = /^goroutine \d|^\s+\/|^created by |^[\w./*()[\]%-]{1,300}\((?:0x|\{|\.\.\.|\))/;
/** Shell traces and stack frames follow the message that matters. */
const TRAILER = new RegExp(
  [
    GO_FRAME,
    /^[\s^~*]*$|^\++ |^\s+(?:at |File "|\.\.\. \d)|^exit status|^\[signal /,
    // Node.js prints an error's properties, and then its own version.
    /^\s+\[?\w+\]?: .{0,200}$|^\s*[}\]],?$|^Node\.js v\d|^Emitted 'error' event|^\s+throw /,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** What `oc logs` writes into the file when it cannot get the log. */
const COLLECTOR =
  /Request log error|unable to retrieve container logs|Error from server \(|^failed to try resolving symlinks/;
/** A last message that reports giving up, and leaves the reason to the lines before it. */
const VAGUE =
  /timed out waiting|context (?:deadline exceeded|canceled)|leader ?election lost|failed to renew lease|exit(?:ing|ed)\b|g[ia]v(?:e|ing) up|retries|attempts/i;
const PRECEDING_ERRORS = 3;
const SAME_BREATH = 10 * SECOND;
const LOOKED_AT = 15;
const TAIL_LINES = 200;
/** A Go program dumps every goroutine after its fatal message, which can take thousands of lines. */
const DUMP = { lines: 20_000, mostLogs: 8 };

interface Line {
  /** With any header that states its level. */
  whole: string;
  message: string;
  stated: "fatal" | "error" | null;
  observation: Observation;
}

/** The ends of these logs, by source id, each reaching back past any stack dump. */
export async function tailsOf(logs: LogAccess, sources: readonly LogSource[]): Promise<Map<number, LogRecord[]>> {
  if (sources.length === 0) return new Map();
  const tails = await logs.tails(sources, TAIL_LINES);
  const allDump = ({ id }: LogSource): boolean =>
    (tails.get(id) ?? []).slice(0, LOOKED_AT).some(({ message }) => GO_FRAME.test(message)) &&
    !tails.get(id)?.some(({ text }) => FATAL.test(text));
  const dumps = sources.filter((source) => source.lines > TAIL_LINES && allDump(source)).slice(0, DUMP.mostLogs);
  return dumps.length === 0 ? tails : new Map([...tails, ...(await logs.tails(dumps, DUMP.lines))]);
}

export function isOwnLine({ message }: LogRecord): boolean {
  return !COLLECTOR.test(message);
}

/** What a container said as it died: its last fatal message first, then the errors that explain a vague one. */
export function lastWordsInLog(tail: readonly LogRecord[]): Observation[] {
  return choose(
    tail.filter(isOwnLine).map((record) => ({
      whole: record.text,
      message: record.message,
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
      return { whole, message: whole, stated: null, observation: { ...status, text, evidence } };
    }),
  );
}

/** The kubelet fills an empty termination message with the log's end, whose last line need be no error. */
export function isLogExcerpt(message: string): boolean {
  return message.split("\n").some((line) => KLOG_HEADER.test(line));
}

/** How plainly these words report an error: 2 if stated to be fatal, 1 for any error, 0 if merely the last thing said. */
export function finality(words: Observation | undefined): number {
  return words ? Math.max(0, FINALITIES.indexOf(words.reason)) : -1;
}

/** What a finding quotes: `lastWords` if they report an error and `lastLine` if not, and the error behind vague ones. */
export function wordDetails([last, before]: readonly Observation[], deliberate = false): Details {
  if (!last) return {};
  return {
    [deliberate || finality(last) > 0 ? "lastWords" : "lastLine"]: excerpt(innermost(last.text)),
    ...(before?.reason === EXPLANATION && { priorError: excerpt(innermost(before.text)) }),
  };
}

const EXPLANATION = "PriorError";
const FINALITIES = [null, "LastError", "FatalError"];

function choose(all: readonly Line[]): Observation[] {
  const spoken = all.filter(({ message }) => !TRAILER.test(message));
  const end = spoken.at(-1)?.observation.start ?? 0;
  // An error from long before the end did not end it.
  const lines = spoken.filter(({ observation }) => (observation.start ?? end) >= end - 3 * MINUTE);
  const isError = (line: Line): boolean => line.stated !== null || ERROR.test(line.whole) || weightOfLine(line) >= 2.5;
  const fatal = lines.findLast(({ whole }) => FATAL.test(whole)) ?? lines.findLast(({ stated }) => stated === "fatal");
  // What a program calls a warning, and then carries on from, did not end it.
  const outlived = (line: Line): boolean => line !== lines.at(-1) && line.stated === null && MILD.test(line.whole);
  const last = fatal ?? lines.slice(-LOOKED_AT).findLast((line) => isError(line) && !outlived(line));
  if (!last) return lines.slice(-1).map(({ observation }) => observation);
  const near = lines.slice(0, lines.indexOf(last) + 1 + PRECEDING_ERRORS).slice(-LOOKED_AT - PRECEDING_ERRORS);
  const explaining = explanationsOf(last, near.filter((line) => line !== last && isError(line)).reverse());
  // An error that is not stated to be fatal may not be the reason, so the very last line is shown too.
  const after = fatal ? [] : lines.slice(-1).filter((line) => line !== last);
  const others = [
    ...explaining.map(({ observation }) => ({ ...observation, reason: EXPLANATION })),
    ...after.map(({ observation }) => observation),
  ];
  return [{ ...last.observation, reason: FINALITIES[fatal ? 2 : 1] ?? null }, ...others];
}

function weightOfLine({ message }: Line): number {
  return weightOf(readError(message));
}

/** The errors around a last message that say more than it does, the most telling first. */
function explanationsOf(last: Line, others: readonly Line[]): Line[] {
  const vague = VAGUE.test(last.whole.slice(-120));
  const sameBreath = ({ observation }: Line): boolean =>
    (last.observation.start ?? 0) - (observation.start ?? 0) <= SAME_BREATH;
  const telling = others.filter(
    (line) =>
      (vague || (sameBreath(line) && !MILD.test(line.whole))) &&
      weightOfLine(line) > Math.max(weightOfLine(last), vague ? 0 : 1.5),
  );
  telling.sort((a, b) => weightOfLine(b) - weightOfLine(a));
  return [...new Set([...telling, ...(vague ? others : [])])].slice(0, PRECEDING_ERRORS);
}
