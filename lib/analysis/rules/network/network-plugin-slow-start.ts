import { logEvidence } from "../../../model/evidence";
import { formatDuration, formatTime, MINUTE } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { fromLogLine } from "../../diagnosis/signals/observations";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { Sighting, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { on, who } from "../../diagnosis/signals/wording";
import { type NetworkStartup, networkStartups, silenceBetween, startupLength } from "../../facts";

const MOST_PEERS = 24;

export const networkPluginSlowStart: SignalRule = {
  id: "network-plugin-slow-start",
  name: "Slow network plugin start",
  layer: "service",
  impact: "notice",
  describe: (s) => `the ${s.details.plugin} plugin (${who(s)})${on(s)} took ${s.details.took} to start`,
  meaning:
    "The node accepts pods before its network plugin has programmed service addresses, so a pod that starts in that gap cannot reach the API.",
  pause: 0,
  async read(cluster) {
    const all = (await networkStartups(cluster.snapshot)).filter(({ ready }) => ready !== null);
    return all.filter(({ slow }) => slow).map((startup) => sight(startup, all));
  },
  effects: [
    {
      effect: ["api-service-unreachable"],
      via: "same-node",
      timing: "run",
      confidence: "high",
      when: (cause, effect) => endedWithIt(cause, effect) && !outlasted(cause, effect),
    },
    {
      effect: ["api-service-unreachable"],
      via: "same-node",
      timing: "run",
      confidence: "medium",
      because: "it went on failing for over a minute after service addresses worked",
      when: outlasted,
    },
    {
      effect: ["api-refused"],
      via: "same-node",
      timing: "run",
      confidence: "medium",
      when: (cause, effect) => effect.details.port === "443" && endedWithIt(cause, effect),
    },
  ],
  advice: [
    "Read the plugin's log around the gap, and the CRI-O journal of the same seconds. A known cause is Multus calling the API's service address while it deletes pods from before a reboot.",
    "Retry what failed in the gap: the plugin did become ready.",
  ],
  commands: (s) => [nodeJournal(s, "crio")],
};

/** A request that was sent in the gap times out within a minute, and one sent after it should get through. */
function outlasted({ end }: Signal, { exposure }: Signal): boolean {
  return exposure !== undefined && exposure.end > (end ?? 0) + MINUTE;
}

function sight(startup: NetworkStartup, all: readonly NetworkStartup[]): Sighting {
  const { start, ready, startLine, readyLine, node, source, pause } = startup;
  const latest = new Map(all.map((other) => [other.node, other]));
  latest.delete(node);
  const rows = [startup, ...[...latest.values()].slice(-MOST_PEERS)].map((one) => ({
    node: one.node ?? one.source.path,
    start: formatTime(one.start),
    seconds: Math.round(startupLength(one) / 1000) / 1000,
    inChain: one === startup,
  }));
  const slowestOther = Math.max(0, ...[...latest.values()].map(startupLength));
  const remarks = [
    pause && `its log is silent for ${formatDuration(silenceBetween(pause))} before service addresses work`,
    slowestOther > 0 &&
      ![...latest.values()].some(({ slow }) => slow) &&
      `on the other nodes it took at most ${formatDuration(slowestOther)}`,
  ];
  return {
    object: fromLogLine(startLine).speaker,
    node,
    start,
    end: ready,
    ongoing: false,
    gap: { start: pause?.[0].time ?? start, end: ready ?? start },
    message: remarks.filter(Boolean).join("; "),
    evidence: () => [startLine, ...(pause ?? []), readyLine ?? startLine].map((line) => logEvidence(line)),
    details: {
      plugin: startup.plugin.toUpperCase(),
      took: formatDuration(startupLength(startup)),
      container: source.container ?? "",
      log: source.run ?? "current",
    },
    peers: { title: "Network plugin start-up on each node", rows },
  };
}
