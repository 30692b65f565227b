// Things that fail together share a cause.
import { groupBy } from "../../../model/collections";
import { isNetworkPod } from "../../facts";
import { isReady } from "../../graph/graph";
import { nodeRef } from "../signals/cluster";
import type { Signal } from "../signals/signal";
import { listed } from "../signals/wording";
import { type Flaw, nodeAtFault } from "./flaw";
import { type Inquiry, type Lead, leadsTo } from "./inquiry";

const LEAST_WORKLOADS = 3;
const LEAST_SERVICES = 2;

/** Leads for the signals whose errors nothing else has explained. */
export function traceTogether(open: readonly Signal[], inquiry: Inquiry): Map<Signal, Lead[]> {
  const leads = new Map<Signal, Lead[]>();
  const erring = open.filter((signal) => signal.error && inquiry.pod(signal));
  for (const alike of groupBy(erring, ({ error }) => error?.kind?.id ?? error?.key).values()) {
    // A probe runs against the pod itself, so a server's error in its output names the server that its clients do not.
    const servers = alike.filter(({ tags, error }) => tags.has("probe-failing") && error?.kind?.blames === "peer");
    const clients = alike.filter(({ tags, error }) => !tags.has("probe-failing") && !error?.fields.host);
    for (const client of clients)
      leads.set(client, leadsTo(servers, "medium", "that server's probe gets the same error"));
    const flaw = sharedNode(alike, inquiry);
    if (flaw)
      for (const signal of alike) leads.set(signal, leadsTo([inquiry.found(flaw)], "medium", "it runs on that node"));
  }
  for (const [node, callers] of groupBy(
    erring.filter((signal) => healthyServiceOf(signal, inquiry)),
    ({ node }) => node,
  )) {
    const flaw = node === null ? null : cutOff(node, callers, erring, inquiry);
    if (flaw)
      for (const signal of callers) leads.set(signal, leadsTo([inquiry.found(flaw)], "medium", "it runs on that node"));
  }
  return leads;
}

function sharedNode(alike: readonly Signal[], inquiry: Inquiry): Flaw | null {
  const failing = alike.filter(({ tags }) => tags.has("pod-failure"));
  const [first] = failing;
  const workloads = [
    ...new Set(failing.flatMap(({ object }) => (object ? inquiry.cluster.workload(object).name : []))),
  ];
  if (!first?.node || workloads.length < LEAST_WORKLOADS || failing.some(({ node }) => node !== first.node))
    return null;
  // One peer that is down explains them better, and where all pods run on one node, sharing it says nothing.
  if (first.error?.fields.host && failing.every(({ error }) => error?.key === first.error?.key)) return null;
  if (!inquiry.cluster.pods.some((pod) => pod.node !== first.node && isReady(pod))) return null;
  const { kind, fields = {}, clause } = first.error ?? {};
  return {
    rule: nodeAtFault,
    object: nodeRef(first.node),
    node: first.node,
    clause: `${listed(workloads, 3)} fail alike on node ${first.node}, and on no other${kind ? `: ${kind.says(fields)}` : ""} (${clause})`,
    advice:
      kind?.nature === "answer"
        ? kind.advice
        : "Cordon the node and move a pod off it. If that pod recovers, read the node's journal from just before the first failure.",
    evidence: failing.slice(0, 3).flatMap((signal) => signal.evidence().slice(0, 1)),
    certainty: "medium",
  };
}

/** The Service with ready pods that the signal's error says cannot be reached. */
function healthyServiceOf({ error, object }: Signal, { graph }: Inquiry): string | null {
  const { host = "", address = "" } = error?.kind?.blames === "path" ? error.fields : {};
  const target = graph.resolve(host, object?.namespace ?? null) ?? graph.resolve(address, null);
  return target?.kind === "Service" && graph.selectedBy(target)?.some(isReady) ? target.name : null;
}

function cutOff(node: string, callers: readonly Signal[], all: readonly Signal[], inquiry: Inquiry): Flaw | null {
  const services = [...new Set(callers.flatMap((signal) => healthyServiceOf(signal, inquiry) ?? []))];
  const elsewhere = all.some((signal) => signal.node !== node && healthyServiceOf(signal, inquiry));
  if (services.length < LEAST_SERVICES || elsewhere) return null;
  const proxy = inquiry.cluster.snapshot.manifest.cluster.networkType ?? "kube-proxy";
  return {
    rule: nodeAtFault,
    object: nodeRef(node),
    node,
    clause: `Service addresses do not work on node ${node}, which points to its ${proxy}: ${listed(services, 3)} have ready pods, yet cannot be reached from there`,
    advice: `Check that ${proxy} runs on ${node}, and read its log.`,
    evidence: callers.slice(0, 3).flatMap((signal) => signal.evidence().slice(0, 1)),
    certainty: "medium",
    rival: {
      cause: "The pod network of that node is broken",
      test: "From a pod there, call a backend by its pod address: if that works, only the Service rules are missing.",
    },
  };
}

/** What is wrong with the node itself, or with its network. */
export function traceNodeAtFault(signal: Signal, inquiry: Inquiry): Lead[] {
  if (signal.rule !== nodeAtFault) return [];
  const ofNode = ({ node, object, impact, tags }: Signal): boolean =>
    node === signal.node &&
    impact !== "none" &&
    (object?.kind === "Node" ||
      (tags.has("pod-failure") && (isNetworkPod(object) || /^kube-proxy-/.test(object?.name ?? ""))));
  return leadsTo(inquiry.signals.filter(ofNode), "medium", "same node");
}
