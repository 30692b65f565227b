import { nodeJournal } from "../../diagnosis/signals/commands";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { journal, unknown } from "../wanted";

export const cniPluginFailed: SignalRule = {
  id: "cni-plugin-failed",
  name: "Pod sandboxes fail",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `pod sandboxes ${tense(s, "fail", "failed")}${on(s)}, where the CNI plugin dies`,
  meaning: "The plugin died before it could report an error, which usually means that its binary cannot run at all.",
  signatures: [{ words: "netplugin failed" }],
  refine: whileNamedPodsTroubled,
  // Every node runs the same plugin.
  sameCause: () => "",
  evidenceEnds: unknown(
    "the plugin's own error was not found. It goes to CRI-O, on a line with no log level",
    journal("crio"),
  ),
  advice: ["Search the node's CRI-O journal for lines that start with the plugin's path."],
  commands: (s) => [nodeJournal(s, "crio")],
};
