import { groupBy } from "../../model/collections";
import type { Evidence } from "../../model/contract";
import { logEvidence } from "../../model/evidence";
import type { Snapshot } from "../../model/snapshot";
import { HOUR, MINUTE, type Micros } from "../../model/time";
import { conditionOf } from "./conditions";
import { occurrences } from "./events";
import { perSnapshot } from "./per-snapshot";
import { rareLines, type TimedLine } from "./rare-lines";

export interface Reboot {
  node: string;
  /**
   * "unknown": an announcement would not have survived. "first": a kernel's start that may be the machine's first.
   * "unfinished": announced, and the node has been silent since. "announced": nothing says what followed.
   */
  kind: "planned" | "unplanned" | "unknown" | "first" | "unfinished" | "announced";
  /** When the machine-config daemon said that it would reboot. */
  announced: Micros | null;
  /** The first sign of the new boot. */
  back: Micros | null;
  /** The kubelet reported it in an event. */
  reported: boolean;
  message: string;
  evidence: Evidence[];
}

const KERNEL_START = "kernel: Linux version";
const ANNOUNCEMENT = "will reboot into config";
const FRAGMENTS = ["has been rebooted, boot id", KERNEL_START, "-- Reboot --", "-- Boot ", ANNOUNCEMENT];
/** The journal's marker, the kernel's first line and the kubelet's report of one boot lie this close. */
const SAME_BOOT = 10 * MINUTE;
/** Long enough for a bare-metal machine's firmware. */
const ANNOUNCED_WITHIN = HOUR;
/** The API server's `event-ttl` in OpenShift. */
export const EVENT_LIFE = 3 * HOUR;
const MOST_MARKERS_DATED = 100;

interface Sighting {
  node: string;
  time: Micros;
  /** "update" is the start of an OS update, which leads to a reboot; "kubelet" is the kubelet's start. */
  what: "announcement" | "update" | "boot" | "kubelet";
  message: string;
  evidence: Evidence;
  inEvent: boolean;
}

const EVENTS: Record<string, Sighting["what"]> = {
  Reboot: "announcement",
  OSUpdateStarted: "update",
  Rebooted: "boot",
  Starting: "kubelet",
};

/** Each reboot that events or journals record, once; by node, and then in time order. */
export const reboots = perSnapshot(async (snapshot): Promise<Reboot[]> => {
  const sightings = [...fromEvents(snapshot), ...(await fromLogs(snapshot))].sort((a, b) => a.time - b.time);
  const oldestEvent = snapshot.events.reduce((oldest, { last }) => Math.min(oldest, last ?? oldest), Infinity);
  const eventsFrom = Math.min(oldestEvent, (snapshot.collectedAt ?? 0) - EVENT_LIFE);
  const silentSince = new Map(
    snapshot.ofKind("", "Node").map((node) => {
      const ready = conditionOf(node, "Ready");
      return [node.name, ready?.status === "Unknown" ? ready.since : null];
    }),
  );
  return [...groupBy(sightings, ({ node }) => node)].flatMap(([node, own]) => [
    ...ofNode(own, eventsFrom, silentSince.get(node) ?? null),
  ]);
});

function fromEvents(snapshot: Snapshot): Sighting[] {
  return occurrences(snapshot, Object.keys(EVENTS)).flatMap(({ event, object, time, evidence }) => {
    const { reason, message } = event;
    const what = EVENTS[reason ?? ""] as Sighting["what"];
    if (object.kind !== "Node" || (what === "kubelet" && !message.includes("kubelet"))) return [];
    return { node: object.name, time, what, message, evidence, inEvent: true };
  });
}

async function fromLogs(snapshot: Snapshot): Promise<Sighting[]> {
  const lines = await rareLines(snapshot, FRAGMENTS);
  const markers = new Set(lines.filter(({ text }) => text.startsWith("-- ")).slice(-MOST_MARKERS_DATED));
  // A marker has no time, and so takes that of the line before it, which belongs to the previous boot.
  const timeAfter = async ({ source, line, time }: TimedLine): Promise<Micros> =>
    (await snapshot.logs.lines(source, line + 1, line + 1))[0]?.time ?? time;
  const sightings: Sighting[] = [];
  for (const line of lines) {
    const { source, text } = line;
    const what = text.includes(ANNOUNCEMENT) ? "announcement" : "boot";
    if (source.node === null || (source.kind !== "journal" && what === "boot")) continue;
    const time = markers.has(line) ? await timeAfter(line) : line.time;
    sightings.push({ node: source.node, time, what, message: text, evidence: logEvidence(line), inEvent: false });
  }
  return sightings;
}

function* ofNode(sightings: readonly Sighting[], eventsFrom: Micros, silentSince: Micros | null): Generator<Reboot> {
  let plans = sightings.filter(({ what }) => what === "announcement" || what === "update");
  const takeUntil = (time: Micros): Sighting[] => {
    const taken = plans.filter((plan) => plan.time <= time);
    plans = plans.slice(taken.length);
    return taken;
  };
  // Announcements that no record of a boot follows. The kubelet's start is then the best sign of one.
  function* unanswered(said: readonly Sighting[]): Generator<Reboot> {
    for (const [plan] of together(said.filter(({ what }) => what === "announcement"))) {
      const soon = (time: Micros): boolean => time >= plan.time && time - plan.time <= ANNOUNCED_WITHIN;
      const start = sightings.find(({ what, time }) => what === "kubelet" && soon(time));
      const silent = silentSince !== null && soon(silentSince);
      yield toReboot(start ? "planned" : silent ? "unfinished" : "announced", start ? [start] : [], plan);
    }
  }
  for (const boot of together(sightings.filter(({ what }) => what === "boot"))) {
    const [{ time }] = boot;
    const before = takeUntil(time);
    const near = before.filter((plan) => time - plan.time <= ANNOUNCED_WITHIN);
    const announcements = together(near.filter(({ what }) => what === "announcement")).at(-1);
    const plan = announcements?.[0] ?? near.at(-1);
    yield* unanswered(before.filter((other) => other.time < (plan?.time ?? Infinity)));
    const missed = boot.some(({ inEvent }) => inEvent) && time - ANNOUNCED_WITHIN >= eventsFrom;
    const first = boot.every(({ message }) => message.includes(KERNEL_START));
    yield toReboot(plan ? "planned" : missed ? "unplanned" : first ? "first" : "unknown", boot, plan);
  }
  yield* unanswered(plans);
}

/** Joins the sightings that tell of one boot or one announcement: by boot id where both have one, else by time. */
function together(sightings: readonly Sighting[]): [Sighting, ...Sighting[]][] {
  const groups: [Sighting, ...Sighting[]][] = [];
  for (const sighting of sightings) {
    const group = groups.at(-1);
    const [known, id] = [group?.map(bootIdOf).find(Boolean), bootIdOf(sighting)];
    if (group && (known && id ? known === id : sighting.time - group[0].time < SAME_BOOT)) group.push(sighting);
    else groups.push([sighting]);
  }
  return groups;
}

function bootIdOf({ message }: Sighting): string | undefined {
  return /(?:boot id: |^-- Boot )([0-9a-f-]{32,36})/.exec(message)?.[1]?.replaceAll("-", "");
}

function toReboot(kind: Reboot["kind"], boot: readonly Sighting[], plan: Sighting | undefined): Reboot {
  const all = [...boot.slice(0, 3), ...(plan ? [plan] : [])];
  const { node, message } = boot.find(({ inEvent }) => inEvent) ?? (all[0] as Sighting);
  return {
    node,
    kind,
    announced: plan?.what === "announcement" ? plan.time : null,
    back: boot[0]?.time ?? null,
    reported: boot.some(({ inEvent }) => inEvent),
    message,
    evidence: [...new Set(all.map(({ evidence }) => evidence))],
  };
}
