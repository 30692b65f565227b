import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { nodeRef } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { excerpt } from "../../diagnosis/signals/matcher";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { Details, Observation, Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { is, who } from "../../diagnosis/signals/wording";
import { conditionsOf } from "../../facts";
import { UNNAMED_TAINT } from "../shared-wordings";

const PRESSURES = ["DiskPressure", "MemoryPressure", "PIDPressure"];
const SHORTAGE = /(?:node was low on resource:|node had condition:|Attempting to reclaim) \[?(?<resource>[\w-]{1,40})/;
const WORDS: Record<string, string> = { disk: "disk space", memory: "memory", pid: "process ids" };

export const nodePressure: SignalRule = {
  id: "node-pressure",
  name: "Node under pressure",
  layer: "host",
  impact: "fault",
  about: "node",
  describe: (s) => `${who(s)} ${is(s)} short of ${WORDS[s.details.resource ?? "disk"]}`,
  meaning: "The kubelet evicts pods, and takes no new ones, until enough is free again.",
  signatures: [
    { words: "the node was low on resource", pattern: SHORTAGE },
    { words: "the node had condition", pattern: SHORTAGE },
    { reason: "EvictionThresholdMet", pattern: SHORTAGE },
    { reason: "FreeDiskSpaceFailed" },
    // A kubelet that has just started has no figures yet.
    { reason: "ImageGCFailed", unless: /failed to get image ?fs info|invalid capacity 0|unable to find data/i },
  ].map((signature) => ({ ...signature, derive: (_: Observation, { resource }: Details) => shortageOf(resource) })),
  read: ({ nodes, pods }) => [...nodes.flatMap(pressures), ...pods.flatMap(eviction)],
  distinctBy: ["resource"],
  effects: [
    {
      effect: ["pod-failure"],
      via: "cause-names-effect",
      timing: "while",
      confidence: "high",
      because: "the kubelet evicted it",
    },
    {
      effect: ["pod-unschedulable"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the scheduler rules out a node with this pressure",
      when: (cause, effect) =>
        accountsFor(cause, effect) &&
        [`/${cause.details.resource}-pressure`, UNNAMED_TAINT].some((words) => effect.message.includes(words)),
    },
  ],
  advice: ["Find what uses it up, then free it or give the node more."],
  commands: ({ node, details }) => [
    details.resource === "disk"
      ? run("See the node's disks")`oc debug node/${node} -- chroot /host df -h`
      : run("See the node's load")`oc adm top node ${node}`,
  ],
};

/** Named as in the node's taint. The kubelet has many names for disk: ephemeral-storage, nodefs, imagefs, inodes. */
function shortageOf(name = ""): Details {
  return { resource: /^(?:memory|pid)/.exec(name.toLowerCase())?.[0] ?? "disk" };
}

function pressures(node: Resource): Sighting[] {
  return conditionsOf(node)
    .filter(({ type, status }) => PRESSURES.includes(type) && status === "True")
    .map((condition) => ({ ...conditionSighting(node, condition), details: shortageOf(condition.type) }));
}

/** An evicted pod keeps the kubelet's reason long after the events have expired. */
function eviction(pod: Resource): Sighting[] {
  const message = textAt(pod.body, "status", "message") ?? "";
  const resource = SHORTAGE.exec(message)?.groups?.resource;
  if (textAt(pod.body, "status", "reason") !== "Evicted" || !resource || pod.node === null) return [];
  const time = Math.max(pod.created ?? 0, ...conditionsOf(pod).map(({ since }) => since ?? 0)) || null;
  return [
    {
      object: nodeRef(pod.node),
      node: pod.node,
      start: time,
      end: time,
      message: excerpt(message),
      details: shortageOf(resource),
      names: [refOf(pod)],
      evidence: () => [evidenceAt(pod.origin, ["status", "message"])],
    },
  ];
}
