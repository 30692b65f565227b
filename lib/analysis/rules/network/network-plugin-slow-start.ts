import { logEvidence } from "../../../model/evidence";
import type { LogRecord } from "../../../model/logs";
import { type Duration, formatDuration, formatTime, MINUTE, SECOND } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { fromLogLine } from "../../diagnosis/signals/observations";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { Sighting, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { on, who } from "../../diagnosis/signals/wording";
import { type NetworkStartup, networkStartups } from "../../facts";

/** Healthy plugins start in about 2 s, and a slow but sound one in 10 s without any long pause. */
const LONG_PAUSE = 7 * SECOND;
const LONG_START = 15 * SECOND;
const MOST_EXAMINED = 30;
const MOST_LINES = 20_000;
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
    const long = all.filter((startup) => length(startup) >= LONG_PAUSE).sort((a, b) => b.start - a.start);
    const sightings: Sighting[] = [];
    for (const [position, startup] of long.entries()) {
      const pause = position < MOST_EXAMINED ? await longestPause(startup, cluster) : null;
      if (pause || length(startup) >= LONG_START) sightings.push(sight(startup, pause, all));
    }
    return sightings;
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

function length({ start, ready }: NetworkStartup): Duration {
  return (ready ?? start) - start;
}

/** The lines on either side of the longest silence. After a reboot, only a silence after the reattach lines tells. */
async function longestPause(startup: NetworkStartup, cluster: Cluster): Promise<[LogRecord, LogRecord] | null> {
  const from = startup.startLine.line;
  const to = Math.min(startup.readyLine?.line ?? from, from + MOST_LINES);
  const lines = await cluster.snapshot.logs.lines(startup.source, from, to);
  const reattach = lines.findIndex(({ message }) => message.includes("Could not reattach pod"));
  let longest: [LogRecord, LogRecord] | null = null;
  for (let at = Math.max(0, reattach); at + 1 < lines.length; at++) {
    const pair = lines.slice(at, at + 2) as [LogRecord, LogRecord];
    if (silence(pair) >= (longest ? silence(longest) : LONG_PAUSE)) longest = pair;
  }
  return longest;
}

function silence([before, after]: [LogRecord, LogRecord]): Duration {
  return (after.time ?? 0) - (before.time ?? 0);
}

function sight(
  startup: NetworkStartup,
  pause: [LogRecord, LogRecord] | null,
  all: readonly NetworkStartup[],
): Sighting {
  const { start, ready, startLine, readyLine, node, source } = startup;
  const latest = new Map(all.map((other) => [other.node, other]));
  latest.delete(node);
  const rows = [startup, ...[...latest.values()].slice(-MOST_PEERS)].map((one) => ({
    node: one.node ?? one.source.path,
    start: formatTime(one.start),
    seconds: Math.round(length(one) / 1000) / 1000,
    inChain: one === startup,
  }));
  const slowestOther = Math.max(0, ...[...latest.values()].map(length));
  const remarks = [
    pause && `its log is silent for ${formatDuration(silence(pause))} before service addresses work`,
    slowestOther > 0 &&
      slowestOther < LONG_PAUSE &&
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
      took: formatDuration(length(startup)),
      container: source.container ?? "",
      log: source.run ?? "current",
    },
    peers: { title: "Network plugin start-up on each node", rows },
  };
}
