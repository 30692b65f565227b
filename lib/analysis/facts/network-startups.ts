import type { LogRecord, LogSource } from "../../model/logs";
import type { Snapshot } from "../../model/snapshot";
import { type Duration, type Micros, SECOND } from "../../model/time";
import { perSnapshot } from "./per-snapshot";
import { rareLines } from "./rare-lines";

export interface NetworkStartup {
  plugin: "sdn" | "ovn";
  node: string | null;
  source: LogSource;
  start: Micros;
  /** When pods could reach service addresses. Null if this run's log never says so. */
  ready: Micros | null;
  startLine: LogRecord;
  readyLine: LogRecord | null;
  /** The lines on either side of its longest silence, if that is too long. */
  pause: [LogRecord, LogRecord] | null;
  slow: boolean;
}

/**
 * "services" is the service proxy's first rules: before May 2019 the SDN's "ready" did not wait for them.
 * "gateway" is the last sign of an older OVN's start, and comes in the middle of a newer one's.
 */
type Phase = "start" | "ready" | "services" | "gateway";

const MARKERS: readonly (readonly [fragment: string, plugin: "sdn" | "ovn", phase: Phase])[] = [
  ["initializing sdn node", "sdn", "start"],
  ["starting node networking", "sdn", "start"],
  ["starting openshift-sdn network plugin", "sdn", "start"],
  ["network plugin registering startup", "sdn", "ready"],
  ["openshift-sdn network plugin ready", "sdn", "ready"],
  ["proxy services and endpoints initialized", "sdn", "services"],
  ["default/kubernetes:https", "sdn", "services"],
  ["starting ovnkube-node", "ovn", "start"],
  ["ovn kube node initialization", "ovn", "start"],
  ["initializing the default node network controller", "ovn", "start"],
  ["starting the default node network controller", "ovn", "start"],
  ["ovn kube node initialized and ready", "ovn", "ready"],
  ["network controller initialized and ready", "ovn", "ready"],
  ["management port readiness took", "ovn", "gateway"],
];

/** The SDN names its node, which helps where no Pod object does. */
const OWN_NODE = /(?:SDN node|configured hostname) "([\w.-]{1,253})"/;

/** Healthy plugins start in a few seconds; a sound SDN in 10 s at worst, and OVN may first wait for its databases. */
const SLOW = {
  sdn: { start: 15 * SECOND, pause: 7 * SECOND },
  ovn: { start: 60 * SECOND, pause: 15 * SECOND },
};
const MOST_EXAMINED = 30;
const MOST_LINES = 20_000;

/** Every start of a node's SDN or OVN plugin that the logs hold, oldest first. */
export const networkStartups = perSnapshot(async (snapshot): Promise<NetworkStartup[]> => {
  const startups = await readStartups(snapshot);
  const long = startups.filter((startup) => startupLength(startup) >= SLOW[startup.plugin].pause);
  for (const [position, startup] of long.reverse().entries()) {
    if (position < MOST_EXAMINED) startup.pause = await longestPause(startup, snapshot);
    startup.slow = startup.pause !== null || startupLength(startup) >= SLOW[startup.plugin].start;
  }
  return startups;
});

export function startupLength({ start, ready }: NetworkStartup): Duration {
  return (ready ?? start) - start;
}

export function silenceBetween([before, after]: [LogRecord, LogRecord]): Duration {
  return (after.time ?? 0) - (before.time ?? 0);
}

async function readStartups(snapshot: Snapshot): Promise<NetworkStartup[]> {
  const startups = new Map<string, NetworkStartup>();
  let open: { startup: NetworkStartup; seen: Set<string>; done: boolean } | null = null;
  const fragments = MARKERS.map(([fragment]) => fragment);
  for (const line of await rareLines(snapshot, fragments)) {
    const text = line.message.toLowerCase();
    const marker = MARKERS.find(([fragment]) => text.includes(fragment));
    // A line that starts with "+" is the start script tracing its own echo.
    if (!marker || text.startsWith("+")) continue;
    const [fragment, plugin, phase] = marker;
    if (fragment === "default/kubernetes:https" && !text.includes("adding new service")) continue;
    if (open?.startup.source !== line.source) open = null;

    if (phase === "start" && (!open || open.done || open.seen.has(fragment))) {
      const startup = beginning(plugin, line, line.time);
      const host = OWN_NODE.exec(line.message)?.[1];
      if (host) startup.node ??= snapshot.resolveNode(host) ?? host;
      open = { startup, seen: new Set(), done: false };
      // In a crash loop the current and the previous log can be the same run.
      const key = `${startup.node ?? startup.source.id}/${startup.start}`;
      if (!startups.has(key)) startups.set(key, startup);
    }
    if (open?.startup.plugin !== plugin) continue;
    const step = phase === "services" ? phase : fragment;
    if (phase !== "start" && !open.seen.has(step)) Object.assign(open.startup, { ready: line.time, readyLine: line });
    open.seen.add(step);
    open.done ||= phase === "ready" || phase === "services";
  }
  return [...startups.values()].sort((a, b) => a.start - b.start);
}

function beginning(plugin: NetworkStartup["plugin"], startLine: LogRecord, start: Micros): NetworkStartup {
  const { source } = startLine;
  return {
    plugin,
    node: source.node,
    source,
    start,
    ready: null,
    startLine,
    readyLine: null,
    pause: null,
    slow: false,
  };
}

/** After a reboot, only a silence after the reattach lines tells. */
async function longestPause(startup: NetworkStartup, { logs }: Snapshot): Promise<NetworkStartup["pause"]> {
  const from = startup.startLine.line;
  const lines = await logs.lines(startup.source, from, Math.min(startup.readyLine?.line ?? from, from + MOST_LINES));
  const reattach = lines.findIndex(({ message }) => message.includes("Could not reattach pod"));
  let longest: NetworkStartup["pause"] = null;
  for (let at = Math.max(0, reattach); at + 1 < lines.length; at++) {
    const pair = lines.slice(at, at + 2) as [LogRecord, LogRecord];
    if (silenceBetween(pair) >= (longest ? silenceBetween(longest) : SLOW[startup.plugin].pause)) longest = pair;
  }
  return longest;
}
