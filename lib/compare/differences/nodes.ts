import {
  type Fact,
  type Health,
  NODE_PROPERTIES,
  type NodeProfile,
  type NodeProperty,
} from "../../analysis/profile/profile";
import { listed } from "../../analysis/profile/wording";
import { distinct, greatest, groupBy, pairGroups, pairItems } from "../../model/collections";
import { type Both, mapBoth, otherSide, SIDES, type Side, sideName } from "../../model/compare";
import { countOf } from "../../model/format";
import { type Family, foldRows, healthRow, type Pairing, type Row, type Shown, severityRank } from "./row";

const NODES: Family = { name: "nodes", own: 4, noun: "nodes" };
const ROLES: Family = { name: "roles", own: 3, noun: "node roles" };
const HEALTH_SCORES = { critical: 77, warning: 63, info: 50 };
const PROPERTY_SCORES: Record<NodeProperty, number> = {
  Kubelet: 56,
  "Operating system": 53,
  "Container runtime": 41,
  Kernel: 40,
  Size: 45,
};

export function nodeRows(pairing: Pairing): Row[] {
  const nodes = mapBoth(pairing.profiles, (profile) => profile.nodes);
  if (nodes.a.length === 0 || nodes.b.length === 0) return [];
  const roles = pairGroups(nodes, ({ role }) => role);
  const sharedRoles = roles.filter(([, { a, b }]) => a.length > 0 && b.length > 0);
  const everyNode = pairing.profiles.a.collected.allNodes && pairing.profiles.b.collected.allNodes;
  return [
    ...(pairing.relation.sameCluster
      ? rowsByName(pairing, nodes)
      : sharedRoles.flatMap((role) => roleHealth(pairing, role))),
    ...(everyNode ? roles.flatMap((role) => countRow(pairing, role)) : []),
    ...NODE_PROPERTIES.flatMap((property) => propertyRows(property, sharedRoles)),
  ];
}

type Role = [role: string, nodes: Both<NodeProfile[]>];

function rowsByName(pairing: Pairing, nodes: Both<NodeProfile[]>): Row[] {
  const pairs = pairItems(nodes, ({ name }) => name);
  const health = pairs.flatMap(([name, pair]) => {
    const { a, b } = mapBoth(pair, (node, side) => node?.health ?? absentNode(pairing, side));
    if (!a || !b) return [];
    const rows = healthRow(pairing, `Node ${name}`, { a, b }, HEALTH_SCORES);
    // A node that came or went has neither got worse nor recovered.
    return pair.a && pair.b
      ? rows
      : rows.map((row) => ({ ...row, summary: `Node ${name}: ${a.value} in A, ${b.value} in B.` }));
  });
  const reboots = pairs.flatMap(([name, { a, b }]): Row[] => {
    if (!a?.boot || !b?.boot || a.boot.value === b.boot.value) return [];
    const sides = mapBoth({ a: a.boot, b: b.boot }, (boot) => ({ ...boot, value: `boot ${boot.value.slice(0, 8)}` }));
    const summary = `Node ${name} rebooted between the two collections.`;
    return [{ area: "restarts", subject: `Reboot of ${name}`, summary, sides, score: 52 }];
  });
  const summary = `${countOf(reboots.length, "node")} rebooted between the two collections.`;
  return [
    ...health.map((row) => ({ ...row, family: NODES })),
    ...(reboots.length > 1 ? [foldRows("Node reboots", summary, reboots)] : reboots),
  ];
}

function absentNode({ profiles }: Pairing, side: Side): Health | null {
  if (!profiles[side].collected.allNodes) return null;
  return { value: "not in the cluster", severity: null, message: "", object: null, evidence: [], time: null };
}

function roleHealth(pairing: Pairing, [role, nodes]: Role): Row[] {
  const troubles = mapBoth(nodes, (list) => [
    ...groupBy(
      list.filter(({ health }) => health.severity),
      ({ health }) => health.value,
    ),
  ]);
  const kinds = mapBoth(troubles, (groups) =>
    groups
      .map(([state, group]) => `${state} ${group.length}`)
      .sort()
      .join(),
  );
  if (kinds.a === kinds.b) return [];
  const states = mapBoth(nodes, (list, side): Health => {
    const worst = greatest(list, ({ health }) => severityRank(health.severity)) as NodeProfile;
    const value = troubles[side].map(([state, group]) => `${state} on ${group.length} of ${list.length}`).join("; ");
    const message = [worst.name, worst.health.message].filter(Boolean).join(": ");
    return { ...worst.health, value: value || `Ready on all ${list.length}`, message };
  });
  return healthRow(pairing, `The ${role} role`, states, HEALTH_SCORES).map((row) => ({
    ...row,
    subject: `Health of ${role} nodes`,
    family: NODES,
  }));
}

function countRow({ relation }: Pairing, [role, nodes]: Role): Row[] {
  const alone = mapBoth(nodes, (list, side) => {
    const others = new Set(nodes[otherSide(side)].map(({ name }) => name));
    return relation.sameCluster ? list.filter(({ name }) => !others.has(name)) : [];
  });
  if (nodes.a.length === nodes.b.length && alone.a.length === 0) return [];
  const changes = SIDES.filter((side) => alone[side].length > 0).map((side) => {
    const lead = relation.later ? (relation.later === side ? "Joined" : "Left") : `Only in ${sideName(side)}`;
    return ` ${lead}: ${listed(alone[side].map(({ name }) => name))}.`;
  });
  const sides = mapBoth(
    nodes,
    (list, side): Shown => ({ ...(alone[side][0] ?? list[0])?.health, value: countOf(list.length, "node") }),
  );
  const summary = `${countOf(nodes.a.length, `${role} node`)} in A, ${nodes.b.length} in B.${changes.join("")}`;
  return [
    {
      area: "topology",
      subject: `Number of ${role} nodes`,
      summary,
      sides,
      score: role === "master" ? 65 : 55,
      family: ROLES,
    },
  ];
}

/** One row a property: roles that differ alike are named together, and those that differ otherwise are its members. */
function propertyRows(property: NodeProperty, roles: Role[]): Row[] {
  const differing = roles.flatMap(([role, nodes]) => {
    const facts = mapBoth(nodes, (list) => list.flatMap(({ properties }) => properties[property] ?? []));
    const values = mapBoth(facts, (list) => distinct(list.map(({ value }) => value)));
    const differs = values.a.length > 0 && values.b.length > 0 && values.a.join() !== values.b.join();
    return differs ? { role, facts, values } : [];
  });
  const area = property === "Size" ? "topology" : "versions";
  const title = property === "Size" ? "Node size" : property === "Operating system" ? property : `${property} version`;
  const alike = [...groupBy(differing, ({ values }) => JSON.stringify(values)).values()];
  const rows = alike.map((group): Row => {
    const facts = { a: group.flatMap((entry) => entry.facts.a), b: group.flatMap((entry) => entry.facts.b) };
    const sides = mapBoth(facts, (list, side) => tally(list, facts[otherSide(side)]));
    const names = group.map(({ role }) => role).join(" and ");
    const subject = alike.length > 1 || group.length < roles.length ? `${title} (${names})` : title;
    const summary = `${title} of ${names} nodes: ${sides.a.value} in A, ${sides.b.value} in B.`;
    // Nodes of one role that disagree among themselves are a rollout that has not finished.
    const mixed = area === "versions" && group.some(({ values }) => values.a.length > 1 || values.b.length > 1);
    return { area, subject, summary, sides, score: PROPERTY_SCORES[property] + (mixed ? 4 : 0) };
  });
  if (rows.length <= 2) return rows;
  return [foldRows(title, `${title} differs for ${differing.map(({ role }) => role).join(", ")} nodes.`, rows)];
}

/** The values with their numbers of nodes; the evidence is of one that the other side lacks. */
function tally(facts: Fact[], others: Fact[]): Shown {
  const groups = [...groupBy(facts, ({ value }) => value)];
  const known = new Set(others.map(({ value }) => value));
  const value = groups.map(([text, group]) => (groups.length > 1 ? `${text} on ${group.length}` : text)).join("; ");
  return { ...(facts.find((fact) => !known.has(fact.value)) ?? facts[0]), value };
}
