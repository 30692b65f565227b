import { countOf } from "../../../model/format";
import type { ClusterEvent } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { run } from "../../diagnosis/signals/commands";
import { beganWithin } from "../../diagnosis/signals/link-conditions";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromEvent } from "../../diagnosis/signals/observations";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";

const MOST_REPEATS = 20;
/** A client starts to combine events at the tenth that differs only in its message, and counts from there. */
const COMBINED = { prefix: "(combined from similar events)", after: 9 };
/** Repeats further apart than this are routine, however many there have been. */
const SLOWEST = 5 * MINUTE;
const HEAVY = 1000;
/** Other rules explain these, and their repeats are only the kubelet's retries. */
const RETRIES =
  /^(?:BackOff|Failed|FailedCreatePodSandBox|FailedMount|FailedScheduling|NetworkNotReady|ProbeError|Unhealthy|Pulling|Pulled|Created|Started|Killing|AddedInterface)$/;

export const eventStorm: SignalRule = {
  id: "event-storm",
  name: "Event storm",
  layer: "service",
  impact: "notice",
  traits: ["witness"],
  describe: (s) =>
    `the event ${s.details.reason}${s.object ? ` about ${who(s)}` : ""} was repeated ${countOf(s.count, "time")}`,
  meaning: "Something is looping. Each repeat is a write to etcd, and only the first and last times survive.",
  distinctBy: ["reason"],
  read: (cluster) =>
    cluster.snapshot.events.filter(isStorm).map((event) => ({
      object: event.object,
      node: null,
      start: event.first,
      end: event.last,
      count: repeatsOf(event),
      message: excerpt(event.message),
      details: { reason: event.reason ?? "" },
      evidence: () => [evidenceAt(event.origin, [])],
      // The event has been counted once already, by whichever rule knows its words.
      quotes: event.type === "Normal" ? [] : fromEvent(event, cluster).map((said) => ({ ...said, count: 0 })),
    })),
  causes: [{ cause: ["*"], via: "quoted", timing: "while", confidence: "high" }],
  effects: [
    {
      effect: ["etcd-requests-slow"],
      via: "cluster",
      timing: "onset",
      confidence: "low",
      because: "each repeat is a write to etcd",
      when: (cause, effect) => cause.count >= HEAVY && beganWithin(10 * MINUTE, cause, effect),
    },
  ],
  evidenceEnds: "the event does not say why it repeats. Collect the log of the component that reports it.",
  advice: ["Read the log of the component that reports the event."],
  commands: ({ details }) => [run("List these events")`oc get events -A --field-selector reason=${details.reason}`],
};

function repeatsOf({ count, message }: ClusterEvent): number {
  return count + (message.startsWith(COMBINED.prefix) ? COMBINED.after : 0);
}

function isStorm(event: ClusterEvent): boolean {
  const { first, last, reason, object, type } = event;
  const repeats = repeatsOf(event);
  const scheduled = object?.kind === "CronJob" && type === "Normal";
  return (
    repeats > MOST_REPEATS &&
    ((last ?? 0) - (first ?? 0)) / repeats <= SLOWEST &&
    !scheduled &&
    !RETRIES.test(reason ?? "")
  );
}
