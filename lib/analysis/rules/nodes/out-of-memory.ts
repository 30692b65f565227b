import { textAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import { MINUTE, SECOND } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, on, tense, who } from "../../diagnosis/signals/wording";
import { containersOf } from "../../facts";
import { containerSpecs } from "../../graph/needs";

const SYSTEM = { system: "true" };
const VICTIM = /[Kk]ill(?:ed)? process \d{1,10} \((?<process>[^)]{1,40})\)/;

export const outOfMemory: SignalRule = {
  id: "out-of-memory",
  name: "Out of memory",
  layer: "host",
  impact: "fault",
  describe(s, cluster) {
    if (s.details.limit) return `process ${s.details.process}${on(s)} was killed at its container's memory limit`;
    const limit = memoryLimitOf(cluster.resource(s.object));
    return limit
      ? `${who(s)} ${is(s)} OOM-killed at its ${limit} memory limit`
      : `${who(s)} ${tense(s, "runs", "ran")} out of memory`;
  },
  meaning: "The kernel killed a process, because its container reached its limit or the whole node ran out.",
  // Exit code 137 alone is any SIGKILL, and proves nothing.
  signatures: [
    { reason: "OOMKilled" },
    { words: "container init was oom-killed", in: ["event", "status"] },
    // crun, the default runtime from 4.18.
    { words: "the memory limit could be too low", in: ["event", "status"] },
    { reason: "SystemOOM", details: SYSTEM },
    { words: "system oom encountered", details: SYSTEM, when: ({ speaker }) => speaker?.kind === "Node" },
    { words: "cgroup out of memory: kill", pattern: VICTIM, details: { limit: "true" } },
    { words: "out of memory: kill", pattern: VICTIM, unless: /cgroup out of memory/i, details: SYSTEM },
    { words: "(oom_kill_allocating_task): kill", pattern: VICTIM, details: SYSTEM },
  ],
  distinctBy: ["system"],
  effects: [
    {
      effect: ["pod-waiting"],
      via: "same-object",
      timing: "while",
      confidence: "high",
      when: ({ ongoing }) => ongoing,
    },
    {
      effect: ["node-down", "node-probes-failing"],
      via: "same-node",
      timing: "onset",
      lead: MINUTE,
      lag: 5 * MINUTE,
      confidence: "medium",
      when: ({ details }) => details.system !== undefined,
    },
    {
      effect: ["out-of-memory"],
      via: "same-node",
      timing: "while",
      lead: 10 * SECOND,
      lag: 10 * SECOND,
      confidence: "medium",
      because: "the kernel picks its victims among all the node's containers",
      when: (cause, effect) =>
        Boolean(cause.details.system) && effect.object?.kind === "Pod" && accountsFor(cause, effect),
    },
    {
      effect: ["out-of-memory"],
      via: "same-node",
      timing: "while",
      lag: 10 * SECOND,
      confidence: "medium",
      because: "this is the kernel's record of such a kill",
      when: ({ object }, { details }) => object?.kind === "Pod" && details.limit !== undefined,
    },
    {
      effect: ["pod-failure"],
      via: "same-node",
      timing: "run",
      lag: 5 * SECOND,
      confidence: "medium",
      because: "it was killed at that moment",
      when: ({ object, start, end }, { details, failedAt }) =>
        object?.kind === "Node" &&
        details.exitCode === "137" &&
        (failedAt ?? 0) >= (start ?? 0) - 5 * SECOND &&
        (failedAt ?? 0) <= (end ?? 0) + 5 * SECOND,
    },
  ],
  advice: [
    "Compare memory use with the limit. Raise the limit if use levels off, and report a leak if it only grows. If the whole node ran out, give its largest pods requests that match their use.",
  ],
  commands: ({ object, node }) => [
    object?.kind === "Pod"
      ? run("See its memory use")`oc adm top pod ${object.name} -n ${object.namespace} --containers`
      : run("See the node's memory use")`oc adm top node ${node}`,
  ],
};

/** That of the container that was killed or, where none has started, of the first. */
function memoryLimitOf(pod: Resource | null): string | null {
  const killed =
    pod &&
    containersOf(pod).find(({ current, previous }) => [current, previous].some((run) => run?.reason === "OOMKilled"));
  const container = pod && containerSpecs(pod).find(({ name }) => name === (killed?.name ?? name));
  return textAt(container?.spec, "resources", "limits", "memory");
}
