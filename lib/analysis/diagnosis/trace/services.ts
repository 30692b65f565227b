// Why a Service does not answer.
import { listAt, numberAt, objectAt, textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { isReady, WORKLOAD_KINDS } from "../../graph/graph";
import { containerSpecs } from "../../graph/needs";
import { labelsText } from "../../graph/selectors";
import { run } from "../signals/commands";
import type { Signal } from "../signals/signal";
import { listed } from "../signals/wording";
import { type Flaw, scaledToZero, serviceBroken } from "./flaw";
import { type Inquiry, type Lead, leadsTo } from "./inquiry";
import { nearest } from "./nearest";

export function portsOf({ body }: Resource): readonly unknown[] {
  return listAt(body, "spec", "ports");
}

/** The port of the pods to which a Service passes one of its own. */
export function targetOf(entry: unknown): string | null {
  return textAt(entry, "targetPort") ?? textAt(entry, "port");
}

/** Every number and name that a pod's containers declare. */
export function declaredPorts(pod: Resource): string[] {
  const ports = containerSpecs(pod).flatMap(({ spec }) => listAt(spec, "ports"));
  return ports.flatMap((port) => ["containerPort", "name"].flatMap((part) => textAt(port, part) ?? []));
}

/** What keeps calls to this port of a Service, or to any, from a working pod. Empty if nothing does. */
export function unserved(service: Resource, port: string | null, inquiry: Inquiry): Lead[] {
  const pods = inquiry.graph.selectedBy(service);
  if (pods === null) return [];
  const through = [refOf(service)];
  const flaw = pods.length > 0 ? misrouted(service, port, pods, inquiry) : null;
  const troubles = pods.flatMap((pod) => inquiry.troublesOf(pod));
  if (pods.length > 0 && !pods.some(isReady))
    return leadsTo(troubles, "high", `Service ${service.name} has no ready pod`, through);
  if (flaw) return leadsTo([flaw], "high", `it calls Service ${service.name}`);
  if (pods.length > 0) {
    const failing = troubles.filter(({ object }) => pods.every((pod) => pod.name === object?.name));
    return leadsTo(failing, "medium", `the only pod behind Service ${service.name} keeps failing`, through);
  }
  const workloads = inquiry.graph.workloadsBehind(service);
  if (workloads.length === 0)
    return leadsTo(selectsNothing(service, inquiry), "high", `it calls Service ${service.name}`);
  const causes = workloads.flatMap((workload) =>
    numberAt(workload.body, "spec", "replicas") === 0 ? scaledDown(workload, inquiry) : inquiry.troublesOf(workload),
  );
  return leadsTo(causes, "high", `Service ${service.name} has no pod`, through);
}

/** A setting that sends a caller on this node somewhere other than to the Service's pods. */
export function detourOf(service: Resource, node: string | null, { graph }: Inquiry): Flaw | null {
  const { name, namespace, body, origin } = service;
  const flaw = (part: string, clause: string, advice: string): Flaw => ({
    rule: serviceBroken,
    object: service,
    clause: `Service ${name} ${clause}`,
    advice,
    evidence: [evidenceAt(origin, ["spec", part])],
    certainty: "medium",
  });
  const external = textAt(body, "spec", "externalName");
  if (external)
    return flaw(
      "externalName",
      `is only another name (ExternalName) for ${external}, which does not answer`,
      "Correct the external name, or bring back that host.",
    );
  const pods = graph.selectedBy(service);
  const endpoints = graph.get({ kind: "Endpoints", namespace, name });
  const isServed =
    listAt(endpoints?.body, "subsets").length > 0 ||
    graph.all("EndpointSlice", namespace).some(({ labels }) => labels["kubernetes.io/service-name"] === name);
  if (pods === null && !service.partial && !isServed && graph.isCollected("Endpoints", namespace)) {
    return flaw("ports", "has no selector and no endpoints", "Give it a selector, or an EndpointSlice.");
  }
  const ready = pods?.filter(isReady) ?? [];
  if (
    textAt(body, "spec", "internalTrafficPolicy") !== "Local" ||
    ready.length === 0 ||
    node === null ||
    ready.some((pod) => pod.node === node)
  )
    return null;
  return flaw(
    "internalTrafficPolicy",
    `keeps traffic on the caller's node (internalTrafficPolicy Local), and has no pod on ${node}`,
    "Set internalTrafficPolicy to Cluster.",
  );
}

function scaledDown(workload: Resource, inquiry: Inquiry): Signal {
  const { kind, name, namespace, origin } = workload;
  const scalings = inquiry.cluster
    .eventsAbout(workload)
    .filter(({ reason }) => /^(?:ScalingReplicaSet|SuccessfulDelete)$/.test(reason ?? ""));
  return inquiry.found({
    rule: scaledToZero,
    object: workload,
    since: scalings.at(-1)?.last,
    clause: `${kind} ${name} is scaled to zero replicas`,
    advice: "Scale it up again, once you know that nobody stopped it on purpose.",
    evidence: [evidenceAt(origin, ["spec", "replicas"])],
    command: run("Scale it up")`oc scale ${kind.toLowerCase()} ${name} -n ${namespace} --replicas=1`,
  });
}

function selectsNothing(service: Resource, inquiry: Inquiry): Signal[] {
  const { graph } = inquiry;
  const { name, namespace, origin } = service;
  const served = listAt(graph.get({ kind: "Endpoints", namespace, name })?.body, "subsets").length > 0;
  if (served || !graph.isCollected("Pod", namespace)) return [];
  const selector = objectAt(service.body, "spec", "selector");
  const workloads = WORKLOAD_KINDS.flatMap((kind) => graph.all(kind, namespace));
  const names = workloads.map((workload) => workload.name);
  const meant = workloads.find((workload) => workload.name === (names.includes(name) ? name : nearest(name, names)));
  const labels = Object.entries(objectAt(meant?.body, "spec", "template", "metadata", "labels"));
  const compared = labels.filter(([label]) => label in selector);
  const has = labelsText(Object.fromEntries(compared.length > 0 ? compared : labels));
  return [
    inquiry.found({
      rule: serviceBroken,
      object: service,
      concerns: meant ? [refOf(meant)] : [],
      clause: `Service ${name} selects no pod: its selector is ${labelsText(selector)}${meant && has ? `, but the pods of ${meant.name} have ${has}` : ""}`,
      advice: meant
        ? "Make the selector and the pods' labels agree."
        : "Correct the selector, or deploy the workload that it is meant for.",
      evidence: [evidenceAt(origin, ["spec", "selector", Object.keys(selector)[0] ?? ""])],
    }),
  ];
}

/** A Service that has its pods, and sends traffic where they do not listen. */
function misrouted(service: Resource, port: string | null, pods: readonly Resource[], inquiry: Inquiry): Signal | null {
  if (textAt(service.body, "spec", "clusterIP") === "None") return null;
  const entries = [...portsOf(service).entries()].filter(
    ([, entry]) => port === null || textAt(entry, "port") === port,
  );
  const specs = pods.flatMap(containerSpecs).flatMap(({ spec }) => listAt(spec, "ports"));
  const protocolOf = (entry: unknown): string => textAt(entry, "protocol") ?? "TCP";
  const faults = entries.map(([at, entry]) => {
    const target = targetOf(entry);
    const declared = specs.filter(
      (spec) => textAt(spec, "containerPort") === target || textAt(spec, "name") === target,
    );
    const place = (part: string): ReturnType<typeof evidenceAt>[] => [
      evidenceAt(service.origin, ["spec", "ports", at, part]),
    ];
    if (declared.length > 0 && !declared.some((spec) => protocolOf(spec) === protocolOf(entry))) {
      const clause = `Service ${service.name} offers port ${textAt(entry, "port")} with the protocol ${protocolOf(entry)}, but its pods listen on ${protocolOf(declared[0])}`;
      return { clause, advice: `Set the port's protocol to ${protocolOf(declared[0])}.`, evidence: place("protocol") };
    }
    // A container may listen on a number that it does not declare; a name must be declared.
    const unprinted = Number.isNaN(Number(target)) && pods.some(({ partial }) => partial);
    if (declared.length > 0 || specs.length === 0 || unprinted) return null;
    const numbers = [...new Set(specs.flatMap((spec) => textAt(spec, "containerPort") ?? []))];
    return {
      clause: `Service ${service.name} forwards to target port ${target}, but its pods have only port ${listed(numbers, 4)}`,
      advice: "Set the Service's targetPort to the port on which the pods listen.",
      evidence: place("targetPort"),
    };
  });
  const [first] = faults;
  if (!first || faults.includes(null)) return null;
  return inquiry.found({
    rule: serviceBroken,
    object: service,
    concerns: pods.slice(0, 1).map((pod) => inquiry.owner(pod)),
    ...first,
  });
}
