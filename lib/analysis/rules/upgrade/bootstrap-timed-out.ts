import { logEvidence } from "../../../model/evidence";
import type { LogRun, SourceKind } from "../../../model/logs";
import { MINUTE } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { lastWordsInLog, tailsOf, wordDetails } from "../../diagnosis/signals/last-words";
import { excerpt } from "../../diagnosis/signals/matcher";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { logs, unknown, type Wanted } from "../wanted";

const CONTROL_PLANE =
  /^(?:(?:openshift-)?kube-(?:apiserver|controller-manager|scheduler)|(?:cluster-)?etcd|cluster-version-operator)/;
const POD_STATUS = /Pod Status:\s*(?:\S{1,63}\/)?(?<waitsFor>\S{1,63})\s+(?:DoesNotExist|Pending|RunningNotReady)/;
const BOOTKUBE = { kind: "SystemdUnit", namespace: null, name: "bootkube" };
/** In the reverse of the order in which they run. */
const UNITS = ["bootkube", "release-image", "node-image-pull"];
const CONSOLE = /\bserial\/[^/]*bootstrap[^/]*$/;
const FINISHED = "bootkube.service complete";
/** bootkube gives each attempt twenty minutes. */
const ATTEMPT = 20 * MINUTE;

const ofMasters = (what: string, kind: SourceKind): Wanted =>
  logs(`the masters' ${what}`, (source, { node }) => source.kind === kind && source.node !== node);

export const bootstrapTimedOut: SignalRule = {
  id: "bootstrap-timed-out",
  name: "Bootstrap failed",
  layer: "cluster",
  impact: "outage",
  traits: ["awaits-platform", "reports-cause", "no-api"],
  describe: (s) => `the bootstrap (${s.object?.name}${s.node === "bootstrap" ? "" : on(s)}) ${s.details.outcome}`,
  meaning:
    "The bootstrap machine waits for operators on the masters to start the real control plane, and gives up after twenty minutes.",
  logFragments: ["pod status:", FINISHED],
  read,
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the control plane that bootkube waits for needs this pod",
      // A controller that loses its lease exits on purpose, and is started again.
      when: ({ object, ongoing, tags }) =>
        ongoing && !tags.has("leader-election-lost") && CONTROL_PLANE.test(object?.name ?? ""),
    },
    {
      cause: ["node-failure", "sandbox-failure", "certificate-invalid", "bootstrap-service-failed"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the control plane's operators run on the masters",
      when: ({ ongoing, impact, node }, _, cluster) =>
        ongoing && impact !== "none" && (node === null || cluster.isControlPlane(node)),
    },
  ],
  evidenceEnds: (signal, cluster) =>
    (signal.details.lastWords
      ? unknown(
          "nothing shows what lies behind the service's last message",
          logs(
            "the bootstrap machine's container logs",
            ({ kind, node }, own) => kind === "container" && node === own.node,
          ),
          "whatever the message names",
        )
      : unknown(
          "nothing shows why the control plane's pods did not start",
          ofMasters("journals", "journal"),
          ofMasters("container logs", "container"),
          ofMasters("console output", "console"),
        ))(signal, cluster),
  advice: ({ details }) => [
    details.lastWords
      ? "Start from the service's last message on the bootstrap machine."
      : "Check that the masters booted and joined, then find the control plane's operator pods and see why they do not run.",
  ],
  commands: () => [run("List the nodes")`oc get nodes`, run("List the pods")`oc get pods -A -o wide`],
};

async function read(cluster: Cluster, lines: readonly LogRun[]): Promise<Sighting[]> {
  const said = lines.map(({ first }) => first).filter(({ source }) => !source.historic);
  if (
    said.some(({ message }) => message.includes(FINISHED)) ||
    cluster.versions.some(({ kind, state }) => kind === "upgrade" || state === "completed")
  )
    return [];
  const waits = said.filter(({ message }) => POD_STATUS.test(message));
  const timeout = said.find(({ message }) => /error while checking pod status/i.test(message));
  const line = timeout ?? waits.at(-1);
  if (!line) return stoppedEarlier(cluster);
  const waitedOut = timeout !== undefined || (line.time ?? 0) - (waits[0]?.time ?? 0) >= ATTEMPT;
  const latest = new Map(waits.slice(-4).map((wait) => [POD_STATUS.exec(wait.message)?.groups?.waitsFor, wait]));
  const missing = latest.size > 0 ? ` (still waiting for ${[...latest.keys()].join(", ")})` : "";
  return [
    {
      object: BOOTKUBE,
      node: line.source.node,
      start: line.time,
      end: null,
      ongoing: true,
      failedAt: line.time,
      message: `${line.message.replace(/\s+/g, " ").trim()}${missing}`,
      details: {
        outcome: waitedOut ? "timed out waiting for the control plane" : "is still waiting for the control plane",
      },
      evidence: () => [line, ...latest.values()].map((record) => logEvidence(record)),
    },
  ];
}

/** bootkube never got as far as waiting for pods, so the end of its journal, or of the unit before it, is all there is. */
async function stoppedEarlier({ snapshot }: Cluster): Promise<Sighting[]> {
  const sources = snapshot.sources.filter(({ historic, lines }) => !historic && lines > 0);
  const journals = UNITS.flatMap((name) => sources.filter(({ unit, last }) => unit === name && last !== null));
  // The installer saves the machines' consoles when it cannot even log in.
  const source =
    journals[0] ??
    (sources.some(({ kind }) => kind === "journal") ? undefined : sources.find(({ path }) => CONSOLE.test(path)));
  if (!source) return [];
  const tail = (await tailsOf(snapshot.logs, [source])).get(source.id) ?? [];
  // systemd only reports that the unit failed.
  const words = lastWordsInLog(tail.filter(({ text }) => !text.includes(" systemd[1]: ")));
  const [last] = words;
  if (!last) return [];
  const object = { ...BOOTKUBE, name: source.unit ?? "console" };
  const state = { object, node: source.node, start: last.start, end: null, ongoing: true };
  return [
    {
      ...state,
      message: excerpt(last.text),
      details: { outcome: "did not finish", ...wordDetails(words) },
      evidence: () => words.map((line) => line.evidence()),
      quotes: words.map((line) => ({ ...line, ...state, channel: "status", speaker: object })),
    },
  ];
}
