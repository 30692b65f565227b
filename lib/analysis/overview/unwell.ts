import type { ObjectRef } from "../../model/contract";
import type { DetailedFinding } from "../../model/findings";
import type { Overview, UnwellObject } from "../../model/overview";
import { type Resource, refKey } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { healthOf, isUnwell, supersededRuns } from "../health";
import { worstFirst } from "./standings";
import { tellingStanding } from "./unhealthy-pods";

const DEEPEST_OWNER = 4;

/** Every unwell object, of any kind, but for failed runs that a later one has made good. */
export function unwellObjects(snapshot: Snapshot): UnwellObject[] {
  const { resources, collectedAt } = snapshot;
  const superseded = supersededRuns(snapshot, resources);
  const owned = new Map(resources.filter(({ owners }) => owners.length > 0).map((one) => [refKey(one), one]));
  const ownersOf = ({ owners, namespace }: Resource, depth = DEEPEST_OWNER): string[] =>
    owners.flatMap((owner) => {
      const key = refKey({ ...owner, namespace });
      const next = depth > 1 ? owned.get(key) : undefined;
      return [key, ...(next ? ownersOf(next, depth - 1) : [])];
    });
  const unwell = resources.flatMap((resource): UnwellObject[] => {
    const health = healthOf(resource, collectedAt);
    if (!isUnwell(health) || superseded.has(resource)) return [];
    const { group, kind, namespace, node } = resource;
    const ended = health.ailments[0]?.ended === true;
    return [
      { ...tellingStanding(resource, collectedAt), group, kind, namespace, node, ended, owners: ownersOf(resource) },
    ];
  });
  return worstFirst(unwell, ({ ended }) => ended);
}

/** What is unwell, with the critical alerts, that no active finding holds: neither itself, its owner, nor what it owns. */
export function unexplainedBy(findings: readonly DetailedFinding[], { unwell = [], alerts }: Overview): UnwellObject[] {
  const heldBy = (some: readonly DetailedFinding[]): Set<string> =>
    new Set(
      some
        .flatMap(objectsOf)
        .map((object) => refKey(object.kind === "Alert" ? { ...object, namespace: null } : object)),
    );
  const [now, ever] = [heldBy(findings.filter(({ status }) => status === "active")), heldBy(findings)];
  const isHeld = (one: UnwellObject): boolean =>
    [refKey(one), ...one.owners].some((key) => (one.ended ? ever : now).has(key));
  const throughParts = new Set(unwell.filter(isHeld).flatMap(({ owners }) => owners));
  const firing = (alerts ?? [])
    .filter(({ health, name }) => health === "critical" && !now.has(refKey({ kind: "Alert", namespace: null, name })))
    .map(
      ({ labels: _, runbook: __, ...alert }): UnwellObject => ({
        ...alert,
        group: "",
        kind: "Alert",
        node: null,
        ended: false,
        owners: [],
      }),
    );
  return worstFirst(
    [...unwell.filter((one) => !isHeld(one) && !throughParts.has(refKey(one))), ...firing],
    ({ ended }) => ended,
  );
}

function objectsOf({ chain, folded = [] }: DetailedFinding): ObjectRef[] {
  return [...chain.flatMap(({ object }) => object ?? []), ...folded];
}
