import { conditionsOf } from "../../../facts";
import { run } from "../../commands";
import { conditionSighting } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { is, who } from "../../wording";

const PRESSURES = ["DiskPressure", "MemoryPressure", "PIDPressure"];

export const nodePressure: SignalRule = {
  id: "node-pressure",
  name: "Node under pressure",
  layer: "host",
  impact: "fault",
  about: "node",
  describe: (s) => `${who(s)} ${is(s)} short of ${s.details.resource ?? "disk space"}`,
  meaning: "The kubelet evicts pods, and takes no new ones, until enough is free again.",
  signatures: [
    {
      words: "the node was low on resource",
      pattern: /resource: \[?(?<resource>[\w-]{1,40})/,
      in: ["event", "status"],
    },
    { reason: "FreeDiskSpaceFailed" },
    { reason: "ImageGCFailed", unless: /failed to get image ?fs info|invalid capacity 0/i },
  ],
  read: ({ nodes }) =>
    nodes.flatMap((node) =>
      conditionsOf(node)
        .filter(({ type, status }) => PRESSURES.includes(type) && status === "True")
        .map((condition) => ({
          ...conditionSighting(node, condition),
          details: {
            resource: { DiskPressure: "disk space", MemoryPressure: "memory" }[condition.type] ?? "process ids",
          },
        })),
    ),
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
      because: "the scheduler reports a pressure taint",
      when: (_, { message }) => /-pressure/.test(message),
    },
  ],
  advice: ["Find what fills the node's disk or memory, then free it or give the node more."],
  commands: ({ node }) => [run("See the node's disks")`oc debug node/${node} -- chroot /host df -h`],
};
