import type { Evidence } from "../../../../model/contract";
import { evidenceAt } from "../../../../parse/locate";
import { excerpt } from "../../matcher";
import type { SignalRule } from "../../signal";
import { counted, who } from "../../wording";

const MOST_REPEATS = 20;
/** Other rules explain these, and their repeats are only the kubelet's retries. */
const RETRIES =
  /^(?:BackOff|Failed|FailedCreatePodSandBox|FailedMount|FailedScheduling|NetworkNotReady|ProbeError|Unhealthy|Pulling|Pulled|Created|Started)$/;

export const eventStorm: SignalRule = {
  id: "event-storm",
  name: "Event storm",
  layer: "service",
  impact: "notice",
  describe: (s) => `the event ${s.details.reason} about ${who(s)} was repeated ${counted(s.count, "time")}`,
  meaning: "Something is looping. Each repeat is a write to etcd, and only the first and last times survive.",
  distinctBy: ["reason"],
  *read(cluster) {
    for (const event of cluster.snapshot.events) {
      const { object, first, last, count, reason, message } = event;
      if (count <= MOST_REPEATS || RETRIES.test(reason ?? "")) continue;
      const evidence = (): Evidence[] => [evidenceAt(event.origin, [])];
      yield {
        object,
        node: null,
        start: first,
        end: last,
        count,
        message: excerpt(message),
        details: { reason: reason ?? "" },
        evidence,
      };
    }
  },
  evidenceEnds: "the event does not say why it repeats. Collect the log of the component that reports it.",
  advice: ["Read the log of the component that reports the event."],
};
