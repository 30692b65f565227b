import { textAt } from "../../../model/json";
import { MINUTE } from "../../../model/time";
import { type Cluster, operatorRef } from "../../diagnosis/signals/cluster";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import { loggedFailures } from "../../diagnosis/signals/logged-failures";
import { podFailures } from "../../diagnosis/signals/pod-failures";
import type { Sighting, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionOf, isControlPlanePod, isInstaller, parseRevisionPod } from "../../facts";
import { apiServerLogs, journal, networkPodLog, ownLog, unknown } from "../wanted";

const RETRY = "If the operator has not retried by itself, delete the failed installer pod or force a new revision.";

export const installerFailed: SignalRule = {
  id: "installer-failed",
  name: "Installer pod failed",
  layer: "pod",
  impact: "fault",
  noun: "installer pod",
  // An operator that is held up by its installer says so.
  traits: ["pod-failure", "reports-cause", "reported-by-operator"],
  describe: (s) =>
    s.object?.kind === "Pod"
      ? `${who(s)}${s.object.namespace ? ` in ${s.object.namespace}` : ""} failed`
      : `an installer pod${s.object ? ` of ${s.object.name}` : ""} failed`,
  meaning:
    "The new revision of the static pod was not written to that node, and the rollout cannot pass the node until an installer succeeds.",
  signatures: [
    {
      // These outlive a pruned pod, but add nothing to one that is still there.
      reason: "InstallerPodFailed",
      when: ({ speaker }, _, cluster) =>
        !cluster.once(failedNamespaces).has(speaker?.namespace?.replace(/-operator$/, "") ?? null),
    },
    {
      reason: "StaticPodInstallerFailed",
      when: ({ speaker }, _, cluster) => speaker?.kind === "Pod" && !cluster.resource(speaker),
    },
  ],
  async read(cluster) {
    const ended = (await cluster.once(podFailures))
      .filter(({ state }) => state === "ended")
      .map(({ sighting }) => sighting);
    return [...ended, ...(await cluster.once(loggedFailures))]
      .filter(({ object }) => isInstaller(object?.name))
      .map((sighting) => ({ ...sighting, ongoing: !superseded(sighting, cluster), lingers: true }));
  },
  effects: [
    {
      effect: ["operator-failure"],
      via: "operator-namespace",
      timing: "while",
      lag: 3 * MINUTE,
      confidence: "high",
      because: "its message is about the revision that this pod installs",
      when: (cause, effect) =>
        cause.object?.namespace === `openshift-${effect.object?.name}` && reportsInstaller(cause, effect),
    },
    {
      // A log that was saved under the pod's name does not say which namespace it is from.
      effect: ["operator-failure"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "its message is about the revision that this pod installs",
      when: (cause, effect) => cause.object?.namespace === null && reportsInstaller(cause, effect),
    },
  ],
  sameCause: (s) => (s.ongoing ? `${s.object?.namespace}/${s.node}` : null),
  evidenceEnds: (signal, cluster) =>
    (signal.tags.has("api-service-unreachable") || signal.tags.has("api-refused")
      ? unknown(
          "the pod could not reach the API, but no known fault of its node's network or of the API servers accounts for that",
          journal("kubelet"),
          journal("crio"),
          networkPodLog,
          apiServerLogs,
        )
      : unknown("nothing shows what lies behind the installer's last message", ownLog, journal("kubelet")))(
      signal,
      cluster,
    ),
  advice: ({ ongoing }) =>
    ongoing
      ? ["Start from the installer's last message, and mend what it names.", RETRY]
      : ["A later installer succeeded, so nothing needs mending. The failed pod can be deleted."],
  recovery: [RETRY],
  recoveryCommands: ({ object }) => [
    object?.kind === "Pod"
      ? run("Delete the failed installer pod")`oc delete pod ${object.name} -n ${object.namespace}`
      : null,
  ],
  commands: (s) => [nodeJournal(s, "kubelet")],
};

function failedNamespaces({ pods }: Cluster): Set<string | null> {
  const failed = pods.filter((pod) => isInstaller(pod.name) && textAt(pod.body, "status", "phase") === "Failed");
  return new Set(failed.map(({ namespace }) => namespace));
}

/** The newest revision that each namespace has installed on each node. */
function installedRevisions({ pods }: Cluster): Map<string, number> {
  const revisions = new Map<string, number>();
  for (const pod of pods) {
    const succeeded = isInstaller(pod.name) && textAt(pod.body, "status", "phase") === "Succeeded";
    const revision = succeeded
      ? parseRevisionPod(pod.name)?.revision
      : isControlPlanePod(pod.name) && Number(pod.labels.revision);
    const key = `${pod.namespace}/${pod.node}`;
    if (revision) revisions.set(key, Math.max(revision, revisions.get(key) ?? 0));
  }
  return revisions;
}

function superseded({ object, node, end }: Sighting, cluster: Cluster): boolean {
  const operator = cluster.resource(operatorRef(object?.namespace?.replace("openshift-", "") ?? ""));
  const revision = parseRevisionPod(object?.name ?? "")?.revision ?? 0;
  if ((cluster.once(installedRevisions).get(`${object?.namespace}/${node}`) ?? -1) >= revision) return true;
  // An operator would have said so by now, were it still waiting for this revision.
  const content =
    operator && ["Degraded", "Failing", "Progressing"].every((type) => conditionOf(operator, type)?.status !== "True");
  return Boolean(content) && cluster.age(end) > 60 * MINUTE;
}

function reportsInstaller(cause: Signal, effect: Signal): boolean {
  if (!cause.object || (effect.ongoing && !cause.ongoing)) return false;
  const stated = /(?:failing on|achieved new) revision (\d+)/.exec(effect.message)?.[1];
  if (stated) return Number(stated) === parseRevisionPod(cause.object.name)?.revision;
  return /NodeInstaller(?:Degraded|Failing|_InstallerPodFailed)/.test(`${effect.details.reason} ${effect.message}`);
}
