import { listAt, textAt } from "../../model/json";
import type { ClusterSetup, UpgradeState } from "../../model/overview";
import type { Snapshot } from "../../model/snapshot";
import { formatDuration, type Micros } from "../../model/time";
import { clusterVersionOf, conditionEvidence, conditionOf, versionHistory } from "../facts";
import { clipMessage } from "../health";

const CONFIG = "config.openshift.io";

const MIRROR_LISTS = [
  ["operator.openshift.io", "ImageContentSourcePolicy", "repositoryDigestMirrors"],
  [CONFIG, "ImageDigestMirrorSet", "imageDigestMirrors"],
  [CONFIG, "ImageTagMirrorSet", "imageTagMirrors"],
] as const;

function proxyOf(snapshot: Snapshot): ClusterSetup["proxy"] {
  const [proxy] = snapshot.ofKind(CONFIG, "Proxy");
  if (!proxy) return null;
  return ["httpProxy", "httpsProxy", "noProxy"].flatMap((setting) => {
    const value = textAt(proxy.body, "spec", setting) ?? textAt(proxy.body, "status", setting);
    return value === null ? [] : [{ setting, value }];
  });
}

function mirrorsOf(snapshot: Snapshot): ClusterSetup["mirrors"] {
  const bySource = new Map<string, Set<string>>();
  for (const [group, kind, list] of MIRROR_LISTS) {
    for (const entry of snapshot.ofKind(group, kind).flatMap(({ body }) => listAt(body, "spec", list))) {
      const source = textAt(entry, "source");
      if (source === null) continue;
      bySource.set(source, new Set([...(bySource.get(source) ?? []), ...listAt(entry, "mirrors").map(String)]));
    }
  }
  // A cluster without mirrors has no object to say so. Only a gather of its whole configuration shows their absence.
  const whole =
    snapshot.ofKind(CONFIG, "Proxy").length > 0 &&
    !snapshot.manifest.incomplete &&
    snapshot.manifest.layouts.some(({ kind, historic }) => kind === "must-gather" && !historic);
  if (bySource.size === 0 && !whole) return null;
  return [...bySource].map(([source, mirrors]) => ({ source, mirrors: [...mirrors] }));
}

export function setupOf(snapshot: Snapshot): ClusterSetup {
  return {
    infrastructureName: textAt(snapshot.ofKind(CONFIG, "Infrastructure")[0]?.body, "status", "infrastructureName"),
    channel: textAt(clusterVersionOf(snapshot)?.body, "spec", "channel"),
    proxy: proxyOf(snapshot),
    mirrors: mirrorsOf(snapshot),
  };
}

export function upgradeOf(snapshot: Snapshot): UpgradeState | null {
  const resource = clusterVersionOf(snapshot);
  if (!resource) return null;
  const age = (time: Micros | null, words: (length: string) => string): string =>
    time === null || snapshot.collectedAt === null || time > snapshot.collectedAt
      ? ""
      : words(formatDuration(snapshot.collectedAt - time));
  const history = versionHistory(snapshot);
  const latest = history.at(-1);
  const lastCompleted = history.findLast((change) => change.state === "completed");
  const condition = conditionOf(resource, "Failing");
  const failing = condition?.status === "True" ? condition : null;
  const rest = {
    failing: failing && clipMessage(failing.message || (failing.reason ?? "No reason is given")),
    evidence: failing ? conditionEvidence(resource, failing) : (latest?.evidence ?? null),
  };
  const version = latest?.version ?? "an unknown version";
  if (!latest) return { state: "installing", summary: "No version has been applied yet", ...rest };
  if (latest.state === "completed") {
    const done =
      latest.kind === "install"
        ? `Installed ${version}`
        : `Upgraded from ${latest.from ?? "an unknown version"} to ${version}`;
    return { state: "settled", summary: done + age(latest.end, (length) => `, ${length} before collection`), ...rest };
  }
  const running = age(latest.start, (length) => ` for ${length}`);
  if (latest.kind === "install") return { state: "installing", summary: `Installing ${version}${running}`, ...rest };
  const from = lastCompleted?.version ?? latest.from ?? "an unknown version";
  return { state: "upgrading", summary: `Upgrading from ${from} to ${version}${running}`, ...rest };
}
