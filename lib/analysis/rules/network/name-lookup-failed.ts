import { MINUTE } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { isNetworkPod } from "../../facts";

const LOOKUP = /lookup (?<name>[\w.-]{1,253})(?: on (?<resolver>\S{1,80}):53)?: /;

export const nameLookupFailed: SignalRule = {
  id: "name-lookup-failed",
  name: "Name lookup fails",
  layer: "host",
  impact: "notice",
  describe: (s) => `the name ${s.details.name} ${tense(s, "does", "did")} not resolve${on(s)}`,
  meaning: "The resolver gives no address for the name, so nothing that connects by that name gets through.",
  signatures: [
    { words: "no such host", pattern: LOOKUP },
    { words: "server misbehaving", pattern: LOOKUP },
    { words: "failure in name resolution", pattern: LOOKUP },
    { words: ":53: read udp", pattern: LOOKUP },
    { words: ":53: dial udp", pattern: LOOKUP },
    { words: ":53: write udp", pattern: LOOKUP },
    { words: "dial tcp: lookup ", pattern: new RegExp(`${LOOKUP.source}(?:i/o timeout|no answer from DNS)`) },
    { words: "could not resolve host", pattern: /resolve host:? (?<name>[\w.-]{1,253})/i },
  ],
  distinctBy: ["name"],
  refine(signal, cluster) {
    if (isApiName(signal) && signal.ongoing) signal.impact = "fault";
    unlessBrief({ count: 5, lasting: 5 * MINUTE })(signal, cluster);
  },
  effects: [
    {
      effect: ["pod-failure", "kubelet-lost-api"],
      via: "same-node",
      timing: "onset",
      lead: 2 * MINUTE,
      confidence: "medium",
      because: "it reaches the API by that name",
      when: (cause, effect) =>
        isApiName(cause) &&
        !effect.details.lastWords &&
        (effect.object?.kind === "Node" || isNetworkPod(effect.object)),
    },
  ],
  // One wildcard record answers for every route.
  sameCause: (s) => s.details.name?.replace(/^[^.]*(?=\.apps\.)/, "") ?? "",
  advice: [
    "Check that the DNS server in the message has a record for the name, and compare the node's /etc/resolv.conf with that of a node that works.",
  ],
  commands: ({ node, details }) => [
    run("Resolve the name on the node")`oc debug node/${node} -- chroot /host getent hosts ${details.name}`,
    run("See the node's resolver")`oc debug node/${node} -- chroot /host cat /etc/resolv.conf`,
  ],
};

function isApiName({ details }: Signal): boolean {
  return /^api(?:-int)?\./.test(details.name ?? "");
}
