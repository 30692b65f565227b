import { MINUTE } from "../../../model/time";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import type { Observation, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, on } from "../../diagnosis/signals/wording";
import { needsPodNetwork, waitsUnexplained } from "../sandbox-errors";

const CNI = /\bcni\b|multus|netplugin|openshift-sdn|ovn-k8s/i;
const LOADED = /(\/[\w./-]{1,200}): (?:error while loading|symbol lookup)/;
/** How the runtime reports a plugin that never ran. */
const DID_NOT_RUN = /netplugin failed|exit status 12[67]|shared libraries|required by|symbol lookup|exec format/;

/** The line may name a network pod and yet be about another program, such as a hook. */
function ofCni({ text }: Observation): boolean {
  return CNI.test(LOADED.exec(text)?.[1] ?? text);
}

export const cniBinaryBroken: SignalRule = {
  id: "cni-binary-broken",
  name: "CNI binary cannot run",
  layer: "host",
  impact: "fault",
  about: "node",
  describe: (s) =>
    `${s.details.binary ? `the CNI binary ${s.details.binary}` : "a CNI binary"}${on(s)} ${cannot(s)} ${s.details.library ? `load ${s.details.library}` : "run"}`,
  meaning:
    "The binary was built for another operating system than the node runs. The build is at fault, not the node: pods fail wherever they land.",
  signatures: [
    {
      words: "error while loading shared libraries",
      pattern: /(?:\/(?<binary>[\w.-]{1,60}): )?error while loading shared libraries: (?<library>[^\s:]{1,100})/,
      when: ofCni,
    },
    {
      words: "not found (required by",
      pattern: /version .(?<library>[\w.]{1,40})' not found(?: \(required by \S{0,200}\/(?<binary>[\w.-]{1,60})\))?/,
      when: ofCni,
    },
    { words: "symbol lookup error", when: ofCni },
    { words: "exec format error", pattern: /\/cni\/bin\// },
  ],
  effects: [
    {
      effect: ["cni-plugin-failed"],
      via: "same-node",
      timing: "while",
      lag: 5 * MINUTE,
      confidence: "high",
      because: "a plugin that cannot load prints no diagnostic",
      when: (cause, effect) => cause.ongoing || !effect.ongoing,
    },
    {
      effect: ["cni-plugin-failed"],
      via: "same-node",
      timing: "while",
      lag: 5 * MINUTE,
      confidence: "medium",
      because: "a plugin that cannot load prints no diagnostic, but the sandboxes go on failing after its last error",
      when: (cause, effect) => !cause.ongoing && effect.ongoing,
    },
    {
      effect: ["pod-waiting"],
      via: "same-node",
      timing: "while",
      confidence: "medium",
      because: "no pod gets a network without the plugin",
      when: (cause, pod, cluster) =>
        cause.ongoing &&
        needsPodNetwork(pod, cluster) &&
        (waitsUnexplained(pod, cluster) || DID_NOT_RUN.test(pod.details.sandboxError ?? "")),
    },
  ],
  sameCause: (s) => s.details.library ?? "",
  advice: [
    "Use a release whose CNI plugins were built for this node's operating system, and report the image that ships the binary. Replacing the node will not help.",
  ],
  commands: (s) => [
    nodeJournal(s, "crio"),
    run("List the CNI binaries")`oc debug node/${s.node} -- chroot /host ls -l /var/lib/cni/bin`,
  ],
};
