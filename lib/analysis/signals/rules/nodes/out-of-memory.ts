import { MINUTE, SECOND } from "../../../../model/time";
import { run } from "../../commands";
import type { SignalRule } from "../../signal";
import { tense, who } from "../../wording";

export const outOfMemory: SignalRule = {
  id: "out-of-memory",
  name: "Out of memory",
  layer: "host",
  impact: "fault",
  describe: (s) => `${who(s)} ${tense(s, "runs", "ran")} out of memory`,
  meaning: "The kernel killed a process, because its container reached its limit or the whole node ran out.",
  // Exit code 137 alone is any SIGKILL, and proves nothing.
  signatures: [
    { reason: "OOMKilled" },
    { reason: "SystemOOM", details: { system: "true" } },
    { words: "out of memory: kill", pattern: /cgroup out of memory/i },
    { words: "out of memory: kill", details: { system: "true" } },
  ],
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "onset",
      lag: 5 * MINUTE,
      confidence: "medium",
      when: ({ details }) => details.system !== undefined,
    },
    {
      effect: ["pod-failure"],
      via: "same-node",
      timing: "run",
      confidence: "medium",
      lag: 5 * SECOND,
      because: "it was killed",
      when: ({ object }, { details }) => object?.kind === "Node" && details.exitCode === "137",
    },
  ],
  advice: [
    "Compare the container's memory use with its limit. Raise the limit if use levels off, and report a leak if it only grows.",
  ],
  commands: ({ object, node }) => [
    object?.kind === "Pod"
      ? run("See its memory use")`oc adm top pod ${object.name} -n ${object.namespace} --containers`
      : run("See the node's memory use")`oc adm top node ${node}`,
  ],
};
