// Follows a failed call to whatever should have answered it.
import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { weightOf } from "../../errors";
import { isReady, serviceNamed } from "../../graph/graph";
import { needsOf } from "../../graph/needs";
import { blockBetween } from "../../graph/policies";
import type { Address } from "../../graph/settings";
import { lower } from "../links/link-signals";
import type { Signal } from "../signals/signal";
import { nameOf } from "../signals/wording";
import { isExpected, lacksPort, meantBy, noSuchPort, noSuchService, whoIsTold } from "./addresses";
import { addressWrong, trafficBlocked } from "./flaw";
import { type Inquiry, type Lead, leadsTo, type Tracer } from "./inquiry";
import { listensElsewhere } from "./listening";
import { isInitialising, sameObject } from "./needs";
import { detourOf, portsOf, targetOf, unserved } from "./services";

const LOOKUPS = new Set(["unknown-name", "name-server-silent"]);
const DROPPED = new Set(["timed-out", "no-connection", "name-server-silent"]);
const CLUSTER_DNS = [
  { kind: "Service", namespace: "openshift-dns", name: "dns-default" },
  { kind: "Service", namespace: "kube-system", name: "kube-dns" },
];

export const traceDial: Tracer = (signal, inquiry) => {
  const { error } = signal;
  const client = inquiry.pod(signal);
  // The kubelet makes a probe's call and a pull's, and neither goes to a Service.
  if (signal.tags.has("probe-failing") || signal.tags.has("image-pull-failing")) return [];
  if (error?.kind && !error.kind.blames) return [];
  const { host, port = null, address } = error?.fields ?? {};
  if (host && (error?.kind || port)) {
    const leads = reach(host, port, address, signal, inquiry);
    // An error that came before the last words need not be what ended the program.
    const isLast = signal.details.lastWords?.includes(host) ?? true;
    if (leads) return error?.kind && (isLast || !signal.details.priorError) ? leads : capped(leads);
  }
  // The error names no peer, so any that the pod is told of may be the one.
  const runs = ["crash-loop", "container-failed", "pod-unready", "lasting-error"].some((tag) => signal.tags.has(tag));
  if (
    !client ||
    !(runs || (signal.tags.has("pod-waiting") && isInitialising(client))) ||
    (!error?.kind && signal.tags.has("lasting-error"))
  )
    return [];
  const addresses = inquiry.addressesOf(client);
  const leads = addresses.flatMap((one) =>
    configured(one, client, addresses.length === 1 && !!error?.kind, signal, inquiry),
  );
  // A program that dies with an error of its own, which says nothing of a peer, may well have died anyway.
  return capped(leads, error && !error.kind && signal.details.lastWords ? "low" : "medium");
};

function capped(leads: readonly Lead[], most: Lead["confidence"] = "medium"): Lead[] {
  return leads.map((lead) => ({ ...lead, confidence: lower(lead.confidence, most) }));
}

function configured(address: Address, client: Resource, isOnly: boolean, signal: Signal, inquiry: Inquiry): Lead[] {
  const { host, port, setting } = address;
  const target = inquiry.graph.resolve(host, client.namespace);
  if (!target && !isOnly && !isExpected(host, client.namespace, inquiry)) return [];
  if (target && (target.kind !== "Service" || inquiry.graph.selectedBy(target)?.includes(client))) return [];
  const leads = reach(host, port, undefined, signal, inquiry) ?? [];
  return leads.map((lead) => ({ ...lead, why: `it is told to call ${host} (${setting.label}), and ${lead.why}` }));
}

/** Null if the host is nothing that the archive knows or should know. */
function reach(
  host: string,
  port: string | null,
  address: string | undefined,
  signal: Signal,
  inquiry: Inquiry,
): Lead[] | null {
  const { graph } = inquiry;
  const namespace = signal.object?.namespace ?? signal.details.space ?? null;
  const target = graph.resolve(host, namespace) ?? graph.resolve(address ?? "", namespace);
  const lookup = LOOKUPS.has(signal.error?.kind?.id ?? "");
  if (target?.kind === "Service") return reachService(target, port, signal, inquiry);
  if (target?.kind === "Route") {
    const services =
      signal.error?.kind?.blames === "peer" ? needsOf(target).flatMap(({ to }) => graph.get(to) ?? []) : [];
    return services.flatMap((service) => unserved(service, null, inquiry));
  }
  if (target) {
    const isOwn = sameObject(target, signal.object) || target.name === signal.node;
    return isOwn
      ? []
      : leadsTo(inquiry.troublesOf(target), "medium", `its error names the address of ${nameOf(target)}`);
  }
  const resolver = lookup ? resolverFault(signal, inquiry) : [];
  if (resolver.length > 0) return resolver;
  const named = serviceNamed(host, namespace);
  const inCluster = named && graph.isCollected("Service", named.namespace);
  const mistyped =
    named &&
    !inCluster &&
    /\.svc\b/.test(host) &&
    graph.all("Namespace").length > 1 &&
    !graph.get({ kind: "Namespace", namespace: null, name: named.namespace ?? "" });
  if (!named || !(inCluster || (mistyped && lookup && meantBy(host, namespace, inquiry))))
    return /[a-z].*\./i.test(host) ? [] : null;
  const told = whoIsTold((one) => one.host === host, inquiry.pod(signal), inquiry);
  // Without a failed lookup, a word and a number in an error are an address only if a setting says so.
  if (!told && !lookup) return null;
  const flaw = noSuchService(host, namespace, told, signal.evidence().slice(0, 1), inquiry);
  return leadsTo([inquiry.found(flaw)], lookup ? "high" : "medium", `it calls ${host}`);
}

function reachService(service: Resource, port: string | null, signal: Signal, inquiry: Inquiry): Lead[] {
  const pods = inquiry.graph.selectedBy(service) ?? [];
  const kind = signal.error?.kind;
  const headless = textAt(service.body, "spec", "clusterIP") === "None";
  const detour = kind?.blames === "peer" ? null : detourOf(service, signal.node, inquiry);
  if (detour) return leadsTo([inquiry.found(detour)], "high", `it calls Service ${service.name}`);
  if (LOOKUPS.has(kind?.id ?? "") && !headless) return resolverFault(signal, inquiry);
  const entry = portsOf(service).find((one) => textAt(one, "port") === port);
  if (lacksPort(service, port) && kind?.blames !== "peer") {
    const fits = (one: Address): boolean =>
      one.port === port && inquiry.graph.resolve(one.host, signal.object?.namespace ?? null) === service;
    const flaw = noSuchPort(service, port, whoIsTold(fits, inquiry.pod(signal), inquiry), inquiry);
    return leadsTo([inquiry.found(flaw)], "high", `it calls port ${port}`);
  }
  const leads = unserved(service, entry ? port : null, inquiry);
  if (leads.length > 0) return leads;
  if (LOOKUPS.has(kind?.id ?? "")) return resolverFault(signal, inquiry);
  const [client, server] = [inquiry.pod(signal), pods.find(isReady)];
  const deaf = server && kind?.id === "refused" ? listensElsewhere(server, targetOf(entry), inquiry) : null;
  if (deaf) return leadsTo([inquiry.found(deaf)], "high", `it calls Service ${service.name}`);
  const blocked =
    client && server && kind?.blames !== "peer" ? blockOf(client, server, targetOf(entry), signal, inquiry) : [];
  // A server that is ready, and keeps its callers waiting, may say why as well.
  const isSlow = kind?.id === "timed-out" && blocked.length === 0;
  const complaints =
    kind?.blames === "peer" || isSlow ? pods.flatMap((pod) => inquiry.about(pod, "lasting-error")) : [];
  return [
    ...blocked,
    ...leadsTo(
      complaints.filter(({ error }) => !isSlow || (error && weightOf(error) > 2 && !error.kind?.blames)),
      "medium",
      `that pod answers for Service ${service.name}`,
      [refOf(service)],
    ),
  ];
}

function blockOf(
  client: Resource,
  server: Resource | null,
  port: string | null,
  signal: Signal,
  inquiry: Inquiry,
): Lead[] {
  const block = blockBetween(client, server, port, inquiry.graph);
  if (!block) return [];
  const { policy, direction } = block;
  const to = server ? `${inquiry.owner(server).name}${port ? ` on port ${port}` : ""}` : "the cluster's DNS";
  const cause = inquiry.found({
    rule: trafficBlocked,
    object: policy,
    since: policy.created,
    clause: `NetworkPolicy ${policy.name} blocks ${direction} traffic to ${to}`,
    advice: `Add an ${direction} rule that allows it, or remove the policy.`,
    evidence: [evidenceAt(policy.origin)],
  });
  const dropped = DROPPED.has(signal.error?.kind?.id ?? "");
  return leadsTo([cause], dropped ? "high" : "medium", `no policy allows ${inquiry.owner(client).name} that traffic`);
}

/** Why a pod cannot look up even names that exist. */
function resolverFault(signal: Signal, inquiry: Inquiry): Lead[] {
  const client = inquiry.pod(signal);
  if (!client) return serverErrors(signal, inquiry);
  const { host = "" } = signal.error?.fields ?? {};
  const policy = textAt(client.body, "spec", "dnsPolicy") ?? "ClusterFirst";
  const onHost = textAt(client.body, "spec", "hostNetwork") === "true" && policy === "ClusterFirst";
  if (onHost || !policy.startsWith("ClusterFirst")) {
    const owner = inquiry.owner(client);
    const isService = inquiry.graph.resolve(host, client.namespace)?.kind === "Service";
    if (!isService && (host || onHost)) return [];
    const server = textAt(client.body, "spec", "dnsConfig", "nameservers", 0);
    const cause = inquiry.found({
      rule: addressWrong,
      object: owner,
      clause: `${owner.name} does not ask the cluster's DNS (${onHost ? "hostNetwork with " : ""}dnsPolicy ${policy}${server ? `, name server ${server}` : ""}), so the names of Services do not resolve`,
      advice: `Set its dnsPolicy to ${onHost ? "ClusterFirstWithHostNet" : "ClusterFirst"}.`,
      evidence: [evidenceAt(client.origin, ["spec", "dnsPolicy"])],
    });
    return leadsTo([cause], isService ? "high" : "medium", "its lookup fails");
  }
  if (signal.error?.kind?.id !== "name-server-silent") return [];
  const servers = CLUSTER_DNS.flatMap((ref) => inquiry.graph.get(ref) ?? []);
  const closed = ["53", "5353"].every((port) => blockBetween(client, null, port, inquiry.graph));
  if (closed) return blockOf(client, null, "53", signal, inquiry);
  return [...servers.flatMap((dns) => unserved(dns, null, inquiry)), ...serverErrors(signal, inquiry)];
}

/** The cluster's DNS says in its own log why it has no answer. */
function serverErrors({ error }: Signal, { signals }: Inquiry): Lead[] {
  const host = error?.kind?.id === "name-server-silent" ? error.fields.host : undefined;
  const complains = ({ object, tags, error: own }: Signal): boolean =>
    tags.has("lasting-error") && /^(?:dns-default|coredns)-/.test(object?.name ?? "") && own?.fields.port === "53";
  // A name that no Service has is passed upstream too, so its failure there is no cause.
  return host?.includes(".") && !host.includes(".svc")
    ? leadsTo(signals.filter(complains), "medium", "the cluster's DNS gets no answer from its upstream server")
    : [];
}
