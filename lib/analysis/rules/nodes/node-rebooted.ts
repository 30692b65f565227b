import { groupBy } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import type { LogRun } from "../../../model/logs";
import { HOUR, MINUTE, type Micros } from "../../../model/time";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { fromEvent, fromLogLine } from "../../diagnosis/signals/observations";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { Observation, Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";

const ANNOUNCED_WITHIN = 30 * MINUTE;
const EVENTS_EXPIRE = 3 * HOUR;

const WORDING: Record<string, string> = {
  planned: "rebooted for an update",
  unplanned: "rebooted, unannounced by the machine-config daemon",
  unknown: "rebooted",
  unfinished: "began to reboot for an update and has not come back",
};

export const nodeRebooted: SignalRule = {
  id: "node-rebooted",
  name: "Node rebooted",
  layer: "host",
  impact: "none",
  context: true,
  describe: (s) => `${who(s)} ${WORDING[s.details.reboot ?? "unknown"]}`,
  meaning:
    "The machine-config daemon announces the reboots of an update. Any other points to a crash, a power cut or a person.",
  logFragments: ["node will reboot into config"],
  read,
  pause: 0,
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      lead: MINUTE,
      lag: 5 * MINUTE,
      confidence: "high",
      when: ({ details }, { ongoing }) => ongoing === (details.reboot === "unfinished"),
    },
    {
      effect: ["kubelet-lost-api", "probe-failing", "node-probes-failing"],
      via: "same-node",
      timing: "onset",
      lag: 3 * MINUTE,
      confidence: "medium",
      because: "everything on the node was starting again",
      when: endedWithIt,
    },
  ],
  evidenceEnds:
    "nothing shows what happened to the machine. Collect its console or hardware log, and the end of its previous boot's journal.",
  advice: [
    "Read the machine's console, and the end of the previous boot's journal, for a kernel panic or a shutdown request.",
  ],
  commands: ({ node }) => [run("Read the end of the previous boot")`oc adm node-logs ${node} --boot=-1 --tail=200`],
};

function read(cluster: Cluster, lines: readonly LogRun[]): Sighting[] {
  const reported = (...reasons: string[]): Observation[] =>
    cluster.events(...reasons).flatMap((event) => fromEvent(event, cluster));
  const announcements = [...reported("Reboot", "OSUpdateStarted"), ...lines.map(({ first }) => fromLogLine(first))];
  const plansByNode = groupBy(announcements, ({ node }) => node);
  const bootsByNode = groupBy(reported("Rebooted"), ({ node }) => node);
  return [...new Set([...plansByNode.keys(), ...bootsByNode.keys()])].flatMap((node) =>
    node === null ? [] : [...reboots(node, bootsByNode.get(node) ?? [], plansByNode.get(node) ?? [], cluster)],
  );
}

function* reboots(node: string, reports: Observation[], plans: Observation[], cluster: Cluster): Generator<Sighting> {
  // The kubelet may report one boot several times; the message holds the boot's id.
  const boots = [...groupBy(reports, ({ text }) => text).values()].map(([first]) => first as Observation);
  let previous: Micros = 0;
  const planFor = (time: Micros): Observation | undefined => {
    const fits = (at: Micros | null): boolean =>
      at !== null && at <= time && at > Math.max(previous, time - ANNOUNCED_WITHIN);
    return plans.findLast(({ start, end }) => fits(start) || fits(end));
  };
  for (const boot of boots) {
    const plan = planFor(boot.start ?? 0);
    const forgotten = cluster.age(boot.start) > EVENTS_EXPIRE - ANNOUNCED_WITHIN && !eventsReachBack(boot, cluster);
    yield sight(node, plan ? "planned" : forgotten ? "unknown" : "unplanned", boot, plan);
    previous = boot.start ?? previous;
  }
  const resource = cluster.resource(nodeRef(node));
  const ready = resource && conditionOf(resource, "Ready");
  const plan = ready?.status === "Unknown" ? planFor(ready.since ?? 0) : undefined;
  if (plan) yield { ...sight(node, "unfinished", plan), start: plan.end, end: null, ongoing: true };
}

/** Whether an announcement would have outlived the events' expiry. */
function eventsReachBack({ start }: Observation, { snapshot }: Cluster): boolean {
  return snapshot.events.some(({ last }) => last !== null && last < (start ?? 0) - ANNOUNCED_WITHIN);
}

function sight(node: string, reboot: string, said: Observation, plan?: Observation): Sighting {
  const evidence = (): Evidence[] => [said, ...(plan ? [plan] : [])].map((observation) => observation.evidence());
  const impact = reboot === "unplanned" ? "fault" : reboot === "unknown" ? "notice" : "none";
  const { start, text: message } = said;
  return {
    object: nodeRef(node),
    node,
    start,
    end: start,
    ongoing: false,
    impact,
    message,
    details: { reboot },
    evidence,
  };
}
