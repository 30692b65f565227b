import { MINUTE } from "../../../model/time";
import { podFailures } from "../../diagnosis/signals/pod-failures";
import { whileLooping } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { is, who } from "../../diagnosis/signals/wording";
import { isControlPlanePod } from "../../facts";
import { CRASH_LOOP_SIGNATURES } from "../shared-wordings";
import { logs, ownLog, unknown } from "../wanted";

const isEtcd = (pod = ""): boolean => /^(?:master-)?etcd-/.test(pod);
const isApiServer = ({ object }: Signal): boolean => /^(?:kube-apiserver|master-api)-/.test(object?.name ?? "");

export const staticPodCrashing: SignalRule = {
  id: "static-pod-crashing",
  name: "Control plane pod crash-loops",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "reports-cause"],
  about: "pod",
  describe: (s) => `the control plane ${who(s)} ${is(s)} crash-looping`,
  meaning: "A control plane process on this node keeps exiting, so whatever it serves there is down.",
  signatures: [
    ...CRASH_LOOP_SIGNATURES,
    {
      words: "is terminated: ",
      in: ["status"],
      pattern: /pod\/(?<pod>\S{1,253}) container "(?<container>[^"]{1,63})" is terminated: (?!Completed)/,
    },
  ],
  read: async (cluster) =>
    (await cluster.once(podFailures)).filter(({ state }) => state === "looping").map(({ sighting }) => sighting),
  refine(signal, cluster) {
    whileLooping(signal, cluster);
    return isControlPlanePod(signal.object?.name);
  },
  replaces: ["container-failed", "pod-unready", "pod-not-starting"],
  causes: [
    {
      cause: ["static-pod-crashing"],
      via: "same-node",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      because: "the API server needs etcd",
      when: (cause, effect) => isEtcd(cause.object?.name) && isApiServer(effect) && !effect.details.lastWords,
    },
    {
      cause: ["etcd-member-down", "etcd-full"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "its last message is about etcd",
      when: (_, { details, object }) => /etcd|:2379/.test(details.lastWords ?? "") && !isEtcd(object?.name),
    },
  ],
  evidenceEnds: (signal, cluster) =>
    (signal.details.lastWords
      ? unknown("nothing shows what lies behind the container's last message", ownLog, "whatever that message names")
      : unknown(
          "nothing in the archive shows what makes the container fail",
          logs("the container's own log from the host", ({ pod }, { object }) => pod === object?.name),
          "the journals of the host's resolver and of etcd",
        ))(signal, cluster),
  advice(signal) {
    const version3 = /^master-(api|controllers|etcd)-/.exec(signal.object?.name ?? "")?.[1];
    const read = version3 ? `master-logs ${version3} ${version3}` : "crictl logs";
    return [
      `Read the container's own log on the host, which needs no API: \`${read}\`.`,
      ...(isApiServer(signal)
        ? [
            `Check name resolution on the host${version3 ? " (dnsmasq)" : ""}.`,
            "Check that etcd is reachable from the host.",
          ]
        : []),
    ];
  },
};
