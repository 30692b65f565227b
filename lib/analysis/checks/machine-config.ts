import type { MachineConfigs } from "../../model/api/checks";
import { countOf } from "../../model/format";
import { type JsonPath, textAt } from "../../model/json";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { healthOf } from "../health";
import { check, type Examined, flawAt } from "./check";

export const MACHINE_CONFIG = { group: "machineconfiguration.openshift.io", kind: "MachineConfig" };

const annotation = (name: string): JsonPath => ["metadata", "annotations", `${MACHINE_CONFIG.group}/${name}`];

export function examineMachineConfig({ ofKind, collectedAt }: Snapshot): Examined<MachineConfigs> {
  const nodes = ofKind("", "Node").flatMap((node) => {
    const said = (name: string): string | null => textAt(node.body, ...annotation(name));
    const [current, desired] = [said("currentConfig"), said("desiredConfig")];
    return current || desired
      ? { node, name: node.name, current, desired, state: said("state"), reason: said("reason") }
      : [];
  });
  const flaws = nodes.flatMap(({ node, current, desired }) => {
    const fault = healthOf(node, collectedAt).ailments.find(({ state }) => state.startsWith("Machine config"));
    if (fault) return flawAt("failed", node, fault.field, [fault.state, fault.message].filter(Boolean).join(": "));
    return current === desired
      ? []
      : flawAt(
          "warning",
          node,
          annotation("desiredConfig"),
          `Has ${current ?? "no config"}, and should have ${desired}`,
        );
  });
  const configs = ofKind(MACHINE_CONFIG.group, MACHINE_CONFIG.kind).map(({ name, labels, owners, created }) => ({
    name,
    role:
      labels[`${MACHINE_CONFIG.group}/role`] ?? owners.find(({ kind }) => kind === "MachineConfigPool")?.name ?? null,
    rendered: name.startsWith("rendered-"),
    created: formatTimeOrNull(created),
  }));
  const current = check({
    id: "node-configs",
    title: "Nodes' configuration",
    lacking: nodes.length === 0 && "node that names its machine config",
    flaws,
    passed: `${countOf(nodes.length, "node has", "nodes have")} the desired configuration.`,
    evidence: nodes.map(({ node }) => evidenceAt(node.origin, annotation("currentConfig"))),
  });
  return { checks: [current], page: { nodes: nodes.map(({ node: _, ...row }) => row), configs } };
}
