import { listAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { parseTime } from "../../model/time";
import { type Ailment, ailment } from "./ailment";

// The few kinds that show trouble by what they leave unsaid, or say it outside their status.

const CONFIG = "machineconfiguration.openshift.io";

function node({ body }: Resource): Ailment[] {
  const found: Ailment[] = [];
  const state = textAt(body, "metadata", "annotations", `${CONFIG}/state`);
  if (state === "Degraded" || state === "Unreconcilable") {
    const message = textAt(body, "metadata", "annotations", `${CONFIG}/reason`) ?? "";
    const field = ["metadata", "annotations", `${CONFIG}/${message ? "reason" : "state"}`];
    found.push(ailment("warning", `Machine config ${state}`, field, { message }));
  }
  if (valueAt(body, "spec", "unschedulable") === true) {
    const taint = listAt(body, "spec", "taints").find(
      (one) => textAt(one, "key") === "node.kubernetes.io/unschedulable",
    );
    found.push(
      ailment("info", "Cordoned", ["spec", "unschedulable"], { since: parseTime(textAt(taint, "timeAdded")) }),
    );
  }
  return found;
}

function signingRequest({ body, created }: Resource): Ailment[] {
  if (listAt(body, "status", "conditions").length > 0 || valueAt(body, "status", "certificate") !== undefined)
    return [];
  const message = "Nobody has approved or denied it.";
  return [ailment("warning", "Pending", ["metadata", "name"], { message, since: created, passing: true })];
}

function service({ body }: Resource): Ailment[] {
  const waits =
    textAt(body, "spec", "type") === "LoadBalancer" && valueAt(body, "status", "loadBalancer") !== undefined;
  const addresses = [...listAt(body, "status", "loadBalancer", "ingress"), ...listAt(body, "spec", "externalIPs")];
  if (!waits || addresses.length > 0) return [];
  return [ailment("warning", "No load balancer", ["status", "loadBalancer"], { passing: true })];
}

function machine({ body, created }: Resource): Ailment[] {
  if (textAt(body, "status", "phase") !== "Provisioned" || valueAt(body, "status", "nodeRef")) return [];
  const message = "The machine exists, but no node has joined from it.";
  return [ailment("warning", "phase Provisioned", ["status", "phase"], { message, since: created, passing: true })];
}

const READERS = new Map([
  ["/Node", node],
  ["/Service", service],
  ["certificates.k8s.io/CertificateSigningRequest", signingRequest],
  ["machine.openshift.io/Machine", machine],
  ["cluster.x-k8s.io/Machine", machine],
]);

export function kindAilments(resource: Resource): Ailment[] {
  return READERS.get(`${resource.group}/${resource.kind}`)?.(resource) ?? [];
}
