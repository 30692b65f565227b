import { MINUTE } from "../../../../model/time";
import { nodeJournal, run } from "../../commands";
import type { SignalRule } from "../../signal";
import { cannot, on } from "../../wording";

const CNI = /cni|multus|netplugin|openshift-sdn|ovn-k8s/i;

export const cniBinaryBroken: SignalRule = {
  id: "cni-binary-broken",
  name: "CNI binary cannot run",
  layer: "host",
  impact: "fault",
  about: "node",
  describe: (s) => `a CNI binary${on(s)} ${cannot(s)} load ${s.details.library ?? "on this host"}`,
  meaning:
    "The binary was built for another operating system than the node runs. The build is at fault, not the node: pods fail wherever they land.",
  signatures: [
    {
      words: "error while loading shared libraries",
      pattern: /shared libraries: (?<library>[^\s:]{1,100})/,
      when: ({ text }) => CNI.test(text),
    },
    {
      words: "not found (required by",
      pattern: /version .(?<library>[\w.]{1,40})' not found/,
      when: ({ text }) => CNI.test(text),
    },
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
