import { addTo, groupBy } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import { listAt, objectAt, textAt } from "../../model/json";
import { listingOf } from "../../model/listings";
import { type Resource, refKey } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { conditionOf } from "../facts";
import { hasLabels } from "./selectors";

export const WORKLOAD_KINDS = ["Deployment", "StatefulSet", "DaemonSet", "DeploymentConfig"];
/** Many, and no part of how anything fails. */
const INERT =
  /Role(?:Binding)?$|^(?:CustomResourceDefinition|MachineConfig|APIRequestCount|Image\w*|Template|Lease|OAuth\w+|PodNetworkConnectivityCheck|SecurityContextConstraints|Pod\w+Policy)$/;
/** Other groups use these kinds' names too. */
const OWN_GROUPS: Record<string, RegExp> = {
  Node: /^$/,
  Service: /^$/,
  Ingress: /^(?:networking\.k8s\.io|extensions)$/,
};

/** A cluster's objects, and the ties between them that no single object states. */
export class Graph {
  private readonly byRef = new Map<string, Resource>();
  private readonly byKind = new Map<string, Resource[]>();
  private readonly byOwner = new Map<string, Resource[]>();
  private readonly byAddress = new Map<string, Resource>();
  private readonly podNames = new Set<string>();
  private routesByHost: Map<string | null, Resource[]> | undefined;

  private constructor(
    readonly snapshot: Snapshot,
    resources: readonly Resource[],
  ) {
    for (const resource of resources) {
      const { kind, group, namespace } = resource;
      if (Object.hasOwn(OWN_GROUPS, kind) && !OWN_GROUPS[kind]?.test(group)) continue;
      this.byRef.set(refKey(resource), resource);
      if (kind === "Pod") this.podNames.add(resource.name);
      addTo(this.byKind, kind, resource);
      addTo(this.byKind, `${kind}/${namespace}`, resource);
      for (const owner of resource.owners) addTo(this.byOwner, refKey({ ...owner, namespace }), resource);
    }
    // Light bodies hold the addresses, and asking the whole ones would parse them all.
    for (const resource of ["Pod", "Node", "Service"].flatMap((kind) => snapshot.ofKind("", kind))) {
      for (const address of addressesOf(resource)) this.byAddress.set(address, this.get(resource) ?? resource);
    }
  }

  /** The wanted objects have every field; the others have their light bodies. */
  static async load(snapshot: Snapshot, wanted: (resource: Resource) => boolean): Promise<Graph> {
    const parts = groupBy(snapshot.resources, (resource) => !INERT.test(resource.kind) && wanted(resource));
    return new Graph(snapshot, [...(await snapshot.whole(parts.get(true) ?? [])), ...(parts.get(false) ?? [])]);
  }

  get(ref: ObjectRef | null): Resource | null {
    return (ref && this.byRef.get(refKey(ref))) ?? null;
  }

  /** Of one namespace, or of all. */
  all(kind: string, namespace?: string | null): readonly Resource[] {
    return this.byKind.get(namespace === undefined ? kind : `${kind}/${namespace}`) ?? [];
  }

  /** Whether an object of this kind would be in the archive if it existed there. */
  isCollected(kind: string, namespace: string | null): boolean {
    if (listingOf(this.snapshot.dataFiles, kind, namespace)) return true;
    // `oc adm inspect` lists some kinds whole, each in one file, and fetches the others only by name.
    const files = groupBy(this.all(kind, namespace), ({ stored }) => stored.path);
    return [...files].some(
      ([path, members]) => members.length > 1 || /s\.(?:yaml|json)$/.test(path.replace(`/${members[0]?.name}.`, "/.")),
    );
  }

  /** What it owns, and what that owns. */
  owned(owner: ObjectRef, depth = 3): Resource[] {
    const direct = depth > 0 ? (this.byOwner.get(refKey(owner)) ?? []) : [];
    return direct.flatMap((one) => [one, ...this.owned(one, depth - 1)]);
  }

  /** The pods that a Service selects; null if it has no selector. */
  selectedBy(service: Resource): Resource[] | null {
    const selector = objectAt(service.body, "spec", "selector");
    if (Object.keys(selector).length === 0) return null;
    return this.all("Pod", service.namespace).filter((pod) => hasLabels(pod, selector) && !hasEnded(pod));
  }

  /** The workloads whose pods a Service would select. */
  workloadsBehind(service: Resource): Resource[] {
    const selector = objectAt(service.body, "spec", "selector");
    return WORKLOAD_KINDS.flatMap((kind) => this.all(kind, service.namespace)).filter(({ body }) =>
      hasLabels({ labels: objectAt(body, "spec", "template", "metadata", "labels") }, selector),
    );
  }

  /** The Service, pod, node or Route that a program in this namespace reaches by a name or address. */
  resolve(host: string, namespace: string | null): Resource | null {
    const named = serviceNamed(host, namespace);
    const [pod = "", ...headless] = host.split(".");
    this.routesByHost ??= groupBy(this.all("Route"), ({ body }) => textAt(body, "spec", "host"));
    return (
      this.byAddress.get(host.replace(/^\[|\]$/g, "")) ??
      this.get(named) ??
      this.get({ kind: "Node", namespace: null, name: this.snapshot.resolveNode(host) ?? "" }) ??
      this.routesByHost.get(host)?.[0] ??
      // A StatefulSet's pod is known as pod.service.
      (this.podNames.has(pod) ? this.get(serviceNamed(headless.join("."), namespace)) : null)
    );
  }
}

/** The Service that cluster DNS would look for: "db", "db.shop", "db.shop.svc.cluster.local". */
export function serviceNamed(host: string, from: string | null): ObjectRef | null {
  const [, name, namespace = from] = /^([a-z][\w-]*)(?:\.([\w-]+)(?:\.svc(?:\.[\w.-]+)?)?)?$/i.exec(host) ?? [];
  return name && name !== "localhost" ? { kind: "Service", namespace, name } : null;
}

export function isReady(pod: Resource): boolean {
  return conditionOf(pod, "Ready")?.status === "True" && textAt(pod.body, "metadata", "deletionTimestamp") === null;
}

function hasEnded({ body }: Resource): boolean {
  return /^(?:Succeeded|Failed)$/.test(textAt(body, "status", "phase") ?? "");
}

function addressesOf(resource: Resource): string[] {
  const { kind, body } = resource;
  const addresses =
    kind === "Node"
      ? listAt(body, "status", "addresses").map((entry) => textAt(entry, "address"))
      : [textAt(body, "spec", "clusterIP"), hasEnded(resource) ? null : textAt(body, "status", "podIP")];
  return addresses.filter((address): address is string => address !== null && /^[\d.]+$|:/.test(address));
}
