import { MINUTE } from "../../../../model/time";
import { nodeJournal, run } from "../../commands";
import type { Observation, SignalRule } from "../../signal";
import { cannot, on } from "../../wording";

const ofCni = ({ text }: Observation): boolean => /\bcni\b|multus|netplugin|openshift-sdn|ovn-k8s/i.test(text);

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
      pattern: /version .(?<library>[\w.]{1,40})' not found/,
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
    },
    {
      effect: ["pod-waiting"],
      via: "same-node",
      timing: "while",
      confidence: "medium",
      because: "no pod gets a network without the plugin",
      when: (cause, { message }) => cause.ongoing && /ContainerCreating|sandbox/.test(message),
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
