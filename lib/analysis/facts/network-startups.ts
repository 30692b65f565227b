import type { LogRecord, LogSource } from "../../model/logs";
import type { Snapshot } from "../../model/snapshot";
import type { Micros } from "../../model/time";

export interface NetworkStartup {
  plugin: "sdn" | "ovn";
  node: string | null;
  source: LogSource;
  start: Micros;
  /** When pods could reach service addresses. Null if this run's log never says so. */
  ready: Micros | null;
  startLine: LogRecord;
  readyLine: LogRecord | null;
}

/** "services" is the service proxy's first rules: before May 2019 the SDN's "ready" did not wait for them. */
type Phase = "start" | "ready" | "services";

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
  ["management port readiness took", "ovn", "ready"],
];

/** The SDN names its node, which helps where no Pod object does. */
const OWN_NODE = /(?:SDN node|configured hostname) "([\w.-]{1,253})"/;

export const NETWORK_START_FRAGMENTS: readonly string[] = MARKERS.map(([fragment]) => fragment);

const startupsBySnapshot = new WeakMap<Snapshot, Promise<NetworkStartup[]>>();

/** Every start of a node's SDN or OVN plugin that the logs hold, oldest first. */
export function networkStartups(snapshot: Snapshot): Promise<NetworkStartup[]> {
  let startups = startupsBySnapshot.get(snapshot);
  if (!startups) {
    startups = readStartups(snapshot);
    startupsBySnapshot.set(snapshot, startups);
  }
  return startups;
}

async function readStartups(snapshot: Snapshot): Promise<NetworkStartup[]> {
  const startups = new Map<string, NetworkStartup>();
  let open: { startup: NetworkStartup; seen: Set<string> } | null = null;
  for await (const { first: line } of snapshot.logs.matches(NETWORK_START_FRAGMENTS)) {
    const text = line.message.toLowerCase();
    const marker = MARKERS.find(([fragment]) => text.includes(fragment));
    // A line that starts with "+" is the start script tracing its own echo.
    if (!marker || line.time === null || text.startsWith("+")) continue;
    const [fragment, plugin, phase] = marker;
    if (fragment === "default/kubernetes:https" && !text.includes("adding new service")) continue;
    if (open?.startup.source !== line.source) open = null;

    if (phase === "start" && (!open || open.startup.ready !== null || open.seen.has(fragment))) {
      const startup = beginning(plugin, line, line.time);
      const host = OWN_NODE.exec(line.message)?.[1];
      if (host) startup.node ??= snapshot.resolveNode(host) ?? host;
      open = { startup, seen: new Set() };
      // In a crash loop the current and the previous log can be the same run.
      const key = `${startup.node ?? startup.source.id}/${startup.start}`;
      if (!startups.has(key)) startups.set(key, startup);
    }
    if (open?.startup.plugin !== plugin) continue;
    const step = phase === "services" ? phase : fragment;
    if (phase !== "start" && !open.seen.has(step)) Object.assign(open.startup, { ready: line.time, readyLine: line });
    open.seen.add(step);
  }
  return [...startups.values()].sort((a, b) => a.start - b.start);
}

function beginning(plugin: NetworkStartup["plugin"], startLine: LogRecord, start: Micros): NetworkStartup {
  const { source } = startLine;
  return { plugin, node: source.node, source, start, ready: null, startLine, readyLine: null };
}
