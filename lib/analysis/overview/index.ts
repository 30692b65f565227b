import type { Check } from "../../model/api/checks";
import { hostingIn } from "../../model/hosting";
import type { SecretSighting } from "../../model/manifest";
import { type Facets, isUnwell, type Overview, type SecretSummary } from "../../model/overview";
import type { Snapshot } from "../../model/snapshot";
import { coversOf } from "./covers";
import { setupOf, upgradeOf } from "./setup";
import { alertStandings, nodeStandings, operatorStandings, poolStandings } from "./standings";
import { unhealthyPods } from "./unhealthy-pods";
import { unreadOf } from "./unread";
import { unwellObjects } from "./unwell";

const MOST_PODS = 500;
const MOST_SECRET_PLACES = 500;

export function buildOverview(snapshot: Snapshot, checks: readonly Check[]): Overview {
  const { cluster, collectedAt, collectedAtBasis, counts, incomplete, secrets } = snapshot.manifest;
  const nodes = nodeStandings(snapshot);
  const alerts = alertStandings(snapshot);
  const pods = unhealthyPods(snapshot);
  return {
    cluster,
    collectedAt,
    collectedAtBasis,
    counts,
    incomplete,
    unread: unreadOf(snapshot.manifest),
    hosting: hostingIn(snapshot.manifest),
    setup: setupOf(snapshot),
    upgrade: upgradeOf(snapshot),
    operators: operatorStandings(snapshot),
    nodes,
    pools: poolStandings(snapshot),
    unhealthyPods: pods.slice(0, MOST_PODS),
    unhealthyPodCount: pods.filter(isUnwell).length,
    unwell: unwellObjects(snapshot),
    examined: {
      objects: snapshot.resources.length,
      kinds: new Set(snapshot.resources.map(({ group, kind }) => `${group}/${kind}`)).size,
    },
    checks: checks.map(({ id, title, status, summary }) => ({ id, title, status, summary })),
    alerts,
    covers: coversOf(snapshot, { nodes, alerts }),
    secrets: summariseSecrets(secrets),
  };
}

function summariseSecrets(sightings: readonly SecretSighting[]): SecretSummary[] {
  const byKind = new Map<string, SecretSummary>();
  for (const { kind, ...place } of sightings) {
    const summary = byKind.get(kind) ?? { kind, count: 0, files: 0, places: [] };
    byKind.set(kind, summary);
    summary.count += place.count;
    summary.files += 1;
    if (summary.places.length < MOST_SECRET_PLACES) summary.places.push(place);
  }
  return [...byKind.values()].sort((a, b) => a.kind.localeCompare(b.kind));
}

function distinct(values: readonly (string | null)[]): string[] {
  return [...new Set(values)]
    .filter((value): value is string => Boolean(value))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
}

export function buildFacets({ nodeNames, resources, events, sources, manifest }: Snapshot): Facets {
  return {
    nodes: distinct(nodeNames),
    namespaces: distinct([...resources, ...events, ...sources].map(({ namespace }) => namespace)),
    kinds: distinct(resources.map(({ kind }) => kind)),
    collectedAt: manifest.collectedAt,
  };
}
