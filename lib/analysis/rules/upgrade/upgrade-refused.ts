import { run } from "../../diagnosis/signals/commands";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { clusterVersionOf, conditionOf, conditionsOf } from "../../facts";
import { REFUSAL } from "../shared-wordings";

export const upgradeRefused: SignalRule = {
  id: "upgrade-refused",
  name: "Upgrade refused",
  layer: "cluster",
  impact: "outage",
  quotesError: true,
  label: ({ impact }) => (impact === "notice" ? "Upgrade gated" : "Upgrade refused"),
  describe: ({ impact }) =>
    impact === "notice"
      ? "an upgrade to the next minor version would be refused"
      : "the upgrade was refused before it began",
  meaning:
    "The release could not be verified, or a precondition failed. Nothing was changed, so no failing pod is its cause or its effect.",
  read(cluster) {
    const resource = clusterVersionOf(cluster.snapshot);
    const refusal =
      resource &&
      conditionsOf(resource).find(({ type, status, message }) =>
        type === "ReleaseAccepted"
          ? status === "False"
          : status === "True" && /^(?:Failing|Progressing)$/.test(type) && REFUSAL.test(message),
      );
    if (refusal) return [conditionSighting(resource, refusal)];
    // Operators close the gate as a matter of course while an upgrade runs.
    const gate = resource && !cluster.change ? conditionOf(resource, "Upgradeable") : null;
    return resource && gate?.status === "False" ? [{ ...conditionSighting(resource, gate), impact: "notice" }] : [];
  },
  advice: [
    "For an unverified image, upgrade by digest, and on a disconnected cluster apply the release's signature config map. For a precondition, clear the Upgradeable condition that it names.",
  ],
  commands: () => [run("See why it was refused")`oc adm upgrade`],
};
