import type { Evidence } from "../../../model/contract";
import type { ClusterEvent } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { type Reading, readError, weightOf } from "../../errors";
import { kindNamed } from "../../errors/admission-errors";
import { refTo } from "../../graph/needs";
import type { Cluster } from "./cluster";
import { distinctEvidence } from "./episodes";
import { excerpt } from "./matcher";
import type { Signal } from "./signal";

interface Said {
  text: string;
  /** For a line that the signal does not cite already. */
  evidence?(words: string): Evidence;
}

/** They report a state that the pod's status has too, or have a rule of their own. */
const ROUTINE_EVENTS = /^(?:BackOff|Unhealthy|ProbeError|FailedScheduling|NodeNotReady|DNSConfigForming)$/;
const BARE =
  /^(?:Error: )?\w*$|^Back-off |CrashLoopBackOff|^(?:Minimum\w+: )?Deployment does not have minimum availability|^(?:ContainersNotReady: )?containers with unready status/;
/** An operator may list the conditions of its operand in one line. */
const NEXT_CONDITION = /\), (?=\w+=(?:True|False|Unknown) \()/;
const MOST_READ = 24;
const LATEST_EVENTS = 6;

/** Gives each signal that still matters the most telling error among its own words, and its object's warnings. */
export function readErrors(signals: readonly Signal[], cluster: Cluster): void {
  for (const signal of signals) {
    if (!signal.ongoing && !signal.lingers) continue;
    const readings = joinAnnounced(wordsOf(signal, cluster))
      .flatMap((said) => said.text.split(NEXT_CONDITION).map((text) => ({ ...said, text })))
      .filter(({ text }) => !BARE.test(text))
      .slice(0, MOST_READ)
      .map((said) => ({ said, error: readError(said.text) }))
      .filter(({ error }) => !isOutdated(error, signal, cluster));
    const best = readings.reduce(
      (held, next) => (held && weightOf(held.error) >= weightOf(next.error) ? held : next),
      readings[0],
    );
    if (!best) continue;
    const { said, error } = best;
    const { evidence } = signal;
    signal.error = error;
    if (said.evidence)
      signal.evidence = () => distinctEvidence([said.evidence?.(error.words) ?? [], evidence()].flat());
    if (!signal.message.includes(error.words))
      signal.message = [excerpt(said.text), signal.message].filter(Boolean).join("\n");
    // What does not pass by itself is a fault at any age.
    if (signal.young && error.kind && error.kind.nature !== "passing")
      Object.assign(signal, { young: false, impact: signal.rule.impact });
  }
}

function wordsOf({ details, quotes = [], message, object, tags }: Signal, cluster: Cluster): Said[] {
  const { priorError, lastWords, lastLine, sandboxError } = details;
  const hooks = cluster
    .eventsAbout(object)
    .filter(({ reason }) => reason === "FailedPostStartHook")
    .slice(-1)
    .map(saidIn);
  if (lastWords) return [priorError, lastWords].flatMap((text) => (text ? { text } : []));
  if (lastLine !== undefined || details.exitCode !== undefined) return hooks;
  const own =
    quotes.length > 0
      ? quotes.map(({ text, evidence }) => ({ text, evidence }))
      : message.split("\n").map((text) => ({ text }));
  const waits = ["pod-waiting", "image-pull-failing", "object-unwell"].some((tag) => tags.has(tag));
  const warnings = (waits ? cluster.eventsAbout(object) : [])
    .filter(
      ({ type, reason, message: text }) => type === "Warning" && !ROUTINE_EVENTS.test(reason ?? "") && !BARE.test(text),
    )
    .slice(-LATEST_EVENTS)
    .reverse()
    .map(saidIn);
  return [...own, ...(sandboxError ? [{ text: sandboxError }] : []), ...warnings];
}

/** A line that ends in a colon, or is followed by a list or a report, is one message with what it announces. */
function joinAnnounced(lines: readonly Said[]): Said[] {
  const joined: Said[] = [];
  for (const line of lines) {
    const open = joined.at(-1);
    if (open && (open.text.trimEnd().endsWith(":") || /^(?:\s+|- |Report: )/.test(line.text))) {
      joined[joined.length - 1] = { ...open, text: `${open.text.trimEnd()} ${line.text.trim()}` };
    } else joined.push(line);
  }
  return joined;
}

function saidIn({ message, origin }: ClusterEvent): Said {
  return { text: message, evidence: (words) => evidenceAt(origin, [], words) };
}

/** Objects that are applied together complain of each other's absence for a moment. */
function isOutdated({ kind, fields }: Reading, { object }: Signal, cluster: Cluster): boolean {
  const named = refTo(kindNamed(fields.kind ?? ""), fields.namespace ?? object?.namespace ?? null, fields.name ?? "");
  return kind?.id === "missing-object" && cluster.resource(named) !== null;
}
