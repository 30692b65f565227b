import type { Evidence } from "../../model/contract";
import { logEvidence } from "../../model/evidence";
import { HOUR, MINUTE, type Micros } from "../../model/time";
import type { TimelineContext } from "./context";
import { type Builder, type Draft, groupBy, nodeRef } from "./draft";

const KERNEL_START = "kernel: Linux version";
const FRAGMENTS = ["has been rebooted, boot id", KERNEL_START, "-- Reboot --", "-- Boot "];
/** The journal's marker, the kernel's first line and the kubelet's report of one boot lie this close. */
const SAME_BOOT = 10 * MINUTE;

interface Sighting {
  node: string;
  time: Micros;
  bootId: string | null;
  evidence: Evidence;
  fromEvent: boolean;
}

/** Each boot of a node that events or journals record. */
export const reboots: Builder = {
  logFragments: FRAGMENTS,
  async build(context): Promise<Draft[]> {
    const planned = groupBy(context.occurrences(["Reboot"]), ({ event }) => context.nodeOf(event));
    const drafts: Draft[] = [];
    for (const [node, sightings] of groupBy(await sightingsOf(context), (sighting) => sighting.node)) {
      for (const boot of byBoot(sightings)) {
        const { time } = boot[0] as Sighting;
        const announced = planned.get(node)?.some((plan) => plan.time <= time + MINUTE && time - plan.time < HOUR);
        // A kernel's first line alone may be the machine's first boot.
        const first = boot.every(({ evidence }) => evidence.text.includes(KERNEL_START));
        // Only while events last can the lack of an announcement be known.
        const unannounced = !announced && boot.some(({ fromEvent }) => fromEvent);
        const marker = boot[0]?.evidence.text.startsWith("--") ? ". The time is that of the journal's line before" : "";
        const verb = first ? "booted" : "rebooted";
        drafts.push({
          object: nodeRef(node),
          node,
          track: "Reboots",
          basis: "events",
          label: first ? "Booted" : "Rebooted",
          tone: unannounced ? "warning" : "busy",
          start: time,
          end: time,
          summary: `${node} ${verb}${announced ? " for a machine config update" : ""}${marker}`,
          evidence: boot.slice(0, 3).map(({ evidence }) => evidence),
        });
      }
    }
    return drafts;
  },
};

async function sightingsOf(context: TimelineContext): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  const add = (node: string | null, time: Micros | null, text: string, evidence: Evidence, fromEvent = false): void => {
    const bootId = /(?:boot id: |^-- Boot )([0-9a-f-]{32,36})/.exec(text)?.[1]?.replaceAll("-", "") ?? null;
    if (node !== null && time !== null) sightings.push({ node, time, bootId, evidence, fromEvent });
  };
  for (const { event, time, evidence } of context.occurrences(["Rebooted"])) {
    add(context.nodeOf(event), time, event.message, evidence, true);
  }
  for (const line of await context.rareLines(FRAGMENTS)) {
    if (line.source.kind === "journal") add(line.source.node, line.time, line.text, logEvidence(line));
  }
  return sightings.sort((a, b) => a.time - b.time);
}

function byBoot(sightings: readonly Sighting[]): Sighting[][] {
  const boots: Sighting[][] = [];
  for (const sighting of sightings) {
    const boot = boots.at(-1);
    const knownId = boot?.find(({ bootId }) => bootId !== null)?.bootId;
    const near = boot !== undefined && sighting.time - (boot[0] as Sighting).time < SAME_BOOT;
    if (boot && (knownId && sighting.bootId ? knownId === sighting.bootId : near)) boot.push(sighting);
    else boots.push([sighting]);
  }
  return boots;
}
