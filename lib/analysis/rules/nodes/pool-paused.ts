import { numberAt, textAt, valueAt } from "../../../model/json";
import { refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { run } from "../../diagnosis/signals/commands";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";

export const poolPaused: SignalRule = {
  id: "pool-paused",
  name: "Pool paused",
  layer: "workload",
  impact: "fault",
  describe: (s) => `${who(s)} is paused, so ${s.details.waiting} cannot reach its nodes`,
  meaning:
    "The nodes of a paused pool keep their old configuration and operating system. That may be meant, as between two EUS releases.",
  *read({ snapshot, change }) {
    for (const pool of snapshot.ofKind("machineconfiguration.openshift.io", "MachineConfigPool")) {
      const { body, origin } = pool;
      const behind = textAt(body, "spec", "configuration", "name") !== textAt(body, "status", "configuration", "name");
      const upgrading = change?.kind === "upgrade";
      if (
        valueAt(body, "spec", "paused") !== true ||
        numberAt(body, "status", "machineCount") === 0 ||
        !(behind || upgrading)
      )
        continue;
      yield {
        object: refOf(pool),
        node: null,
        start: change?.start ?? null,
        end: null,
        ongoing: true,
        impact: upgrading ? "fault" : "notice",
        message: "",
        details: { waiting: upgrading ? "the upgrade" : "a new configuration" },
        evidence: () => [evidenceAt(origin, ["spec", "paused"])],
      };
    }
  },
  effects: [
    {
      effect: ["operator-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "its message says so",
      when: (_, { object, message }) => object?.name === "machine-config" && /paused/.test(message),
    },
  ],
  advice: ["Unpause the pool when its nodes may reboot."],
  commands: ({ object }) => [
    run("Unpause it")`oc patch machineconfigpool ${object?.name} --type=merge -p '{"spec":{"paused":false}}'`,
  ],
};
