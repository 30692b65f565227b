// Addresses at which nothing answers, and the settings that they come from.
import type { Evidence } from "../../../model/contract";
import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { serviceNamed, WORKLOAD_KINDS } from "../../graph/graph";
import type { Address } from "../../graph/settings";
import { listed } from "../signals/wording";
import { addressWrong, type Flaw } from "./flaw";
import type { Inquiry } from "./inquiry";
import { nearest } from "./nearest";
import { absence } from "./needs";
import { portsOf } from "./services";

export interface Told {
  pod: Resource;
  address: Address;
}

/** The pod whose settings hold the address. A proxy or a front end passes on the errors of those behind it. */
export function whoIsTold(fits: (address: Address) => boolean, own: Resource | null, inquiry: Inquiry): Told | null {
  for (const pod of own ? [own, ...inquiry.graph.all("Pod", own.namespace)] : []) {
    const address = inquiry.addressesOf(pod).find(fits);
    if (address) return { pod, address };
  }
  return null;
}

/** The Service of the caller's own namespace that a name which leads nowhere was probably meant to be. */
export function meantBy(host: string, namespace: string | null, { graph }: Inquiry): string | null {
  const [name = ""] = host.split(".");
  const names = graph.all("Service", namespace).map((service) => service.name);
  return names.includes(name) ? name : nearest(name, names);
}

/** Programs are often told of optional services that nobody deployed, so a name must resemble something that is there. */
export function isExpected(host: string, namespace: string | null, inquiry: Inquiry): boolean {
  const name = serviceNamed(host, namespace)?.name ?? "";
  return (
    meantBy(host, namespace, inquiry) !== null ||
    WORKLOAD_KINDS.some((kind) => inquiry.graph.get({ kind, namespace, name }))
  );
}

export function lacksPort(service: Resource, port: string | null): port is string {
  const ports = portsOf(service).map((entry) => textAt(entry, "port"));
  // A headless Service gives its pods' addresses, and any port may be called there.
  return (
    port !== null && ports.length > 0 && !ports.includes(port) && textAt(service.body, "spec", "clusterIP") !== "None"
  );
}

/** What is wrong with an address, judged from the setting alone. */
export function misaddressed(address: Address, pod: Resource, inquiry: Inquiry): Flaw | null {
  const { host, port } = address;
  const target = inquiry.graph.resolve(host, pod.namespace);
  if (target)
    return target.kind === "Service" && lacksPort(target, port)
      ? noSuchPort(target, port, { pod, address }, inquiry)
      : null;
  const local = serviceNamed(host, pod.namespace)?.namespace === pod.namespace;
  return local && inquiry.graph.isCollected("Service", pod.namespace) && isExpected(host, pod.namespace, inquiry)
    ? noSuchService(host, pod.namespace, { pod, address }, [], inquiry)
    : null;
}

export function noSuchService(
  host: string,
  from: string | null,
  told: Told | null,
  evidence: Evidence[],
  inquiry: Inquiry,
): Flaw {
  const absent = absence(
    serviceNamed(host, from) ?? { kind: "Service", namespace: from, name: host },
    null,
    evidence,
    inquiry,
  );
  // A workload of that name shows that the name is right.
  if (!told || WORKLOAD_KINDS.some((kind) => inquiry.graph.get({ ...absent.object, kind }))) return absent;
  const [caller, { setting }] = [inquiry.owner(told.pod), told.address];
  const meant = meantBy(host, from, inquiry);
  return {
    ...absent,
    clause: `${caller.name} calls the address ${host} (${setting.label}), which does not resolve: ${absent.clause}`,
    evidence: [setting.evidence(host), ...absent.evidence],
    concerns: [caller, setting.holder, absent.object, ...(absent.concerns ?? [])],
    ...(meant && {
      rule: addressWrong,
      object: caller,
      advice: `Correct ${setting.label}: Service ${meant} is probably meant.`,
    }),
  };
}

export function noSuchPort(service: Resource, port: string, told: Told | null, inquiry: Inquiry): Flaw {
  const offered = listed([...new Set(portsOf(service).flatMap((entry) => textAt(entry, "port") ?? []))], 4);
  const flaw = {
    rule: addressWrong,
    object: service,
    clause: `Service ${service.name} is called on port ${port}, but has only port ${offered}`,
    advice: "Make the port that is called and the Service's port agree, by undoing whichever changed.",
    evidence: [evidenceAt(service.origin, ["spec", "ports", 0, "port"])],
  };
  if (!told) return flaw;
  const [caller, { host, portSetting }] = [inquiry.owner(told.pod), told.address];
  return {
    ...flaw,
    object: caller,
    concerns: [refOf(service), portSetting.holder],
    clause: `${caller.name} calls ${host} on port ${port} (${portSetting.label}), but Service ${service.name} has only port ${offered}`,
    evidence: [portSetting.evidence(port), ...flaw.evidence],
  };
}
