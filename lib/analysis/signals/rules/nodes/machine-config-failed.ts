import { textAt } from "../../../../model/json";
import { refOf } from "../../../../model/resources";
import { evidenceAt } from "../../../../parse/locate";
import { conditionOf } from "../../../facts";
import { run } from "../../commands";
import type { SignalRule } from "../../signal";
import { cannot, on } from "../../wording";

const ANNOTATION = "machineconfiguration.openshift.io";
const WORDINGS = [
  "unexpected on-disk state",
  "content mismatch for file",
  "failed to update os to",
  "can't reconcile config",
];

export const machineConfigFailed: SignalRule = {
  id: "machine-config-failed",
  name: "Machine config cannot apply",
  layer: "node",
  impact: "fault",
  traits: ["pool-blocker", "reports-cause"],
  about: "node",
  describe: (s) => `the machine config ${cannot(s)} be applied${on(s)}`,
  meaning:
    "The machine-config daemon stops at a file that was edited by hand, an OS image that it cannot pull, or a change that it does not support.",
  signatures: [...WORDINGS, "marking degraded due to"].map((words) => ({ words, unless: /failed to drain node/ })),
  *read({ nodes }) {
    for (const node of nodes) {
      const field = ["metadata", "annotations", `${ANNOTATION}/reason`];
      const state = textAt(node.body, "metadata", "annotations", `${ANNOTATION}/state`);
      const message = textAt(node.body, ...field) ?? "";
      if ((state !== "Degraded" && state !== "Unreconcilable") || message.includes("failed to drain")) continue;
      // An annotation has no time, so this only confirms what has one.
      const start = conditionOf(node, "Ready")?.since ?? node.created;
      yield {
        object: refOf(node),
        node: node.name,
        start,
        end: null,
        ongoing: true,
        message,
        evidence: () => [evidenceAt(node.origin, field)],
      };
    }
  },
  causes: [
    {
      cause: ["image-pull-failing", "name-lookup-failed"],
      via: "same-node",
      timing: "while",
      confidence: "medium",
      when: (cause, { message }) => cause.ongoing && /failed to update OS/i.test(message),
    },
  ],
  sameCause: ({ message }) => /content mismatch for file \S+/.exec(message)?.[0] ?? null,
  advice: [
    "Undo the edit that the message names, or remove the machine config that cannot apply; the daemon then retries.",
  ],
  commands: ({ node }) => [
    run(
      "Find the node's daemon",
    )`oc get pods -n openshift-machine-config-operator --field-selector spec.nodeName=${node}`,
  ],
};
