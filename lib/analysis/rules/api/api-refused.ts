import { SECOND } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { persistent } from "../../diagnosis/signals/refinements";
import type { Observation, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { tense } from "../../diagnosis/signals/wording";
import { apiEvents, conditionOf } from "../../facts";
import { isApiService } from "../shared-wordings";
import { apiServerLogs, logs, unknown } from "../wanted";

/** A static pod is named after its host. */
const API_POD = /^(?:kube-apiserver|master-api)-/;
const LOOPBACK = /^(?:localhost|127\.|\[::1\])/;
const API_PORT = "(?<port>[68]?443)";

/** Said by a host's own command, such as a playbook's task, rather than by a pod or an operator. */
const byHost = ({ speaker }: Observation): boolean => speaker?.kind === "Node";

export const apiRefused: SignalRule = {
  id: "api-refused",
  name: "API refuses connections",
  layer: "service",
  impact: "notice",
  symptom: true,
  traits: ["no-api"],
  describe: (s) => `the API at ${s.details.host}:${s.details.port} ${tense(s, "refuses", "refused")} connections`,
  meaning: "Nothing was listening at that address. That is brief and normal while an API server restarts.",
  signatures: [
    {
      words: "6443: connect: connection refused",
      pattern: /dial tcp (?<host>\S{1,253}):(?<port>6443): /,
      unless: /probe/i,
    },
    {
      words: "443: connect: connection refused",
      pattern: /dial tcp (?<host>\S{1,80}):(?<port>443): /,
      when: isApiService,
    },
    {
      // Port 8443 is the API's only in version 3; since then, it is any operator's.
      words: "connection refused",
      in: ["status"],
      pattern: /https:\/\/(?<host>[^\s/]{1,253}):(?<port>8443)\/(?:api\/|healthz\/ready)/,
    },
    {
      words: "connection refused",
      in: ["status"],
      pattern: /dial tcp (?<host>\S{1,253}):(?<port>8443): /,
      when: byHost,
    },
    {
      // As curl says it.
      words: "connection refused",
      in: ["status"],
      pattern: new RegExp(`connect to (?<host>[\\w.-]{1,253})(?::| port )${API_PORT}\\b`),
      when: byHost,
    },
    {
      words: "the connection to the server",
      pattern: new RegExp(`server (?<host>\\S{1,253}):${API_PORT} was refused`),
    },
  ],
  distinctBy: ["host", "port"],
  refine(signal, cluster) {
    if (signal.ongoing && readySince(signal, cluster)) signal.ongoing = false;
    persistent({ count: 10 })(signal, cluster);
  },
  causes: [
    {
      cause: ["static-pod-crashing"],
      via: "dialled-host",
      timing: "run",
      confidence: "high",
      when: ({ object, details, impact }, effect) =>
        (impact !== "none" || effect.start !== null) &&
        !inOtherDomain(object?.name.replace(API_POD, ""), effect.details.host) &&
        API_POD.test(object?.name ?? "") &&
        (effect.details.port !== "443" || object?.name.startsWith("master-api-") === true) &&
        !/-/.test(details.container?.replace("kube-apiserver", "") ?? ""),
    },
  ],
  sameCause: ({ details }) => `${details.host}:${details.port}`,
  evidenceEnds: unknown(
    "nothing shows why the API server was not listening",
    apiServerLogs,
    logs(
      "the journal of the host that runs it",
      ({ kind, node }, signal, cluster) => kind === "journal" && node === (targetOf(signal, cluster) ?? signal.node),
    ),
  ),
  advice: ["On the host in the message, check that the API server's container runs, and read the end of its log."],
};

/** The node that was dialled; null for an address that several share. */
function targetOf({ node, details: { host = "" } }: Signal, { snapshot }: Cluster): string | null {
  return LOOPBACK.test(host) ? node : snapshot.resolveNode(host);
}

/** Whether a server behind that address became ready after the last refusal. */
function readySince(signal: Signal, cluster: Cluster): boolean {
  const [{ end }, { snapshot, pods }, target] = [signal, cluster, targetOf(signal, cluster)];
  const readyPods = pods
    .filter(({ name, node: own }) => name.replace(API_POD, "") === own)
    .map((pod) => ({ node: pod.node, ready: conditionOf(pod, "Ready") }))
    .flatMap(({ node: own, ready }) => (ready?.status === "True" ? { node: own, time: ready.since ?? 0 } : []));
  const reports = [...apiEvents(snapshot).filter(({ step }) => step === "ready"), ...readyPods];
  // Objects keep whole seconds.
  return end !== null && reports.some((one) => one.time + SECOND > end && (target === null || one.node === target));
}

/** Hosts are matched by their short names, which two sites may share. */
function inOtherDomain(node: string | undefined, host: string | undefined): boolean {
  const [ours, theirs] = [node, host].map((name) => /^[a-z][^.]*\.(.+?)\.?$/.exec(name?.toLowerCase() ?? "")?.[1]);
  return ours !== undefined && theirs !== undefined && !ours.startsWith(theirs) && !theirs.startsWith(ours);
}

/** Whether the client asked for any API server, rather than for that of one host. */
export function throughBalancer({ details: { host = "", port } }: Signal, { snapshot }: Cluster): boolean {
  return port === "6443" && !LOOPBACK.test(host) && snapshot.resolveNode(host) === null;
}
