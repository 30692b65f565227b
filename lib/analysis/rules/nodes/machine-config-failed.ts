import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE, type Micros } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { excerpt } from "../../diagnosis/signals/matcher";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, on } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";
import { annotationPath, daemonState, fromDaemon, untilUpdated } from "./machine-config-state";

const WORDINGS = [
  "marking degraded due to",
  "marking unreconcilable due to",
  "unexpected on-disk state",
  "content mismatch for file",
  "failed to update os to",
  "failed to update os from",
  "can't reconcile config",
];
const DRIFT = /(?:content|mode) mismatch for file:? \\{0,7}"?(?<file>\/[\w./@-]{1,200})/;

export const machineConfigFailed: SignalRule = {
  id: "machine-config-failed",
  name: "Machine config cannot apply",
  layer: "node",
  impact: "fault",
  traits: ["pool-blocker"],
  about: "node",
  quotesError: true,
  describe(s) {
    const file = DRIFT.exec(s.message)?.groups?.file;
    if (file) return `${file}${on(s)} differs from its machine config`;
    return /failed to update OS/i.test(s.message)
      ? `the operating system${on(s)} ${cannot(s)} be updated`
      : `the machine config ${cannot(s)} be applied${on(s)}`;
  },
  meaning:
    "The machine-config daemon stops at a file that was edited by hand, an OS image that it cannot pull, or a change that it does not support.",
  signatures: [
    ...WORDINGS.map((words) => ({ words, unless: /failed to drain/, when: fromDaemon })),
    {
      words: " is reporting: ",
      in: ["status"],
      pattern: /Node (?<node>[\w.-]{1,253}) is reporting: \\{0,7}"(?!failed to drain)/,
    },
  ],
  read: (cluster) => cluster.nodes.flatMap((node) => annotated(node, cluster)),
  refine(signal, cluster) {
    if (signal.details.annotated) return;
    untilUpdated(signal, cluster);
    // The daemon marks itself degraded at any passing API error, and recovers at its next try.
    unlessBrief({ lasting: 5 * MINUTE })(signal, cluster);
  },
  causes: [
    {
      cause: ["name-lookup-failed"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "the daemon's error is that lookup",
      when: ({ details }, { message }) => message.includes(`lookup ${details.name}`),
    },
    {
      cause: ["image-pull-failing"],
      via: "same-node",
      timing: "while",
      confidence: "medium",
      because: "the OS image comes from the same registry",
      when: ({ ongoing, details: { image } }, { message }) =>
        ongoing &&
        /failed to update OS/i.test(message) &&
        image !== undefined &&
        message.includes(`${image.split("/")[0]}/`),
    },
  ],
  sameCause: ({ message }) => DRIFT.exec(message)?.groups?.file ?? errorOf(message),
  advice: [
    "Restore the file that the message names, mend the pull of the OS image, or remove the machine config that cannot apply; the daemon then retries.",
  ],
  commands: ({ node, message }) => [
    run("See when the file changed")`oc debug node/${node} -- chroot /host stat ${DRIFT.exec(message)?.groups?.file}`,
    run(
      "Find the node's daemon",
    )`oc get pods -n openshift-machine-config-operator --field-selector spec.nodeName=${node}`,
  ],
};

/** The daemon's error without who relays it, and without the names that differ from node to node. */
function errorOf(message: string): string {
  const error = message.split(/due to: |is reporting: "/).at(-1) ?? "";
  return error
    .split(" ", 8)
    .filter((word) => !/\d/.test(word))
    .join(" ");
}

function annotated(node: Resource, cluster: Cluster): Sighting[] {
  const state = daemonState(node);
  const message = textAt(node.body, ...annotationPath("reason")) ?? "";
  if ((state !== "Degraded" && state !== "Unreconcilable") || message.includes("failed to drain")) return [];
  return [
    {
      object: refOf(node),
      node: node.name,
      start: degradedSince(node, cluster),
      end: null,
      ongoing: true,
      message: excerpt(message),
      details: { annotated: "true" },
      evidence: () => [evidenceAt(node.origin, annotationPath(message ? "reason" : "state"))],
    },
  ];
}

/** An annotation has no time. The pool's condition has; failing that, it is known to hold only at collection. */
function degradedSince({ name }: Resource, { snapshot, now }: Cluster): Micros | null {
  const pools = snapshot.ofKind("machineconfiguration.openshift.io", "MachineConfigPool");
  const conditions = pools.map((pool) => conditionOf(pool, "NodeDegraded"));
  return conditions.find((condition) => condition?.message.includes(`Node ${name} `))?.since ?? now;
}
