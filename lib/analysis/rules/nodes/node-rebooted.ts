import { MINUTE } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { endedWithIt } from "../../diagnosis/signals/rule-parts";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { nodeRef, type Reboot, reboots } from "../../facts";

const WORDING: Record<string, string> = {
  planned: "rebooted for an update",
  unplanned: "rebooted unannounced",
  unknown: "rebooted",
  unfinished: "began to reboot for an update and has not come back",
};

export const nodeRebooted: SignalRule = {
  id: "node-rebooted",
  name: "Node rebooted",
  layer: "host",
  impact: "none",
  context: true,
  describe: (s) => `${who(s)} ${WORDING[s.details.reboot ?? "unknown"]}`,
  meaning:
    "The machine-config daemon announces the reboots of an update. Any other points to a crash, a power cut or a person.",
  read: async ({ snapshot }) => (await reboots(snapshot)).filter(({ kind }) => kind in WORDING).map(sight),
  pause: 0,
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      lead: MINUTE,
      lag: 5 * MINUTE,
      confidence: "high",
      when: ({ details }, { ongoing }) => ongoing === (details.reboot === "unfinished"),
    },
    {
      effect: ["kubelet-lost-api", "probe-failing", "node-probes-failing"],
      via: "same-node",
      timing: "onset",
      lag: 3 * MINUTE,
      confidence: "medium",
      because: "everything on the node was starting again",
      when: endedWithIt,
    },
  ],
  evidenceEnds:
    "nothing shows what happened to the machine. Collect its console or hardware log, and the end of its previous boot's journal.",
  advice: [
    "Read the machine's console, and the end of the previous boot's journal, for a kernel panic or a shutdown request.",
  ],
  commands: ({ node }) => [run("Read the end of the previous boot")`oc adm node-logs ${node} --boot=-1 --tail=200`],
};

function sight({ node, kind, announced, back, reported, message, evidence }: Reboot): Sighting {
  return {
    object: nodeRef(node),
    node,
    start: back ?? announced,
    end: back,
    ongoing: back === null,
    // A journal reaches back over every update's reboot, long after the announcements have expired.
    impact: kind === "unplanned" ? "fault" : kind === "unknown" && reported ? "notice" : "none",
    message,
    details: { reboot: kind },
    evidence: () => evidence,
  };
}
