import { logEvidence } from "../../../model/evidence";
import type { LogRun } from "../../../model/logs";
import { MINUTE } from "../../../model/time";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { isCollectorLog } from "../../diagnosis/signals/collector-log";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { persistent, whileNodeNotReady } from "../../diagnosis/signals/refinements";
import type { Observation, Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";

const fromKubelet = ({ speaker }: Observation): boolean => speaker?.kind === "Node";
const CLIENT = { when: fromKubelet, details: { purpose: "client" } };
const SERVING = { details: { purpose: "serving" } };
const HANDSHAKE_FAILED = /https:\/\/\[?(?<node>[\w.:-]{1,253}?)\]?:10250\S{0,800} remote error: tls: internal error/;
const JOINING = 5 * MINUTE;

export const kubeletCertificateMissing: SignalRule = {
  id: "kubelet-certificate-missing",
  name: "Kubelet has no certificate",
  layer: "host",
  impact: "notice",
  about: "node",
  describe: (s) => `the kubelet${on(s)} ${tense(s, "has", "had")} no valid ${s.details.purpose} certificate`,
  meaning:
    "Without a client certificate a kubelet cannot report. Without a serving one its pods' logs cannot be read, so they may be missing from this archive. A few minutes of either are normal as a node joins.",
  signatures: [
    { words: '"system:anonymous', pattern: /User \\{0,3}"system:anonymous/, ...CLIENT },
    { words: "*v1.pod: unauthorized", ...CLIENT },
    { words: "*v1.node: unauthorized", ...CLIENT },
    { words: "existing bootstrap client certificate", pattern: /is expired/, ...CLIENT },
    { words: "no serving certificate available for the kubelet", ...SERVING },
    {
      words: "remote error: tls: internal error",
      pattern: HANDSHAKE_FAILED,
      ...SERVING,
    },
  ],
  logFragments: [":10250/containerlogs/"],
  read: refusedToCollector,
  distinctBy: ["purpose"],
  refine(signal, cluster) {
    if (signal.details.purpose === "client") whileNodeNotReady(signal, cluster);
    // The collector asks once, so nothing says for how long it has been so.
    if (signal.details.atCollection) signal.impact = "fault";
    else persistent({ lasting: JOINING })(signal, cluster);
  },
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "the API refuses its reports",
      when: (cause, effect) => cause.details.purpose === "client" && accountsFor(cause, effect),
    },
  ],
  sameCause: ({ details }) => details.purpose ?? "",
  advice: [
    "Approve the node's pending certificate requests: first the client one, then the serving one that follows it.",
  ],
  commands: (s) => [run("List certificate requests")`oc get csr`, nodeJournal(s, "kubelet")],
};

/** `oc adm inspect` joins all its errors in one line, which may name many nodes. */
function refusedToCollector(cluster: Cluster, lines: readonly LogRun[]): Sighting[] {
  const sightings = new Map<string, Sighting>();
  for (const { first: line } of lines) {
    if (!isCollectorLog(line.source) || line.source.historic) continue;
    for (const [message, host] of line.text.matchAll(new RegExp(HANDSHAKE_FAILED, "g"))) {
      const node = cluster.nodeName(host);
      if (node === null || sightings.has(node)) continue;
      const created = cluster.resource(nodeRef(node))?.created;
      if (created && cluster.age(created) < JOINING) continue;
      sightings.set(node, {
        object: nodeRef(node),
        node,
        start: line.time ?? cluster.now,
        end: null,
        ongoing: true,
        message,
        details: { ...SERVING.details, atCollection: "true" },
        evidence: () => [logEvidence(line, message.slice(-120))],
      });
    }
  }
  return [...sightings.values()];
}
